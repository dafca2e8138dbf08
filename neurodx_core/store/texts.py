"""The user's text, as it is stored, matched and searched."""

import re
import unicodedata

from neurodx_core.errors import NeuroDxError
from neurodx_core.locations import is_reserved

LONGEST_CODE = 60

_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")
_STROKED = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "æ": "ae", "œ": "oe", "’": "'"}
    | {"\N{LATIN SMALL LETTER DOTLESS I}": "i"}
)


def storable(text: str) -> str:
    return _UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", text)


def one_line(text: str) -> str:
    return " ".join(storable(text).split())


def checked_code(code: str | None) -> str:
    code = one_line(code or "")
    if not code_key(code):
        raise NeuroDxError("An assessment is saved under a child's code. Give one.")
    if len(code) > LONGEST_CODE:
        raise NeuroDxError(f"The code is over {LONGEST_CODE} characters. Shorten it.")
    return code


def code_key(code: str) -> str:
    """Codes that differ only in case, spacing or invisible characters are one child's.

    >>> code_key(" AB  12") == code_key("ab 12"), code_key("Zoë") == code_key("Zoe")
    (True, False)
    """
    seen = "".join(c for c in code if unicodedata.category(c) != "Cf")
    return one_line(unicodedata.normalize("NFKC", seen).casefold())


def folded(text: str) -> str:
    """
    >>> folded("ZOË Łøß")
    'zoe loss'
    """
    letters = unicodedata.normalize("NFKD", code_key(text))
    return "".join(c for c in letters if not unicodedata.combining(c)).translate(_STROKED)


def file_name(name: str) -> str:
    r"""One that is safe on any system, with its ending kept.

    >>> [file_name(each) for each in ("../a:b.svc", "Zoë 1.csv", "NUL.txt", "..")]
    ['a_b.svc', 'Zoë 1.csv', '_NUL.txt', 'file']
    """
    safe = re.sub(r"[^\w.() -]", "_", unicodedata.normalize("NFC", name))[-60:].strip("._ -")
    return "_" * is_reserved(safe) + safe or "file"
