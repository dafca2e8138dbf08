"""What a screener's author declares. Everything else in a screener is fitted."""

from typing import Annotated, Final, Literal, Self

from pydantic import Field, PositiveFloat, model_validator

from neurodx_core.children import Sex
from neurodx_core.game.definition import Game
from neurodx_core.stored import Stored

FORMAT_VERSION: Final = 1
LONGEST_TITLE = 60

Setting = Literal["school", "referred"]
Prevalence = Annotated[float, Field(gt=0, lt=1)]


class Credited(Stored):
    citation: str
    terms: str


class RealCohort(Credited):
    """Real children, with their diagnoses."""

    kind: Literal["real"] = "real"
    cohort: str | None = None
    """For a shipped screener, the cohort table within the folder of public data."""
    label: str = "label"
    """Its column of labels."""
    others: dict[str, str] = Field(default_factory=dict)
    """Further tables, by title, that the finished screener is only tested on."""


class Simulation(Credited):
    """Children from the simulator."""

    kind: Literal["simulated"] = "simulated"
    children: int = Field(ge=30)
    seed: int = Field(default=0, ge=0)


class Group(Stored):
    """One group of a paper, with the mean and SD of each measure."""

    children: int = Field(ge=3)
    age_years: PositiveFloat
    measures: dict[str, tuple[float, PositiveFloat]]


class PublishedGroups(Credited):
    """A paper's group figures, with no child behind them that could be scored."""

    kind: Literal["published"] = "published"
    typical: Group
    affected: Group


class Prevalences(Stored):
    """The share of children who are affected, by setting."""

    school: Prevalence
    referred: Prevalence


class Signs(Stored):
    """What files can show of a setup. The defaults are those of pen on a NeuroDx sheet."""

    fits_sheet: bool = True
    pen_pressure: bool = True
    gaze: str | None = None
    """Such as "samples at about 60 Hz"."""
    recorded_with: str | None = Field(default=None, exclude_if=lambda stated: stated is None)
    """What the files state, such as "finger". A pen file that does not say counts as on paper."""
    coarse_pen: bool = Field(default=False, exclude_if=lambda coarse: not coarse)
    """Whether files of a pen on paper have few samples a second, or large steps."""


class Training(Stored):
    """How a shipped screener is rebuilt."""

    recipe: str = "recommended"
    models: tuple[str, ...] = ("logistic",)
    repeats: int = 10


class Adaptation(Stored):
    """The typical children whose norms replaced the original ones."""

    of: str
    """The original's title."""
    children: int
    simulated: bool


class Description(Stored):
    """The content of screener.json."""

    format_version: Literal[1]
    name: str
    title: str = Field(min_length=1, max_length=LONGEST_TITLE + 10)
    protocol: str
    columns: tuple[str, ...] = ()
    """For the protocol "table", its measures."""
    game: Game | None = None
    """For a game, its definition, which makes the protocol."""
    condition: str = Field(min_length=1, max_length=LONGEST_TITLE)
    ages_years: tuple[PositiveFloat, PositiveFloat]
    """From the first up to, but not including, the second."""
    sex: Sex | None = None
    """Set if it holds for boys only, or for girls only."""
    setup: str
    signs: Signs = Signs()
    local: bool = False
    """Whether the norms were made here, from the user's own children."""
    adaptation: Adaptation | None = None
    usually_missing: float = Field(default=0, ge=0, le=1)
    """The share of the model's inputs that 95% of the training children lacked at most."""
    prevalence: Prevalences
    inputs: tuple[str, ...] | None = None
    """The measures that the model may use. By default, all that have a norm."""
    source: RealCohort | Simulation | PublishedGroups = Field(discriminator="kind")
    training: Training = Training()
    doubt: str | None = None
    """Why its risk is not to be believed, and so is never shown."""
    caveat: str | None = None
    """What to bear in mind with every risk."""
    limits: tuple[str, ...] = ()

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.ages_years[0] >= self.ages_years[1]:
            raise ValueError("the ages run backwards")
        return self

    @property
    def simulated_norms(self) -> bool:
        return self.adaptation.simulated if self.adaptation else self.source.kind == "simulated"

    @property
    def children(self) -> str:
        """Whom it is for, in a word."""
        return {"M": "boys", "F": "girls", None: "children"}[self.sex]

    @property
    def ages(self) -> str:
        """In words, such as '8 to 15'."""
        youngest, beyond = self.ages_years
        oldest = beyond - 1 if beyond % 1 == 0 else beyond
        return f"{youngest:g} to {oldest:g}" if oldest > youngest else f"{youngest:g}"
