import io
import zipfile

import pytest

from neurodx_core import File
from neurodx_core.classroom.matching import Standing, match
from neurodx_core.classroom.uploads import list_uploads
from neurodx_core.readers.rosters import read_roster


def zipped(paths, name="class.zip"):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for path in paths:
            archive.writestr(path, path)
    return list_uploads([File(name, stream.getvalue())])


def matched(text, uploads, **options):
    roster = read_roster(File("roster.csv", text.encode()))
    return match(roster, uploads, **{"all_consent": True} | options)


def owners(matching):
    return {each.label: seat.pupil.code for seat in matching.seats for each in seat.uploads}


ROSTER = "code,name,age\n" + "".join(
    f"{child},9\n"
    for child in (
        "s1,Red Maple",
        "s10,Érable Doré",
        "s12,",
        "7,",
        "t1,Oak",
        "t2,Oak",
        "m,May",
        "c,松",
    )
)


@pytest.mark.parametrize(
    ("path", "owner"),
    [
        ("s1.svc", "s1"),
        ("s10.svc", "s10"),
        ("s100.svc", None),
        ("as1.svc", None),
        ("S-1/page.svc", "s1"),
        ("s1_2.svc.gz", "s1"),
        ("MAPLE, red (2).csv", "s1"),
        ("RedMaple.csv", "s1"),
        ("maple.csv", None),
        ("erable_dore.svc", "s10"),
        ("松.svc", "c"),
        ("s1 and s10.svc", None),
        ("s1/s10.svc", None),
        ("s1 erable dore.svc", None),
        ("oak.svc", None),
        ("t2_oak.svc", "t2"),
        ("007.svc", "7"),
        ("participant_7.csv", "7"),
        ("run_7.csv", None),
        ("7-3-2026.svc", None),
        ("7/page.svc", "7"),
    ],
)
def test_whole_words_only(path, owner):
    matching = matched(ROSTER, zipped([path, "other.txt"]))
    assert owners(matching).get(path) == owner
    assert len(matching.strays) == 1 + (owner is None)


@pytest.mark.parametrize("name", ["7.zip", "May 2026.zip"])
def test_the_name_of_the_whole_class_is_no_childs(name):
    matching = matched(ROSTER, zipped(["s1.svc", "s10.svc", "unknown.svc"], name))
    assert owners(matching) == {"s1.svc": "s1", "s10.svc": "s10"}


def test_a_zip_a_child_and_clutter():
    uploads = zipped(["a.svc", "__MACOSX/._a.svc", "Thumbs.db"], "s1.zip") + zipped(
        ["b.svc"], "7.zip"
    )
    assert owners(matched(ROSTER, uploads)) == {"a.svc": "s1", "b.svc": "7"}


def test_the_file_column_goes_first_and_a_lacking_file_stops_the_child():
    text = (
        "code,age,file\na,9,B.svc\nb,9,\nc,9,x.svc\nd,9,x.svc\ne,9,page.svc\n"
        "f,9,two\\page.svc;lost.svc\ng,9,one\n"
    )
    matching = matched(text, zipped(["b.svc", "a.svc", "x.svc", "one/page.svc", "two/page.svc"]))
    assert {seat.pupil.code: seat.uploads[0].label for seat in matching.ready} == {
        "a": "b.svc",
        "g": "one/page.svc",
    }
    reasons = [seat.reason for seat in matching.seats[2:6]]
    expected = ["another child too", "another child too", "several files", "not among"]
    assert all(text in found for text, found in zip(expected, reasons, strict=True))
    assert [each.upload.label for each in matching.strays] == ["a.svc", "x.svc"]


def test_the_user_assigns_a_stray():
    uploads = zipped(["unknown.svc"])
    matching = matched(ROSTER, uploads, assigned={uploads[0]: "s12"})
    assert (owners(matching), matching.strays) == ({"unknown.svc": "s12"}, ())


def test_no_word_of_the_users_overrides_a_roster_that_states_consent():
    text, uploads = "code,age,consent\na,9,\nb,9,no\n", zipped(["a.svc", "b.svc", "c.svc"])
    matching = matched(text, uploads, assigned={uploads[2]: "a"})
    assert [(each.standing, each.uploads) for each in matching.seats] == [
        (Standing.NO_CONSENT, ())
    ] * 2
    assert not matching.strays
    assert not matched("code,age\na,9\n", uploads, all_consent=False).ready


def test_a_file_that_lost_its_folder_is_not_guessed_at_and_the_remedy_is_given():
    loose = list_uploads([File("1.svc", b"x")])
    first, second = matched("code,age,file\na,9,3A/1.svc\nb,9,3A/2.svc", loose).seats
    assert (first.standing, first.uploads) == (Standing.NO_FILE, ())
    assert ("in a zip" in first.reason, "in a zip" in second.reason) == (True, False)
