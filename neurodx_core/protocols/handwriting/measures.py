"""Measures of the handwriting task. Each is per letter, so the number of letters has no effect."""

import numpy as np

from neurodx_core.measures import Concern, Domain, declared_in, measure
from neurodx_core.pen import events
from neurodx_core.protocols.handwriting.letters import OUTLINE_POINTS, Letters
from neurodx_core.recordings import BoolArray, FloatArray
from neurodx_core.summaries import defined

SPEED, FLUENCY, PAUSES = Domain.SPEED, Domain.FLUENCY, Domain.PAUSES
SIZE, SPACING, REGULARITY = Domain.SIZE, Domain.SPACING, Domain.REGULARITY
LOW, HIGH, EITHER = Concern.LOW, Concern.HIGH, Concern.EITHER

_MOST_LOG = 0.35
"""A letter counts as at most this far from its row, so that one slip does not decide."""


def _usual(values: FloatArray) -> float:
    """The geometric mean, which one long pause or outsized letter moves little."""
    logs = np.log(values[values > 0])
    return float(np.exp(logs.sum() / logs.size))


def _deviation(letters: Letters, values: FloatArray) -> FloatArray:
    """Each letter's distance from its row's mean, scaled so that short rows read the same."""
    sizes = np.bincount(letters.row)[letters.row]
    return np.asarray(abs(values - letters.row_means(values)) * np.sqrt(sizes / (sizes - 1)))


def _variation(letters: Letters, values: FloatArray) -> FloatArray:
    return 100 * np.minimum(_deviation(letters, np.log(values)), _MOST_LOG)


def _mismatch(letters: Letters, curves: FloatArray) -> FloatArray:
    """Root mean square distance of each letter's curve from its row's mean curve."""
    sizes = np.bincount(letters.row)[letters.row]
    squares = (curves - letters.row_means(curves)) ** 2
    return np.asarray(np.sqrt(squares.sum(axis=1) / OUTLINE_POINTS * sizes / (sizes - 1)))


def _speed(letters: Letters, chosen: BoolArray) -> float:
    return _usual((letters.length_mm / letters.duration_s)[chosen])


def _slant_deg(letters: Letters) -> FloatArray:
    """The direction of each letter's downward movement, clockwise from upright."""
    strokes = letters.strokes
    across, up = strokes.velocity_xy
    falling = np.maximum(-up, 0) * (letters.duration_s / letters.length_mm)[letters.owner]
    left, down = (letters.total(strokes.integrate(-v * falling**2)) for v in (across, up))
    return np.degrees(np.arctan2(left, down + 0.1))  # with no downstroke, it reads as upright


def _steps_mm(letters: Letters) -> FloatArray:
    """From the middle of each letter to the middle of the next. NaN at the end of a row."""
    x_mm = (letters.low_mm[0] + letters.high_mm[0]) / 2
    return np.where(np.diff(letters.row) == 0, abs(np.diff(x_mm)), np.nan)


def _within_rows(letters: Letters, between: FloatArray) -> FloatArray:
    """Percent by which values that lie between letters depart from their row's usual value."""
    present = between > 0
    logs, row = np.log(between[present]), letters.row[1:][present]
    sizes = np.bincount(row)[row]
    departure = abs(logs - np.bincount(row, logs)[row] / sizes) * np.sqrt(sizes / (sizes - 1))
    return np.asarray(100 * np.minimum(departure, 2 * _MOST_LOG))


def _pauses_s(letters: Letters) -> FloatArray:
    return letters.strokes.lift_s[letters.firsts[1:]]


@measure("Usual speed", unit="mm/s", domain=SPEED, concern=EITHER)
def usual_speed(letters: Letters) -> float:
    """How fast the pen moves in the rows written at the child's own pace."""
    return _speed(letters, ~letters.fast)


@measure("Fast speed", unit="mm/s", domain=SPEED, concern=EITHER)
def fast_speed(letters: Letters) -> float:
    """How fast the pen moves in the rows written as fast as possible."""
    return _speed(letters, letters.fast)


@measure("Speeding up", unit="×", domain=SPEED, concern=EITHER)
def speed_gain(letters: Letters) -> float:
    """How many times faster the child finishes a letter when asked to hurry."""
    return _usual(letters.duration_s[~letters.fast]) / _usual(letters.duration_s[letters.fast])


@measure("Pushes per letter", unit="", domain=FLUENCY, concern=HIGH)
def letter_speed_peaks(letters: Letters) -> FloatArray:
    """How many separate pushes a letter is made of. Fluent writing has few.

    Speed peaks of the path low-passed at 10 Hz. The ends of a stroke fade in and out.
    """
    peaks = events.speed_peaks(letters.strokes, letters.strokes.speed_10hz_mm_s)
    return letters.count(peaks, letters.fade[peaks])


@measure("Jerkiness", unit="", domain=FLUENCY, concern=HIGH)
def letter_jerk(letters: Letters) -> float:
    """How unevenly the pen moves through a letter, whatever its size.

    Normalised jerk of each letter, then their geometric mean.
    """
    effort = letters.total(letters.strokes.integrate(letters.strokes.jerk_mm_s3**2)) / 2
    return _usual(np.sqrt(effort * letters.duration_s**5 / letters.length_mm**2))


@measure("Shakiness", unit="%", domain=FLUENCY, concern=HIGH)
def speed_ripple(letters: Letters) -> float:
    """How much the speed ripples around its smooth course.

    Root mean square difference between the speeds at 10 Hz and 5 Hz, as a share of the speed.
    The ends of a stroke fade in and out.
    """
    strokes = letters.strokes
    ripple = letters.fade * (strokes.speed_10hz_mm_s - strokes.speed_5hz_mm_s)
    squares = strokes.integrate(ripple**2)
    return 100 * _usual(np.sqrt(letters.total(squares) * letters.duration_s) / letters.length_mm)


@measure("Pause between letters", unit="s", domain=PAUSES, concern=HIGH)
def letter_pause(letters: Letters) -> float:
    """How long the pen is in the air between one letter and the next."""
    return _usual(_pauses_s(letters))


@measure("Longest pauses beside usual", unit="×", domain=PAUSES, concern=HIGH)
def long_pauses(letters: Letters) -> float:
    """How many times longer than usual the child's longest pauses between letters are.

    Their 90th percentile over their median.
    """
    if not (pauses_s := defined(_pauses_s(letters))).size:
        return np.nan
    usual_s, long_s = np.quantile(pauses_s, [0.5, 0.9])
    return float(long_s / usual_s)


@measure("Pause time to letter time", unit="×", domain=PAUSES, concern=EITHER)
def pause_ratio(letters: Letters) -> float:
    """How long a pause between letters is, beside the time that a letter takes."""
    return _usual(_pauses_s(letters)) / _usual(letters.duration_s)


@measure("Shorter pauses when hurrying", unit="×", domain=PAUSES, concern=EITHER)
def pause_gain(letters: Letters) -> float:
    """How many times longer the pauses are at the child's own pace than in a hurry."""
    pauses_s, fast = _pauses_s(letters), letters.fast[1:]
    return _usual(pauses_s[~fast]) / _usual(pauses_s[fast])


@measure("Speed between letters", unit="mm/s", domain=PAUSES, concern=EITHER)
def hop_speed(letters: Letters) -> float:
    """How quickly the pen gets from the end of one letter to the start of the next.

    The straight distance over the time in the air, so the tablet need not follow a lifted pen.
    """
    strokes, landed = letters.strokes, letters.strokes.starts[letters.firsts[1:]]
    hop_mm = np.hypot(*(strokes.xy_mm[:, landed] - strokes.xy_mm[:, landed - 1]))
    return _usual(hop_mm / _pauses_s(letters))


@measure("Hesitation", unit="%", domain=PAUSES, concern=HIGH)
def hesitation(letters: Letters) -> FloatArray:
    """How much of a letter's time the pen spends nearly still on the page.

    Each moment counts by exp(−(v / 0.2 v̄)²), where v̄ is the letter's mean speed.
    """
    strokes = letters.strokes
    relative = strokes.speed_mm_s * (letters.duration_s / letters.length_mm)[letters.owner]
    still_s = letters.total(strokes.integrate(np.exp(-((relative / 0.2) ** 2))))
    return 100 * still_s / letters.duration_s


@measure("Stops per letter", unit="", domain=PAUSES, concern=HIGH)
def letter_stops(letters: Letters) -> FloatArray:
    """How often the pen stands still within a letter."""
    return letters.count(events.stops(letters.strokes)[0])


@measure("Extra lifts per letter", unit="", domain=PAUSES, concern=HIGH)
def letter_lifts(letters: Letters) -> FloatArray:
    """How often a letter is broken by a lift."""
    return letters.total(np.where(letters.strokes.resumed, 0.0, 1.0)) - 1


@measure("Letter height", unit="mm", domain=SIZE, concern=EITHER)
def letter_height(letters: Letters) -> float:
    """How tall the letters are."""
    return _usual(letters.height_mm)


@measure("Letter width", unit="mm", domain=SIZE, concern=EITHER)
def letter_width(letters: Letters) -> float:
    """How much room a letter takes along the line."""
    return _usual(letters.width_mm)


@measure("Slant", unit="°", domain=SIZE, concern=EITHER)
def slant(letters: Letters) -> FloatArray:
    """How far the downstrokes lean to the right."""
    return _slant_deg(letters)


@measure("Roundness", unit="%", domain=SIZE, concern=EITHER)
def roundness(letters: Letters) -> float:
    """How broad the loops are for their length.

    The ink's spread across its main axis, as a share of the spread along it.
    """
    return 100 * _usual(letters.roundness)


@measure("Size of e beside l", unit="%", domain=SIZE, concern=EITHER)
def e_size(letters: Letters) -> float:
    """How tall the e is beside its l. In a copybook it is under half.

    Height of the last 35% of each le's ink, as a share of the whole height.
    """
    y_mm = letters.outline_mm[1, letters.joined]
    return 100 * _usual(np.ptp(y_mm[:, round(0.65 * OUTLINE_POINTS) :], axis=1) / np.ptp(y_mm, 1))


@measure("Growth when hurrying", unit="×", domain=SIZE, concern=EITHER)
def size_gain(letters: Letters) -> float:
    """How many times more ink a letter takes when the child hurries."""
    return _usual(letters.length_mm[letters.fast]) / _usual(letters.length_mm[~letters.fast])


@measure("Height of le beside l", unit="×", domain=Domain.JOINING, concern=EITHER)
def joined_height(letters: Letters) -> float:
    """How many times taller an l is when an e is joined to it."""
    return _usual(letters.height_mm[letters.joined]) / _usual(letters.height_mm[~letters.joined])


@measure("Letter spacing", unit="mm", domain=SPACING, concern=EITHER)
def letter_spacing(letters: Letters) -> float:
    """The distance from the middle of one letter to the middle of the next."""
    return _usual(_steps_mm(letters))


@measure("Uneven spacing", unit="%", domain=SPACING, concern=HIGH)
def spacing_variation(letters: Letters) -> FloatArray:
    """How much the spacing changes within a row."""
    return _within_rows(letters, _steps_mm(letters))


@measure("Wandering off the line", unit="mm", domain=SPACING, concern=HIGH)
def baseline_deviation(letters: Letters) -> FloatArray:
    """How far the feet of the letters stray from a straight line.

    Mean distance from the line fitted to each row, so a sheet that lay askew does no harm.
    """
    x_mm, y_mm = (axis - letters.row_means(axis) for axis in letters.low_mm)
    slope = letters.row_means(x_mm * y_mm) / letters.row_means(x_mm**2)
    sizes = np.bincount(letters.row)[letters.row]
    return np.asarray(abs(y_mm - slope * x_mm) * np.sqrt(sizes / (sizes - 2)))


@measure("Uneven height", unit="%", domain=REGULARITY, concern=HIGH)
def height_variation(letters: Letters) -> FloatArray:
    """How much the letters of a row differ in height."""
    return _variation(letters, letters.height_mm)


@measure("Uneven width", unit="%", domain=REGULARITY, concern=HIGH)
def width_variation(letters: Letters) -> FloatArray:
    """How much the letters of a row differ in width."""
    return _variation(letters, letters.width_mm)


@measure("Uneven slant", unit="°", domain=REGULARITY, concern=HIGH)
def slant_variation(letters: Letters) -> FloatArray:
    """How much the letters of a row differ in slant."""
    return _deviation(letters, _slant_deg(letters))


@measure("Uneven shape", unit="%", domain=REGULARITY, concern=HIGH)
def shape_variation(letters: Letters) -> float:
    """How much the letters of a row differ in shape, whatever their size.

    Each outline is scaled to unit spread and compared, point by point, with its row's mean.
    """
    outlines = np.hstack(list(letters.outline_mm))
    spread_mm = np.sqrt(np.sum(outlines**2, axis=1, keepdims=True) / OUTLINE_POINTS)
    return 100 * _usual(_mismatch(letters, outlines / spread_mm))


@measure("Scatter of letters", unit="mm", domain=REGULARITY, concern=HIGH)
def letter_scatter(letters: Letters) -> float:
    """How far apart the lines would lie if a row's letters were laid on top of one another.

    Root mean square distance of each centred outline from its row's mean, point by point.
    """
    return _usual(_mismatch(letters, np.hstack(list(letters.outline_mm))))


@measure("Uneven rows", unit="%", domain=REGULARITY, concern=HIGH)
def row_height_variation(letters: Letters) -> float:
    """How much the four rows differ in the height of their letters."""
    sums = np.bincount(letters.row, np.log(letters.height_mm))
    return 100 * float(np.std(sums / np.bincount(letters.row)))


@measure("Uneven timing", unit="%", domain=REGULARITY, concern=HIGH)
def time_variation(letters: Letters) -> FloatArray:
    """How much the letters of a row differ in the time they take."""
    return _variation(letters, letters.duration_s)


@measure("Uneven movement", unit="%", domain=REGULARITY, concern=HIGH)
def movement_variation(letters: Letters) -> float:
    """How much the pattern of speeding up and slowing down changes from letter to letter.

    Each letter's speed, stretched to one duration and one mean, against its row's mean.
    """
    return 100 * _usual(_mismatch(letters, letters.speed_profile))


@measure("Uneven pauses", unit="%", domain=REGULARITY, concern=HIGH)
def pause_variation(letters: Letters) -> FloatArray:
    """How much the pauses between letters differ within a row."""
    return _within_rows(letters, _pauses_s(letters))


MEASURES = declared_in(globals())
