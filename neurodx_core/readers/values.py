"""Ages, sexes and labels as people type them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable

from neurodx_core.children import MAX_AGE_YEARS, Sex
from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.numbers import MISSING
from neurodx_core.readers.tables import quote

YEARS = r"(?:y|yo|yrs?|years?(?: old)?|a|ans?|anos?|anni|j|jahre?|jaar)\.?"
MONTHS = r"(?:m|mos?|mths?|months?|mois|meses|mesi|monate?|maanden)\.?"
AND = r",?(?: and| et| und)?"
NUMBER = r"\d{1,3}(?:[.,]\d+)?(?:e\+0[01])?"
AGES = (
    rf"(?P<years>{NUMBER}) ?(?:{YEARS})?",
    rf"(?P<years>\d{{1,3}}) ?(?:[;:]|{YEARS}{AND}) ?(?P<months>\d\d?) ?(?:{MONTHS})?",
    rf"(?P<months>{NUMBER}) ?{MONTHS}",
)
LIKELY_MONTHS = (90, 240)
"""A bare number in this range is refused. Below it, it may be the years of an adult in a study."""

FEMALE = "f female girl woman fille femme feminin w weiblich madchen femenino"
MALE = "m male boy man garcon homme masculin mannlich junge masculino"
NO_SEX = "? x u unknown other diverse"

YES = "1 yes y true t oui ja si vrai wahr"
NO = "0 no n false f non nein nee faux falsch"
CASE = (
    "case cases affected atypical positive pos patient dysgraphia dysgraphic dyslexia dyslexic adhd"
)
CONTROL = "control controls ctrl unaffected typical td negative neg healthy neurotypical"
DENIED = rf"(?:no|not|non|without)[-_ ]?(?:{CASE.replace(' ', '|')})|typically[-_ ]developing"


def parse_age(text: str) -> float:
    """An age in years.

    >>> [parse_age(text) for text in ("9.5", "9,5", "9;6", "9y6m", "9 ans 3", "114 months")]
    [9.5, 9.5, 9.5, 9.5, 9.25, 9.5]
    """
    word = plain_word(text)
    bare = float(word.replace(",", ".")) if re.fullmatch(NUMBER, word, re.ASCII) else 0
    if LIKELY_MONTHS[0] < bare <= LIKELY_MONTHS[1]:
        raise NeuroDxError(
            f"{quote(text)} is not an age in years, and may be months. Write it as "
            f"'{bare:g} months', or give years, such as {bare / 12:.3g}."
        )
    for pattern in AGES:
        if match := re.fullmatch(pattern, word, re.ASCII):
            parts = {unit: float(n.replace(",", ".")) for unit, n in match.groupdict().items()}
            age = parts.get("years", 0) + parts.get("months", 0) / 12
            if 0 < age <= MAX_AGE_YEARS and (len(parts) == 1 or parts["months"] < 12):
                return age
    raise NeuroDxError(f"{quote(text)} is not an age. Give years, such as 9.5, 9;6 or 9y6m.")


def parse_sex(text: str) -> Sex | None:
    """F or M, or None when not stated. Number codes differ between studies, so they are refused."""
    word = plain_word(text)
    if word in MISSING or word in NO_SEX.split():
        return None
    if word in FEMALE.split():
        return "F"
    if word in MALE.split():
        return "M"
    raise NeuroDxError(f"{quote(text)} is not a known word for a sex. Give F or M, or nothing.")


def parse_flag(text: str) -> bool | None:
    """Yes or no in its usual spellings, or None for any other text."""
    word = plain_word(text)
    return True if word in YES.split() else False if word in NO.split() else None


def parse_label(text: str, positive: str | None = None) -> bool | None:
    """Whether a child is a case, or None when not stated. All but `positive` are controls."""
    word = plain_word(text)
    if word in MISSING:
        return None
    if positive is not None:
        return word == plain_word(positive)
    if word in f"{YES} {CASE}".split():
        return True
    if word in f"{NO} {CONTROL}".split() or re.fullmatch(DENIED, word):
        return False
    raise NeuroDxError(
        f"{quote(text)} is not a known label. Use 1 for cases and 0 for controls, or say which "
        "label is the positive one."
    )


def label_parser(labels: Iterable[str], positive: str | None) -> Callable[[str], bool | None]:
    """`parse_label` for one column, where a third label may be a slip and is asked about."""
    counts = Counter(word for word in map(plain_word, labels) if word not in MISSING)
    if positive is None or not counts:
        return parse_label
    if not counts.pop(plain_word(positive), 0):
        raise NeuroDxError(
            f"No child has the label {quote(positive)}. Choose the positive one from "
            f"{', '.join(map(quote, sorted(counts)[:10]))}."
        )
    negative = max(counts, key=counts.__getitem__, default="")

    def parse(text: str) -> bool | None:
        label = parse_label(text, positive)
        if label is False and plain_word(text) != negative:
            raise NeuroDxError(
                f"The label {quote(text)} is neither {quote(positive)} nor {quote(negative)}. "
                "Use two labels only."
            )
        return label

    return parse


def plain_word(text: str) -> str:
    """Without case, accents, spare spaces or the `.0` that spreadsheets add."""
    letters = unicodedata.normalize("NFKD", text.replace("½", ".5").replace(" .5", ".5").casefold())
    word = " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())
    return re.sub(r"^(\d+)(?:[.,]0+)?(?:e\+00)?$", r"\1", word)
