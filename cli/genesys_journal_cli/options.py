"""The options that commands share. They may stand before the command or after it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, Any

from typer import Option

from genesys_journal.language import LANGUAGES, language_named
from genesys_journal.locations import is_postgres_url
from genesys_journal.model.entries import View
from genesys_journal.model.names import fold
from genesys_journal_cli.invocation import Invocation, WrongUsage

SHARED = {
    "journal": Annotated[str | None, Option("-j", "--journal", metavar="FILE", help="cli.option.journal")],
    "json": Annotated[bool | None, Option("--json", help="cli.option.json")],
    "lang": Annotated[str | None, Option("--lang", metavar="en|pt-BR", help="cli.option.lang")],
    "view": Annotated[str | None, Option("--view", metavar="mesa|players", help="cli.option.view")],
    "at": Annotated[str | None, Option("--at", metavar="N", help="cli.option.at")],
    "session": Annotated[str | None, Option("--session", metavar="K", help="cli.option.session")],
}
HELP = ("-h", "--help")
_FLAGS = (*HELP, "--json", "--version")
_WITH_A_VALUE = ("-j", "--journal", "--lang", "--view", "--at", "--session")
_VIEWS: dict[str, View] = {"mesa": "mesa", "players": "players", "jogadores": "players"}


def split_off_shared(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """The shared options with their values, and the other words. A `--` that starts those ends the search."""
    options: list[str] = []
    others: list[str] = []
    remaining = iter(words)
    for word in remaining:
        if word == "--" and len(others) <= 1:
            others += [word, *remaining]
        elif word in _WITH_A_VALUE:
            if (value := next(remaining, None)) is None:
                raise WrongUsage("cli.usage.needs_value", option=word)
            options += [word, value]
        elif word in _FLAGS or (word.startswith("--") and word.partition("=")[0] in _WITH_A_VALUE):
            options += word.split("=", 1)
        else:
            others.append(word)
    return options, others


def refuse_stray_url(words: Sequence[str]) -> None:
    """Anywhere but after `-j`, it would be quoted in an error, or made a title or a file's name."""
    for before, word in pairwise(["", *words]):
        if before not in ("-j", "--journal") and is_postgres_url(re.sub(r"^-(?:[\w-]+=|\w)", "", word)):
            raise WrongUsage("postgres.misplaced")


def without_journal(options: Sequence[str]) -> list[str]:
    """For the commands that use no journal, so that an alias such as `gj -j friday.db` works with all."""
    named = {index for index, option in enumerate(options) if option in ("-j", "--journal")}
    return [option for index, option in enumerate(options) if not {index, index - 1} & named]


def language_in(options: Sequence[str]) -> str | None:
    """Read ahead of the rest, so that help and usage errors are in the language asked for."""
    names = [value for option, value in pairwise(options) if option == "--lang"]
    return language_named(names[-1]) if names else None


def apply_shared(call: Invocation, given: dict[str, Any]) -> None:
    journal, language, view, session = (given.get(name) for name in ("journal", "lang", "view", "session"))
    if journal == "":
        raise WrongUsage("cli.usage.needs_value", option="--journal")
    if language is not None and language_named(language) is None:
        raise WrongUsage("cli.usage.not_a_choice", option="--lang", typed=language, choices=LANGUAGES)
    if view is not None and fold(view) not in _VIEWS:
        raise WrongUsage("cli.usage.not_a_choice", option="--view", typed=view, choices=("mesa", "players"))
    if session is not None and not re.fullmatch("0*[1-9][0-9]{0,8}", session):
        raise WrongUsage("cli.usage.not_a_session", typed=session)
    call.named_journal, call.json, call.at = journal, bool(given.get("json")), given.get("at")
    call.view = _VIEWS[fold(view)] if view else None
    call.session = int(session) if session else None
