"""Every signal of a session on one time axis, in a chart of bounded size."""

from dataclasses import replace

from neurodx_core.heart.pulse import Pulse
from neurodx_core.protocols.session import Episode, Session
from neurodx_core.sketches.plot import Plot, Row, Series
from neurodx_core.sketches.session_clock import Span, origin_s, shown_span, spans, timed
from neurodx_core.sketches.session_reading import passage_of, y_is_down
from neurodx_core.sketches.timeline_game import activities_row, game_rows
from neurodx_core.sketches.timeline_signals import gaze_rows, heart_rows

MOST_BANDS = 300

_ALONE_PX = 220


def timeline(session: Session, span: Span | None = None) -> Plot:
    """A span of the session's clock, by default all that belongs together. Less has more detail."""
    span = span or shown_span(session) or (0, 1)
    episodes = _episodes(session, span)
    rows = list(game_rows(episodes, span))
    if session.gaze:
        rows += gaze_rows(session.gaze, span, down=y_is_down(session, passage_of(session)))
    if session.heart:
        rows += heart_rows(session.heart, span)
    return _plot(session, rows, episodes, span)


def heart_alone(session: Session, pulse: Pulse) -> Plot:
    """The whole of the heart rate, under the activities if there are several."""
    span = spans(session)["Heart rate"]
    episodes = _episodes(session, span)
    named = [activities_row(episodes, 20)] if len(episodes) > 1 else []
    return _plot(session, [*named, *heart_rows(pulse, span)], episodes, span)


def _episodes(session: Session, span: Span) -> list[Episode]:
    during = [each for each in timed(session) if each.end_s > span[0] and each.start_s < span[1]]
    return during[:MOST_BANDS]


def _plot(session: Session, rows: list[Row], episodes: list[Episode], span: Span) -> Plot:
    origin = origin_s(session)
    scaled = [row for row in rows if row.scale]
    if len(scaled) == 1:
        rows = [replace(row, height_px=_ALONE_PX) if row.scale else row for row in rows]

    margin_s = max(span[1] - span[0], 1) / 200
    # Behind every row, so that a signal on the wrong clock is seen to miss its activities.
    bands = [(each.start_s - origin, each.end_s - origin) for each in episodes]
    return Plot(
        f"Timeline: {', '.join(row.title for row in scaled) or 'the activities'}",
        [_from(origin, row) for row in rows],
        (span[0] - origin - margin_s, span[1] - origin + margin_s),
        bands=bands if len(bands) > 1 else (),
        simulated=any(each.simulated for each in session.recordings),
    )


def _from(origin: float, row: Row) -> Row:
    def moved(each: Series) -> Series:
        return replace(each, x=each.x - origin, y=each.y - origin * (each.shape == "block"))

    return replace(row, series=[moved(each) for each in row.series])
