"""A screener: a protocol, with norms, a model and the card that says how good they are."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

from neurodx_core.norms import Norms
from neurodx_core.protocols import PROTOCOLS, Protocol, table
from neurodx_core.protocols.game.analysis import game_protocol
from neurodx_core.screening.card import Card, ImpliedCard
from neurodx_core.screening.description import Description
from neurodx_core.screening.model import Combined, Model


@dataclass(frozen=True, eq=False)
class Screener:
    about: Description
    norms: Norms
    model: Model | Combined
    card: Card | ImpliedCard

    def __repr__(self) -> str:
        return f"<Screener {self.about.name}, version {self.version}>"

    @cached_property
    def protocol(self) -> Protocol:
        return protocol_of(self.about)

    @cached_property
    def version(self) -> str:
        """A fingerprint that changes whenever the norms or the model do."""
        text = "".join(
            each.model_dump_json(exclude_defaults=True) for each in (self.norms, self.model)
        )
        return hashlib.sha256(text.encode()).hexdigest()[:10]

    @property
    def evidence(self) -> str:
        """What the screener rests on, in a few words."""
        if isinstance(self.card, ImpliedCard):
            basis = "From published group means, not validated"
        elif self.about.source.kind == "simulated":
            basis = "Trained on simulated children only"
        else:
            count = self.card.cross_validated.children
            basis = f"Cross-validated, one study, {count:,} {self.about.children}"
        if self.about.adaptation is None:
            return basis
        return "Adapted, not validated here" + f". {basis}" * (self.about.source.kind != "real")


def protocol_of(about: Description) -> Protocol:
    if about.game:
        return game_protocol(about.game)
    if about.protocol == table.NAME:
        return table.table_protocol(about.columns)
    return PROTOCOLS[about.protocol]
