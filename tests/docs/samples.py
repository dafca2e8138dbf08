"""Find a page's code blocks, inline commands and links."""

import re
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]

_COMMAND = re.compile(
    r"(\w+=\S+ )*(\S*/)?(neurodx|python3?|py|pytest|pip|uv|streamlit|bash|systemctl) \S"
)


class Sample(NamedTuple):
    line: int
    language: str
    text: str
    file: str = ""
    """The name that follows a block's language."""
    inline: bool = False


def samples_in(markdown):
    """In the page's order. An indented block is shell, and each line of shell is a sample."""
    line = 0
    for token in _tokens(markdown):
        line = token.map[0] + 1 if token.map else line
        if token.type in ("fence", "code_block"):
            language, _, file = (token.info if token.type == "fence" else "sh").partition(" ")
            if "::=" in token.content:
                yield Sample(line, "grammar", token.content)
            elif language == "sh":
                commands = token.content.replace("\\\n", " ").splitlines()
                yield from (Sample(line, "sh", each) for each in commands if each.strip())
            else:
                yield Sample(line, language, token.content, file)
        for child in token.children or ():
            if child.type == "code_inline" and _COMMAND.match(child.content):
                yield Sample(line, "sh", child.content, inline=True)


def links_in(markdown):
    inline = (child for token in _tokens(markdown) for child in token.children or ())
    return [link for each in inline if (link := each.attrGet("href") or each.attrGet("src"))]


def anchors_in(markdown):
    """As GitHub names the headings."""
    tokens = _tokens(markdown)
    titles = (tokens[n + 1].content for n, each in enumerate(tokens) if each.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def _tokens(markdown):
    return MarkdownIt().enable("table").parse(markdown)
