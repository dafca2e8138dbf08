import pytest
from hypothesis import given
from hypothesis import strategies as st

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.values import parse_age, parse_label, parse_sex


@pytest.mark.parametrize(
    ("text", "months"),
    [
        *[(text, 114) for text in ("9.5", " 9,5 ", "9;6", "9:06", "9½", "9.5 years", "9.5E+00")],
        *[
            (text, 112)
            for text in ("9y4m", "9Y 4M", "9 years, 4 months", "9 ans et 4 mois", "112m")
        ],
        ("9 ans 3", 111),
        ("9;11", 119),
        ("10.0", 120),
    ],
)
def test_ages(text, months):
    assert parse_age(text) == pytest.approx(months / 12)


@pytest.mark.parametrize("text", ["", "0", "-9", "nan", "9;12", "9 6", "8-9", "2016-03-01", "121"])
def test_not_ages(text):
    with pytest.raises(NeuroDxError, match="not an age"):
        parse_age(text)


def test_a_bare_number_of_months_is_named():
    for text, years in ("114", "9.5"), ("150,0", "12.5"):
        with pytest.raises(NeuroDxError, match=f"'{text[:3]} months', or give years.* {years}"):
            parse_age(text)
    assert [parse_age(text) for text in ("70", "95 years")] == [70, 95]


def test_sexes():
    texts = ["f", "Girl", "Garçon", " MALE", "", "n/a", "other"]
    assert [parse_sex(text) for text in texts] == ["F", "F", "M", "M", None, None, None]
    with pytest.raises(NeuroDxError, match="Give F or M"):
        parse_sex("1")


@pytest.mark.parametrize(
    "pair",
    [
        "1/0",
        "1.0/0,0",
        "1.00E+00/0E+00",
        "Yes/no",
        "TRUE/FALSE",
        "case/control",
        "affected/typical",
    ],
)
def test_labels(pair):
    assert [parse_label(text) for text in (*pair.split("/"), "")] == [True, False, None]


def test_unknown_labels_are_asked_about():
    with pytest.raises(NeuroDxError, match="positive"):
        parse_label("2")
    assert [parse_label(text, "2") for text in ("2.0", "1", "")] == [True, False, None]


@given(st.text() | st.text("0123456789.,;: ymans"))
def test_any_text_ends_in_a_value_or_our_error(text):
    for parse, valid in [
        (parse_age, lambda age: 0 < age <= 120),
        (parse_sex, lambda sex: sex in ("F", "M", None)),
        (parse_label, lambda label: label in (True, False, None)),
    ]:
        try:
            assert valid(parse(text))
        except NeuroDxError:
            continue
