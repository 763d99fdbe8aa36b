"""`do`: one line, from the words that a shell has left of it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Annotated, TypeVar

from typer import Argument

from genesys_journal import JournalError, LineError, Malformed, Receipt, UnknownName, Voice
from genesys_journal.notation.reader import Slot
from genesys_journal.notation.tokens import QUOTES
from genesys_journal_cli.invocation import Invocation, WrongUsage
from genesys_journal_cli.lines import Line, Styled
from genesys_journal_cli.placeholders import WithPlaceholders
from genesys_journal_cli.render.telling import GUTTER, balance_lines, balances_json, entry_json, entry_lines
from genesys_journal_projections.changes import balances
from genesys_journal_projections.telling import tell

T = TypeVar("T")


def do(
    call: Invocation, words: Annotated[list[str], Argument(metavar="LINE", help="cli.argument.line")]
) -> None:
    if not "".join(words).strip():
        raise WrongUsage("cli.usage.missing", name=WithPlaceholders("LINE"), command="do")
    try:
        receipt = as_meant(words, partial(call.journal(to_write=True).record, view=call.view or "mesa"))
    except JournalError as error:
        if error.message.key == "refusal.for_the_mesa":
            raise WrongUsage("cli.do.for_the_mesa") from None
        raise
    if receipt is None:
        if call.json:
            call.out.show_json({"entry": None})
        else:
            call.out.show([call.voice().say("cli.do.holds")])
        return
    # The journal is not read again: a failure now would say that nothing was recorded.
    state = receipt.step.after
    call.contract_language = state.contract.get("language")
    voice = Voice(call.language, state)
    if call.json:
        notices = [voice.text(notice) for notice in receipt.notices]
        held = balances_json(balances(state), state.game.currencies, voice)
        told = entry_json(tell(receipt.step), voice)
        call.out.show_json(told | held | {"notices": notices, "seal": receipt.seal})
    else:
        call.out.show(receipt_lines(receipt, voice))


def receipt_lines(receipt: Receipt, voice: Voice) -> Iterator[Line]:
    yield from entry_lines(tell(receipt.step), voice)
    for notice in receipt.notices:
        for text in voice.text(notice).splitlines():
            yield Line(Styled(text, "notice"), lead=GUTTER)
    if receipt.seal:
        yield from balance_lines(balances(receipt.step.after), voice)
        yield Line(voice.say("cli.do.seal"), "  ", Styled(receipt.seal, "bold"), lead=GUTTER)
        yield Line(Styled(voice.say("cli.do.keep_the_seal"), "dim"), lead=GUTTER)


def as_meant(words: Sequence[str], use: Callable[[str], T]) -> T:
    """The shell has eaten the quotes, so each way of putting them back is tried until one is well formed."""
    errors: list[LineError] = []
    for line in dict.fromkeys(_lines_meant(words)):
        try:
            return _with_phrases_quoted(line, use) if _is_split(words) else use(line)
        except Malformed as error:
            errors.append(error)
        except UnknownName as error:
            # The line is well formed with "Old Tom.Strength" as one name, too.
            if not (_is_split(words) and error.span and re.search(r"\w\.\w", error.line[slice(*error.span)])):
                raise
            errors.append(error)
    raise max(errors, key=lambda error: len(re.sub(f"[{QUOTES}]", "", error.line[: error.column - 1])))


def _is_split(words: Sequence[str]) -> bool:
    return " " not in words[0].strip()


def _with_phrases_quoted(line: str, use: Callable[[str], T]) -> T:
    """Of the quotes around one word the shell leaves no trace, so the grammar says where they stood."""
    try:
        return use(line)
    except Malformed as error:
        word = error.line[error.span.start : error.span.end] if error.span else ""
        wants_quotes = error.message.params.get("expected") == [Slot("phrase")]
        if not (wants_quotes and error.span and re.fullmatch(rf"[^\s{QUOTES}]*\w", word)):
            raise
        try:
            before, after = error.line[: error.span.start], error.line[error.span.end :]
            return _with_phrases_quoted(f'{before}"{word}"{after}', use)
        except Malformed:
            raise error from None


def _lines_meant(words: Sequence[str]) -> Iterator[str]:
    if _is_split(words):
        end = next((index for index, word in enumerate(words) if word in ("--", "—")), len(words))
        # "Old Tom" is one name, Riley."Heavy Guns" is two, and so is "Old Tom".Strength.
        for dots in ("", "."):
            quoted = (_requoted(word, dots, is_last=i == end - 1) for i, word in enumerate(words[:end]))
            yield " ".join([*quoted, *words[end:]])
    yield " ".join(words)


def _requoted(word: str, dots: str, *, is_last: bool) -> str:
    if any(mark in word for mark in QUOTES) or word.startswith(("-- ", "— ")):
        return word
    name = word if is_last else word.rstrip(",:")
    parts = name.split(dots, 1) if dots else [name]
    return dots.join(f'"{part}"' if " " in part else part for part in parts) + word[len(name) :]
