"""Many children at once. One child's bad file does not stop the others."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers import AS_STATED, Device
from neurodx_core.readers.cohorts import Member, read_cohort
from neurodx_core.screening.analysing import analyse
from neurodx_core.screening.description import Setting
from neurodx_core.screening.library import load_screener
from neurodx_core.screening.result import Result
from neurodx_core.screening.scoring import prevalence_in, score
from neurodx_core.screening.screener import Screener


@dataclass(frozen=True)
class Unread:
    """A child whose row or files could not be used."""

    code: str
    screener: Screener
    problem: str

    def to_dict(self) -> dict[str, Any]:
        """The fixed keys of a result, with the problem as the reason for withholding."""
        return {
            "child": self.code,
            "screener": self.screener.about.name,
            "evidence": self.screener.evidence,
            "withheld": self.problem,
            "risk": None,
            "measures": [],
        }


def screen_cohort(
    screener: str | Path | Screener,
    members: str | Path | Iterable[Member],
    *,
    setting: Setting = "school",
    prevalence: float | None = None,
    same_setup: bool = False,
    device: Device = AS_STATED,
) -> Iterator[Result | Unread]:
    """Each child's result in turn, so that memory does not grow with the cohort.

    `members` is a cohort's table, or what `read_cohort` made of one.
    """
    screener = load_screener(screener)
    prevalence = prevalence_in(screener, setting, prevalence)
    for member in read_cohort(members) if isinstance(members, str | Path) else members:
        if member.problem or member.child is None:
            yield Unread(member.code, screener, str(member.problem))
            continue
        try:
            analysis = analyse(screener.protocol, member.files, device, member.tasks)
        except NeuroDxError as error:
            yield Unread(member.code, screener, str(error))
            continue
        yield score(
            screener,
            analysis,
            member.child,
            setting=setting,
            prevalence=prevalence,
            same_setup=same_setup,
        )
