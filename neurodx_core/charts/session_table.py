"""The figures of every activity and area, as HTML."""

import math

from neurodx_core.charts import fragments
from neurodx_core.heart.summary import summarise
from neurodx_core.protocols.session import Episode, Session
from neurodx_core.sketches.session_text import amount

_HEART = ("Mean heart rate (bpm)", "Its standard deviation (bpm)", "Its range (bpm)")
_GAZE = ("Fixations", "Time to first fixation (s)", "Time spent (s)")


def activities_table(session: Session) -> str:
    """A table of the activities and one of their areas. Either is left out if it has no figures."""
    tables = {"Activities": _activities(session), "Areas of interest": _areas(session)}
    html = "<br>".join(
        fragments.scrolling(table, title, "wide figures")
        for title, table in tables.items()
        if table
    )
    return html or fragments.text("There are no figures by activity or by area.", "quiet")


def _activities(session: Session) -> str:
    episodes = session.episodes
    figures = [
        {"Duration (s)": each.end_s - each.start_s, **each.scores, **_heart(session, each)}
        for each in episodes
    ]
    found = (label for row in figures for label, value in row.items() if math.isfinite(value))
    labels = sorted(dict.fromkeys(found), key=lambda label: label in _HEART)
    if set(labels) <= {"Duration (s)"} and (len(episodes) < 2 or not labels):
        return ""
    grouped = any(each.domain for each in episodes)
    rows = [
        [each.title, *[each.domain] * grouped, *(amount(row.get(n, math.nan)) for n in labels)]
        for each, row in zip(episodes, figures, strict=True)
    ]
    return fragments.table(["Activity", *["Domain"] * grouped, *labels], rows)


def _heart(session: Session, episode: Episode) -> dict[str, float]:
    if session.heart is None:
        return {}
    if math.isfinite(episode.end_s - episode.start_s):
        heart = summarise(session.heart, episode.start_s, episode.end_s)
    elif len(session.episodes) == 1:
        heart = summarise(session.heart)
    else:
        return {}
    return dict(zip(_HEART, (heart.mean_bpm, heart.sd_bpm, heart.range_bpm), strict=True))


def _areas(session: Session) -> str:
    several = len(session.episodes) > 1
    rows = [
        [
            area.name,
            *[episode.title] * several,
            *map(amount, (seen.count, seen.first_s, seen.spent_s)),
        ]
        for episode in session.episodes
        for area, seen in session.visits(episode)
    ]
    return fragments.table(["Area", *["Activity"] * several, *_GAZE], rows) if rows else ""
