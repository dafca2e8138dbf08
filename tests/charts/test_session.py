import io
import json
import math
from base64 import b64decode
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from neurodx_core.charts.session_table import activities_table
from neurodx_core.gaze.following import follow
from neurodx_core.gaze.looking import Fixations, Looking
from neurodx_core.heart.pulse import Pulse
from neurodx_core.protocols import viewing
from neurodx_core.protocols.reading import analysis as reading
from neurodx_core.protocols.session import Episode, Session, Trials
from neurodx_core.recordings import GazeRecording, HeartRecording
from neurodx_core.sketches.plot import plot_data
from neurodx_core.sketches.session import session_data
from neurodx_core.sketches.session_clock import clock_notes, parts
from neurodx_core.sketches.stimulus import picture_url
from neurodx_core.sketches.timeline import timeline
from neurodx_core.stimuli import Area, Picture

NAN = math.nan
MARKUP = '<a href="x">'


def listed(x, y, unit="px", start_s=100):
    """Fixations of 0.2 s, four a second."""
    time_s = start_s + np.arange(len(x)) / 4
    return GazeRecording(time_s, np.array([x], float), np.array([y], float), unit, time_s + 0.2)


def pulse(start_s=100):
    bpm = np.r_[np.full(10, 80.0), np.full(10, 100.0)]
    bpm[5] = 230
    return Pulse(HeartRecording(start_s + np.arange(20.0), bpm), bpm < 200)


def text_read(unit, line_step):
    """Five lines, each with one step back, and then a look around the room."""
    x = [0, 100, 200, 150, 300, 400, 500, 600] * 5 + [300] * 10
    return listed(x, [*np.repeat(np.arange(5) * line_step, 8), *[900, -900] * 5], unit)


def drawn(session):
    return json.loads(json.dumps(session_data(session), allow_nan=False))


def sent(plot):
    return json.dumps(plot_data(plot), allow_nan=False)


TRIALS = Trials(100 + np.arange(4.0), np.array([0.5, 0.7, NAN, NAN]), np.array([1.0, 0, 0, 1]))
FACE = Area(name=MARKUP, x=0, y=0, width=50, height=50, start_s=110)
SESSION = Session(
    recordings=(),
    episodes=(
        Episode(MARKUP, MARKUP, 100, 110, {"Accuracy (%)": 50}, TRIALS),
        Episode("Faces", "Emotion", 110, 120, {"Accuracy (%)": NAN}, areas=(FACE,)),
        Episode("Untimed", "Emotion", scores={MARKUP: 3}),
    ),
    gaze=follow(listed([500] * 42 + [10] * 3 + [500] * 35, [10] * 80)),
    heart=pulse(),
)


def test_gaze_opens_on_the_first_activity_with_areas():
    gaze = drawn(SESSION)["gaze"]
    scene = gaze["scenes"][gaze["first"]]
    assert [each["title"] for each in gaze["scenes"]] == [MARKUP, "Faces", "All gaze"]
    assert (scene["start"], scene["first"], scene["stop"]) == (10, 40, 80)
    assert scene["areas"][0]["text"] == "3 fixations\nFirst after 0.50 s\n0.60 s spent"


@pytest.mark.parametrize(
    ("unit", "line_step"), [("px", 40), ("deg", -40), ("unknown", 40), ("unknown", -40)]
)
def test_reading_runs_down_the_page_with_its_regressions(unit, line_step):
    gaze = drawn(reading.analyse([text_read(unit, line_step)]).session)["gaze"]
    x, y = gaze["x"], gaze["y"]
    assert (y[32] - y[0]) / (x[7] - x[0]) == pytest.approx(160 / 600, abs=0.01)
    assert gaze["regressions"] == [3, 11, 19, 27, 35]
    assert gaze["scenes"][gaze["first"]]["stop"] == 40


def test_only_reading_has_regressions():
    gaze = drawn(viewing.analyse([text_read("px", 40)]).session)["gaze"]
    assert (gaze["regressions"], len(gaze["scenes"])) == ([], 1)


def test_a_picture_is_shown_only_where_the_gaze_can_be_placed_on_it():
    picture = Picture(b"png", "image/png", 800, 600)
    shares, degrees = (
        drawn(Session((), (), follow(listed([0.5], [0.25], unit)), picture=picture))["gaze"]
        for unit in ("screen", "deg")
    )
    assert (shares["x"], shares["y"], shares["screen"]) == ([400], [150], [800, 600])
    assert (shares["picture"], degrees["picture"]) == ("data:image/png;base64,cG5n", None)


def test_holding_back_is_correct_and_a_log_without_times_has_no_omissions():
    assert drawn(SESSION)["trials"][0]["summary"] == "2 correct, 1 wrong, 1 omitted"
    untimed = Episode("Quiz", trials=replace(TRIALS, response_s=np.full(4, NAN)))
    assert drawn(Session((), (untimed,)))["trials"][0]["summary"] == "2 correct, 2 wrong"


def test_an_artefact_is_marked_and_left_out_of_the_curve():
    curve, faulty = drawn(SESSION)["heart"]["plot"]["rows"][-1]["series"]
    assert (curve["y"][5], faulty["x"], faulty["y"]) == (None, [5], [230])
    assert timeline(SESSION).rows[-1].scale == pytest.approx((76, 104))


def test_a_trial_with_no_response_is_not_drawn_as_a_fast_one():
    row = timeline(SESSION).rows[1]
    assert row.lane == "none"
    assert np.isnan(timeline(SESSION).named("Omitted")[0].y).all()


@pytest.mark.parametrize(("grey", "kind"), [(128, np.uint8), (128 * 257, np.uint16)])
def test_a_large_picture_is_sent_small(grey, kind):
    noise = np.random.default_rng(0).integers(0, 2, (1000, 3200))
    Image.fromarray((grey + noise).astype(kind)).save(png := io.BytesIO(), "PNG", compress_level=0)
    url = picture_url(Picture(png.getvalue(), "image/png", 3200, 1000))
    shown = Image.open(io.BytesIO(b64decode(url.partition(",")[2])))
    assert (shown.size, len(url) < 200_000) == ((1600, 500), True)
    assert np.mean(shown.convert("L")) == pytest.approx(128, abs=3)


def test_the_table_gives_each_activity_and_area():
    html = activities_table(SESSION)
    assert "<td>Emotion</td><td>10</td><td>–</td><td>–</td><td>100</td><td>0</td>" in html
    assert "<td>Faces</td><td>3</td><td>0.5</td><td>0.6</td>" in html


def test_users_text_stays_text():
    assert "<a " not in activities_table(SESSION)


def test_an_offset_is_stated_and_seen():
    late = replace(SESSION, heart=pulse(107))
    assert clock_notes(late) == [
        ("Heart rate starts 7 s after the activities and ends 6 s after them.", False)
    ]
    assert timeline(late).named("Heart rate")[0].x[0] == 7


def test_a_signal_on_another_clock_does_not_squeeze_the_rest():
    apart = replace(SESSION, heart=pulse(1.7e9), gaze=follow(listed([1], [1], start_s=1.7e9)))
    assert [each.apart for each in clock_notes(apart)] == [True, True]
    assert timeline(apart).span == pytest.approx((0, 20), abs=0.5)
    assert "Time spent" not in activities_table(apart)


@pytest.mark.parametrize(
    "session",
    [
        Session((), ()),
        Session((), SESSION.episodes[2:]),
        Session((), (Episode("Reading"),), follow(listed([NAN], [NAN], "unknown")), reading=True),
        Session((), (Episode("Rest"),), heart=replace(pulse(), valid=np.zeros(20, bool))),
    ],
)
def test_next_to_nothing_can_still_be_shown(session):
    assert not drawn(session)["trials"]
    assert activities_table(session)
    assert sent(timeline(session))


def test_an_hour_of_gaze_is_thinned_but_keeps_its_extremes_and_its_loss():
    rng, time_s = np.random.default_rng(0), np.arange(3_600_000) / 1000
    x, start_s = rng.random(time_s.size), time_s[::250]
    x[1_234_567], x[2_000_000:2_000_100] = 9, NAN
    fixations = Fixations(start_s, start_s + 0.2, *rng.random((2, start_s.size)) * 1000)
    session = Session(
        (), (), Looking(listed([1], [1]), "px", None, time_s, x, x, fixations, 1e3, 0)
    )
    figure = timeline(session)
    assert len(sent(figure)) + len(json.dumps(session_data(session))) < 1e6
    assert np.nanmax(figure.named("Gaze")[0].y) == 9
    (lost,) = figure.named("Gaze lost")
    assert [*lost.x, *lost.y] == pytest.approx([2000, 2000.1])
    closer = timeline(session, parts(session)["Minute 2"]).named("Gaze")[0]
    assert (closer.x.min(), closer.x.size) == pytest.approx((60, 6000), rel=0.1)


def test_many_short_losses_are_shown_as_their_share():
    time_s = np.arange(20_000) / 50
    x = np.where(np.arange(time_s.size) % 10, 1.0, NAN)
    gaze = replace(SESSION.gaze, time_s=time_s, x=x, y=x)
    assert timeline(Session((), (), gaze)).named("Gaze lost")[0].y == pytest.approx(10)
