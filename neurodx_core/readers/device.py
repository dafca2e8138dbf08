"""What the user states about a device."""

import math
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.layouts import Layout
from neurodx_core.readers.tables import same_header
from neurodx_core.stimuli import Screen
from neurodx_core.stored import Stored


@dataclass(frozen=True)
class Device:
    """What files do not say about themselves."""

    __pydantic_config__ = Stored.model_config

    units_per_mm: float | None = None
    """The scale of coordinates whose header gives no unit."""
    y_down: bool = False
    """Whether y grows towards the writer, as on a screen. Applies after `swap_xy`."""
    swap_xy: bool = False
    screen: Screen | None = None
    """What gaze in pixels was recorded on."""
    gaze_offset_s: float = 0.0
    """Added to the eye tracker's times, to bring them to the game's clock."""
    heart_offset_s: float = 0.0
    day_first: bool | None = None
    """Whether 03/02/2016 is in February, where the other dates do not show it."""
    x_left: bool = False
    """Whether x grows to the left. Applies after `swap_xy`."""
    layouts: tuple[Layout, ...] = ()
    """The kind, columns and units of tables whose headers do not give them."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "layouts", tuple(self.layouts))
        if self.units_per_mm is not None and not 1e-6 <= self.units_per_mm <= 1e6:
            raise NeuroDxError(
                f"{self.units_per_mm:g} is not a tablet's scale. Give units per mm, such as 200."
            )
        if not math.isfinite(self.gaze_offset_s + self.heart_offset_s):
            raise NeuroDxError("Give a clock's offset in seconds, such as -0.6.")

    def stating(self, layout: Layout) -> "Device":
        """With these answers laid over its earlier ones about the same table."""
        same = [each for each in self.layouts if _same_table(each, layout)]
        others = [each for each in self.layouts if each not in same]
        kept = same and (not layout.kind or same[-1].kind in (None, layout.kind))
        return replace(self, layouts=(*others, same[-1].under(layout) if kept else layout))

    def under(self, newer: "Device") -> "Device":
        """With whatever the newer one states in place of its own."""
        answers = ((each.name, getattr(newer, each.name), each.default) for each in fields(newer))
        given = {name: answer for name, answer, blank in answers if answer != blank}
        given.pop("layouts", None)
        device = replace(self, **given)
        for layout in newer.layouts:
            device = device.stating(layout)
        return device

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON, without what is not stated."""
        return dict(_adapter().dump_python(self, mode="json", exclude_defaults=True))

    @staticmethod
    def from_dict(plain: object) -> "Device":
        try:
            return _adapter().validate_python(plain)
        except ValueError:
            raise NeuroDxError("The device's settings are damaged. State them again.") from None


def _same_table(one: Layout, other: Layout) -> bool:
    if one.header or other.header:
        return same_header(one.header, other.header)
    return None in (one.kind, other.kind) or one.kind == other.kind


@cache
def _adapter() -> TypeAdapter[Device]:
    return TypeAdapter(Device)


AS_STATED = Device()
"""Nothing beyond what the files say."""
