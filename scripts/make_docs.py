"""Rewrites the generated parts of the docs. With --check, it only names the pages that are stale.

A generated part lies between `<!-- generated: NAME -->` and `<!-- end -->`. The rest of a page is kept.
In `games/GAME.md`, the parts `verbs`, `settings` and `facts` list that game's own.
"""

from __future__ import annotations

import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import redirect_stdout
from pathlib import Path

from genesys_journal import Voice
from genesys_journal.core import limits
from genesys_journal.core.messages import ENGLISH, PORTUGUESE
from genesys_journal.core.registry import DEFAULT_GAME, GAMES
from genesys_journal.games.game import Game, load_game
from genesys_journal.guidance.reference import Topic, look_up, subjects
from genesys_journal_cli.main import run
from genesys_journal_cli.terminal.names import COMMANDS

PAGES = {"mesa/notation.md": ENGLISH, "pt-BR/notacao.md": PORTUGUESE, "mesa/commands.md": ENGLISH}
GENERATED = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
GAME = load_game(DEFAULT_GAME)

Parts = dict[str, Callable[[Voice], Iterable[str]]]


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
    """Each command's `--help`. The shared options are explained once, and only named after that."""
    os.environ["COLUMNS"] = "100"
    for name, listed in COMMANDS.items():
        with redirect_stdout(io.StringIO()) as printed:
            run([name, "--help", "--lang", voice.language])
        summary, _, *sections = re.sub(r"\n {5,}", " ", printed.getvalue()).strip().split("\n\n")
        also = f" In Portuguese, `{listed.portuguese}`." if listed.portuguese != name else ""
        options = ", ".join(f"`--{option}`" for option in listed.shared)
        yield f"### gj {name}"
        yield f"{summary}{also} Shared options: {options}."
        rows = [row.strip().split("  ", 1) for section in sections for row in section.splitlines()[1:]]
        described = [(row[0], row[1].strip()) for row in rows if len(row) == 2]
        if own := described[: -len(listed.shared)]:
            yield "\n".join(f"- `{form}`: {meaning}" for form, meaning in own)


PARTS: Parts = {
    "verbs": verbs,
    "settings": settings,
    "facts": facts,
    "limits": stated_limits,
    "commands": commands,
}


def parts_of(game: Game) -> Parts:
    """Without what every game has, which the notation's page holds."""
    words = {command.verb for command in (*game.verbs, *game.settings, *game.facts)}

    def own(topics: Sequence[Topic]) -> list[Topic]:
        return [topic for topic in topics if topic.word in words]

    def own_verbs(voice: Voice) -> Iterator[str]:
        for subject in subjects(game):
            if topics := own(subject.topics):
                yield f"### {voice.text(subject.heading)}"
                yield table_of(topics, voice)

    return {
        "verbs": own_verbs,
        "settings": lambda voice: [table_of(own(look_up(game, "contract")[0].subtopics), voice)],
        "facts": lambda voice: [table_of(own(look_up(game, "expect")[0].subtopics), voice)],
    }


def regenerated(page: str, voice: Voice, parts: Parts) -> str:
    return GENERATED.sub(lambda part: "\n\n".join([part[1].strip(), *parts[part[2]](voice), part[3]]), page)


def pages(folder: Path) -> Iterator[tuple[str, str, Parts]]:
    yield from ((name, language, PARTS) for name, language in PAGES.items())
    for game in GAMES:
        if (folder / (name := f"mesa/games/{game}.md")).exists():
            yield name, ENGLISH, parts_of(load_game(game))


def main(folder: Path, *, only_check: bool) -> int:
    stale = []
    for name, language, parts in pages(folder):
        page = (folder / name).read_text(encoding="utf-8")
        if (fresh := regenerated(page, Voice(language), parts)) != page:
            stale.append(name)
            print(f"docs/{name} is stale. Run: make docs" if only_check else f"Rewrote docs/{name}")
            if not only_check:
                (folder / name).write_text(fresh, encoding="utf-8", newline="\n")
    return int(only_check and bool(stale))


if __name__ == "__main__":
    sys.exit(main(Path(__file__).parents[1] / "docs", only_check="--check" in sys.argv))
