"""Follow a page as its reader would: each sample in turn, in one folder."""

import re
import shutil

from tests.docs import data
from tests.docs.commands import Shell
from tests.docs.deployment import Deployment
from tests.docs.givens import names_for
from tests.docs.samples import ROOT, samples_in


def follow(page, markdown, folder):
    """Returns what the commands printed."""
    shell, names = Shell(folder), names_for(page)
    deployment = Deployment(folder, shell.start)
    for sample in samples_in(markdown):
        try:
            if sample.file.startswith("/"):
                deployment.add(sample)
                shell.server_environment = deployment.environment
            elif sample.file:
                _place(sample.file, shell).write_text(sample.text, "utf-8")
            elif sample.language == "diff":
                _apply(sample.text, shell)
            elif sample.language == "sh":
                shell.run(sample)
            elif sample.language == "python":
                exec(compile("\n" * sample.line + sample.text, page, "exec"), names)
            elif sample.language == "grammar":
                data.check_grammar(sample.text)
            else:
                assert sample.language in ("csv", "json", "text"), "No test reads this language."
                data.read(sample, folder)
        except BaseException as error:
            error.add_note(f"In {page}, from line {sample.line}:\n{sample.text}")
            raise
    return shell.printed


def _place(name, shell):
    if name.startswith("neurodx_core/") and not shell.edited:
        for part in ("neurodx_core", "models", "docs"):
            shutil.copytree(ROOT / part, shell.folder / part)
        shell.edited = True
    return shell.folder / name


def _apply(diff, shell):
    """Each hunk's old lines must stand once in the file."""
    heading, hunks = diff.split("\n", 1)
    path = _place(heading.removeprefix("--- "), shell)
    text = path.read_text("utf-8")
    for hunk in re.split(r"^@@\n", hunks, flags=re.M):
        old, new = (
            "\n".join(line[1:] for line in hunk.splitlines() if not line.startswith(other))
            for other in "+-"
        )
        assert text.count(old) == 1
        text = text.replace(old, new)
    path.write_text(text, "utf-8")
