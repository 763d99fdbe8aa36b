"""Rewrites the generated parts of the docs. With --check, it only names the pages that are stale.

A generated part lies between `<!-- generated: NAME -->` and `<!-- end -->`. The rest of a page is kept.
"""

from __future__ import annotations

import io
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import redirect_stdout
from pathlib import Path

from genesys_journal import Voice, limits
from genesys_journal.games import DEFAULT_GAME, load_game
from genesys_journal.language import ENGLISH, PORTUGUESE
from genesys_journal.reference import Topic, look_up, subjects
from genesys_journal_cli.commands import COMMANDS
from genesys_journal_cli.main import run

PAGES = {"notation.md": ENGLISH, "pt-BR/notacao.md": PORTUGUESE, "commands.md": ENGLISH}
GENERATED = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
GAME = load_game(DEFAULT_GAME)


def table(columns: Sequence[str], rows: Iterable[Sequence[str]], voice: Voice) -> str:
    head = [[voice.say(f"help.column.{column}") for column in columns], ["---"] * len(columns)]
    cells = ([cell.replace("|", r"\|") for cell in row] for row in (*head, *rows))
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)


def table_of(topics: Sequence[Topic], voice: Voice) -> str:
    other = ENGLISH if voice.language == PORTUGUESE else PORTUGUESE
    rows = (
        (f"`{voice.text(t.form)}`", f"`{t.word.in_language(other)}`", voice.text(t.meaning)) for t in topics
    )
    return table(("form", "other_language", "meaning"), rows, voice)


def verbs(voice: Voice) -> Iterator[str]:
    for subject in subjects(GAME):
        yield f"### {voice.text(subject.heading)}"
        yield table_of(subject.topics, voice)


def settings(voice: Voice) -> Iterator[str]:
    yield table_of(look_up(GAME, "contract")[0].subtopics, voice)


def facts(voice: Voice) -> Iterator[str]:
    yield table_of(look_up(GAME, "expect")[0].subtopics, voice)


def stated_limits(voice: Voice) -> Iterator[str]:
    separator = "." if voice.language == PORTUGUESE else ","
    values = {
        name: f"{value:,}".replace(",", separator) for name, value in vars(limits).items() if name.isupper()
    }
    yield table(
        ("limit", "most"), ((voice.say(f"help.limit.{name}"), values[name]) for name in values), voice
    )


def commands(voice: Voice) -> Iterator[str]:
    os.environ["COLUMNS"] = "100"
    for words in ([], *([name] for name in COMMANDS)):
        with redirect_stdout(io.StringIO()) as printed:
            run([*words, "--help", "--lang", voice.language])
        yield f"## {' '.join(['gj', *words])}"
        yield f"```text\n{printed.getvalue()}```"


PARTS = {"verbs": verbs, "settings": settings, "facts": facts, "limits": stated_limits, "commands": commands}


def regenerated(page: str, voice: Voice) -> str:
    return GENERATED.sub(lambda part: "\n\n".join([part[1].strip(), *PARTS[part[2]](voice), part[3]]), page)


def main(folder: Path, *, only_check: bool) -> int:
    stale = []
    for name, language in PAGES.items():
        page = (folder / name).read_text(encoding="utf-8")
        if (fresh := regenerated(page, Voice(language))) != page:
            stale.append(name)
            print(f"docs/{name} is stale. Run: make docs" if only_check else f"Rewrote docs/{name}")
            if not only_check:
                (folder / name).write_text(fresh, encoding="utf-8", newline="\n")
    return int(only_check and bool(stale))


if __name__ == "__main__":
    sys.exit(main(Path(__file__).parents[1] / "docs", only_check="--check" in sys.argv))
