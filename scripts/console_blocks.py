"""Runs the `console` blocks of the READMEs and the docs, and rewrites the output that is no longer true.

A page's blocks run in order, in one empty folder, at 80 columns. `$ ` starts a command, and `> ` a line typed
at the prompt of `gj play`. A line `...` stands for any lines, and `...` within a line for any text in it.
With `--check`, nothing is rewritten.
"""

from __future__ import annotations

import io
import os
import re
import shlex
import sys
from collections.abc import Iterable, Sequence
from contextlib import chdir, closing, redirect_stderr, redirect_stdout
from difflib import SequenceMatcher, unified_diff
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import wrap
from unittest.mock import patch

from genesys_journal.notation.files import lines_of
from genesys_journal_cli.main import run
from genesys_journal_cli.terminal.invocation import DONE, Invocation
from genesys_journal_cli.terminal.prompt.dialogue import Dialogue

ROOT = Path(__file__).parents[1]
GAP = "..."
WIDEST = 100
BLOCK = re.compile(r"(?<=^```console\n).*?(?=^```)", re.DOTALL | re.MULTILINE)
COMMAND = re.compile(r"^([$>] .*)\n((?:(?![$>] ).*\n)*)", re.MULTILINE)
ENVIRONMENT = {"COLUMNS": "80", "LANGUAGE": "en", "GENESYS_JOURNAL": ""}


def pages() -> list[Path]:
    return [*sorted(ROOT.glob("README*.md")), ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def answer_to(typed: str) -> tuple[list[str], bool]:
    """What a `$ ` or `> ` line prints, and whether it succeeds."""
    out = _screen()
    with redirect_stdout(out), redirect_stderr(out), patch("sys.stdin", io.StringIO()):
        succeeded = _at_the_prompt(typed[2:]) if typed.startswith(">") else _in_a_shell(typed[2:])
    # The recap leaves it to the screen to wrap its paragraphs, which a block in a page does not do.
    lines = out.detach().getvalue().decode().splitlines()
    rows = [row for line in lines for row in (wrap(line, WIDEST) if len(line) > WIDEST else [line])]
    return rows, succeeded


def _screen() -> io.TextIOWrapper[io.BytesIO]:
    return io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\n")


def _at_the_prompt(text: str) -> bool:
    (line,) = lines_of(text)
    with closing(Invocation()) as call:
        return Dialogue(call).answer(line) is None


def _in_a_shell(command: str) -> bool:
    program, *words = shlex.split(command, comments=True)
    if program not in ("gj", "genesys-journal"):
        raise SystemExit(f"A console block can only run gj. Put this in an sh block: {command}")
    if words[-2:-1] != [">"]:
        return run(words) == DONE
    with redirect_stdout(_screen()) as saved:
        status = run(words[:-2])
    Path(words[-1]).write_bytes(saved.detach().getvalue())
    return status == DONE


def is_true(shown: Sequence[str], printed: Sequence[str]) -> bool:
    pattern = "".join(
        r"(?:.*\n)*?" if line == GAP else ".*".join(map(re.escape, line.split(GAP))) + r"\n" for line in shown
    )
    return re.fullmatch(pattern, _text(printed)) is not None


def brought_up_to_date(shown: list[str], printed: list[str]) -> list[str]:
    """Each excerpt gives way to the lines that are most like it, and the gaps stay between them."""
    if is_true(shown, printed):
        return shown
    excerpts = [part.splitlines() for part in re.split(r"(?m)^\.\.\.\n", _text(shown))]
    lines: list[str] = []
    rest = printed
    for index, excerpt in enumerate(excerpts):
        if len(excerpts) == 1:
            start, size = 0, len(rest)
        else:
            size = len(excerpt)
            last = max(len(rest) - size, 0)
            starts = [0] if index == 0 else [last] if index == len(excerpts) - 1 else range(last + 1)
            start = max((_likeness(excerpt, rest[at : at + size]), -at) for at in starts)[1] * -1
        found, rest = rest[start : start + size], rest[start + size :]
        lines += [GAP] * bool(index)
        lines += [next((old for old in excerpt if is_true([old], [new])), new) for new in found]
    return lines


def regenerated(page: str) -> str:
    def answered(command: re.Match[str]) -> str:
        shown = command[2].rstrip("\n")
        printed, succeeded = answer_to(command[1])
        # Or `...` would hide a broken example, and `make docs` would write its error into the page.
        if not succeeded and _likeness(shown.splitlines(), printed) < 0.5:
            raise SystemExit(f"This fails, and its page does not show it:\n{command[1]}\n{_text(printed)}")
        lines = brought_up_to_date(shown.splitlines(), printed)
        spacing = command[2][len(shown) + bool(shown) :]
        return f"{command[1]}\n{_text(lines).rstrip(chr(10))}{chr(10) * bool(lines)}{spacing}"

    with TemporaryDirectory() as folder, chdir(folder), patch.dict(os.environ, ENVIRONMENT):
        return BLOCK.sub(lambda block: COMMAND.sub(answered, block[0]), page)


def _text(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def _likeness(one: Sequence[str], other: Sequence[str]) -> float:
    return SequenceMatcher(None, _text(one).split(), _text(other).split(), autojunk=False).ratio()


def main(paths: Iterable[Path], *, only_check: bool) -> int:
    status = 0
    for path in paths:
        page = path.read_text(encoding="utf-8")
        if (fresh := regenerated(page)) == page:
            continue
        print(_text(unified_diff(page.splitlines(), fresh.splitlines(), path.name, "today", lineterm="")))
        if only_check:
            status = 1
        else:
            path.write_text(fresh, encoding="utf-8", newline="\n")
    return status


if __name__ == "__main__":
    sys.exit(main(pages(), only_check="--check" in sys.argv))
