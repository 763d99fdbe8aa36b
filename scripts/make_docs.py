"""Rewrites the generated parts of the docs. With --check, it only names the pages that are stale.

A generated part lies between `<!-- generated: NAME -->` and `<!-- end -->`. The rest of a page is kept.
"""

from __future__ import annotations

import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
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

PAGES = {
    ENGLISH: ("mesa/notation.md", "mesa/commands.md"),
    PORTUGUESE: ("pt-BR/notacao.md", "pt-BR/comandos.md"),
}
GAME_FOLDERS = {ENGLISH: "mesa/games", PORTUGUESE: "pt-BR/jogos"}
GENERATED = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
# Each game has its own verbs of these names, which the notation's page explains once.
ALIKE_IN_EVERY_GAME = {"element", "counter", "count"}


def listing(rows: Iterable[tuple[str, str]]) -> str:
    return "\n".join(f"- `{form}`: {meaning}" for form, meaning in rows)


def explained(topics: Iterable[Topic], voice: Voice) -> str:
    return listing((voice.text(topic.form), voice.text(topic.meaning)) for topic in topics)


def by_subject(game: Game, voice: Voice, wanted: Callable[[str], bool]) -> Iterator[str]:
    for heading, listed in subjects(game).items():
        if topics := [topic for topic in listed if wanted(topic.word.english)]:
            yield f"### {voice.say(heading)}"
            yield explained(topics, voice)


def own_words(game: Game) -> set[str]:
    return {command.verb.english for command in game.verbs}


def common_verbs(game: Game, voice: Voice) -> Iterator[str]:
    own = own_words(game) - ALIKE_IN_EVERY_GAME
    return by_subject(game, voice, lambda word: word not in own)


def verbs(game: Game, voice: Voice) -> Iterator[str]:
    own = own_words(game) - ALIKE_IN_EVERY_GAME
    return by_subject(game, voice, lambda word: word in own)


def settings(game: Game, voice: Voice) -> Iterator[str]:
    """Those of every game stand only with the default game's."""
    own = {setting.verb for setting in game.settings}
    topics = look_up(game, "contract")[0].subtopics
    yield explained((topic for topic in topics if game.name == DEFAULT_GAME or topic.word in own), voice)


def facts(game: Game, voice: Voice) -> Iterator[str]:
    """Only what follows `expect`, since a fact's name says what it means."""
    forms = (voice.text(topic.form).partition(" ")[2] for topic in look_up(game, "expect")[0].subtopics)
    yield ", ".join(f"`{form}`" for form in forms) + "."


def stated_limits(game: Game, voice: Voice) -> Iterator[str]:
    separator = "." if voice.language == PORTUGUESE else ","
    values = {
        name: f"{value:,}".replace(",", separator) for name, value in vars(limits).items() if name.isupper()
    }
    yield "\n".join(f"- {voice.say(f'help.limit.{name}')}: {value}" for name, value in values.items())


def help_of(command: str, voice: Voice) -> tuple[str, list[tuple[str, str]]]:
    """What `--help` says: the summary, then the arguments and options, with the shared ones last."""
    os.environ["COLUMNS"] = "100"
    with redirect_stdout(io.StringIO()) as printed:
        run([command, "--help", "--lang", voice.language])
    summary, _, *sections = re.sub(r"\n {5,}", " ", printed.getvalue()).strip().split("\n\n")
    rows = [row.strip().split("  ", 1) for section in sections for row in section.splitlines()[1:]]
    return summary, [(row[0], row[1].strip()) for row in rows if len(row) == 2]


def shared_options(game: Game, voice: Voice) -> Iterator[str]:
    takes_them_all = max(COMMANDS, key=lambda name: len(COMMANDS[name].shared))
    _, rows = help_of(takes_them_all, voice)
    yield listing(rows[-len(COMMANDS[takes_them_all].shared) :])


def commands(game: Game, voice: Voice) -> Iterator[str]:
    for name, listed in COMMANDS.items():
        summary, rows = help_of(name, voice)
        is_translated = voice.language == PORTUGUESE and listed.portuguese != name
        yield f"### gj {name}"
        yield f"{summary} Em português, `{listed.portuguese}`." if is_translated else summary
        if own := rows[: -len(listed.shared)]:
            yield listing(own)


PARTS: dict[str, Callable[[Game, Voice], Iterable[str]]] = {
    "common_verbs": common_verbs,
    "verbs": verbs,
    "settings": settings,
    "facts": facts,
    "limits": stated_limits,
    "shared_options": shared_options,
    "commands": commands,
}


def regenerated(page: str, game: Game, voice: Voice) -> str:
    def filled(part: re.Match[str]) -> str:
        return "\n\n".join([part[1].strip(), *PARTS[part[2]](game, voice), part[3]])

    return GENERATED.sub(filled, page)


def pages(folder: Path) -> Iterator[tuple[str, str, str]]:
    """Each page's name, game and language."""
    for language, names in PAGES.items():
        yield from ((name, DEFAULT_GAME, language) for name in names)
        for game in GAMES:
            if (folder / (name := f"{GAME_FOLDERS[language]}/{game}.md")).exists():
                yield name, game, language


def main(folder: Path, *, only_check: bool) -> int:
    stale = []
    for name, game, language in pages(folder):
        page = (folder / name).read_text(encoding="utf-8")
        if (fresh := regenerated(page, load_game(game), Voice(language))) != page:
            stale.append(name)
            print(f"docs/{name} is stale. Run: make docs" if only_check else f"Rewrote docs/{name}")
            if not only_check:
                (folder / name).write_text(fresh, encoding="utf-8", newline="\n")
    return int(only_check and bool(stale))


if __name__ == "__main__":
    sys.exit(main(Path(__file__).parents[1] / "docs", only_check="--check" in sys.argv))
