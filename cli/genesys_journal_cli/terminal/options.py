"""The options that commands share. They may stand before the command or after it."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Annotated, Any, NamedTuple

from typer import Option

from genesys_journal import View
from genesys_journal.core import LANGUAGES, language_named, simple
from genesys_journal.store.locations import is_postgres_url

from .invocation import Invocation, WrongUsage
from .names import command_spelt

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


class Words(NamedTuple):
    options: list[str]
    """The shared options, with their values."""
    others: list[str]
    after_the_line: list[str]
    """Those of the options that follow a line to be recorded."""


def split_off_shared(words: Sequence[str]) -> Words:
    """A `--` before the command's own words ends the search. Inside the line of `do`, none is an option."""
    options: list[str] = []
    others: list[str] = []
    in_doubt: list[str] = []
    remaining = iter(words)
    for word in remaining:
        found = in_doubt if others[:1] == ["do"] and len(others) > 1 else options
        if word == "--" and len(others) <= 1:
            others += [word, *remaining]
        elif word in _WITH_A_VALUE:
            if (value := next(remaining, None)) is None:
                raise WrongUsage("cli.usage.needs_value", option=word)
            found += [word, value]
        elif word in _FLAGS or (word.startswith("--") and word.partition("=")[0] in _WITH_A_VALUE):
            found.append(word)
        else:
            others += [*in_doubt, word] if others else [command_spelt(word) or word]
            in_doubt.clear()
    return Words(list(_values_apart([*options, *in_doubt])), others, in_doubt)


def takes_a_value(word: str) -> bool:
    return word in _WITH_A_VALUE


def _values_apart(options: Sequence[str]) -> Iterator[str]:
    for before, word in pairwise(["", *options]):
        yield from [word] if before in _WITH_A_VALUE else word.split("=", 1)


def refuse_stray_url(words: Words) -> None:
    """Anywhere but as the journal, it would be recorded, quoted in an error, or made a file's name."""
    for word in (*words.others, *without_journal(words.options)):
        if is_postgres_url(re.sub(r"^-(?:[\w-]+=|\w)", "", word)):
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
    if view is not None and simple(view) not in _VIEWS:
        raise WrongUsage("cli.usage.not_a_choice", option="--view", typed=view, choices=("mesa", "players"))
    if session is not None and not re.fullmatch("0*[1-9][0-9]{0,8}", session):
        raise WrongUsage("cli.usage.not_a_session", typed=session)
    call.named_journal, call.json, call.at = journal, bool(given.get("json")), given.get("at")
    call.view = _VIEWS[simple(view)] if view else None
    call.session = int(session) if session else None
