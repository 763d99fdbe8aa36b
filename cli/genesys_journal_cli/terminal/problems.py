"""The one shape of an error: where, the user's own line with a caret, the cause, and what to do."""

from collections.abc import Iterator

from genesys_journal import JournalError, LineError, LinesRejected, Voice
from genesys_journal_projections.common import Line, Styled
from .invocation import Invocation
from .layout import cells

_INDENT = "    "
KEYS = "1234567890-="
"""One for each choice. None is a letter, with which another line may start."""


def report(call: Invocation, error: JournalError, *, as_a_menu: bool = False) -> None:
    if isinstance(error, LinesRejected):
        report_lines(call, error)
    if isinstance(error, LineError):
        call.err.show(_line_error(call, error, as_a_menu=as_a_menu))
    else:
        first, *rest = error.explain(call.language).split("\n")
        call.err.show([Line(first, lead=Styled("gj: ", "bad")), *(Line(more, lead=_INDENT) for more in rest)])


def report_lines(call: Invocation, rejected: LinesRejected) -> None:
    # A file that was never loaded has its Contrato only in the states that its lines met.
    contracts = (error.state.contract for error in reversed(rejected.errors) if error.state)
    call.contract_language = call.contract_language or next(contracts, {}).get("language")
    for error in rejected.errors:
        call.err.show([*_line_error(call, error), ""])


def _line_error(call: Invocation, error: LineError, *, as_a_menu: bool = False) -> Iterator[Line]:
    voice = Voice(call.language, error.state)
    place = f"{error.source}:{error.line_number}:{error.column}: " if error.source else ""
    cause = Styled(voice.text(error.message), "bold" if place or as_a_menu else "bad")
    yield Line(Styled(place, "bad"), cause)
    if error.span or error.source or not (error.choices or error.read_as):
        yield from _pointed_at(call, error)
    yield from (Line(voice.text(note), lead=_INDENT) for note in error.notes(listing=not as_a_menu))
    if error.mesa_hint and call.view != "players":
        yield Line(Styled(voice.text(error.mesa_hint), "notice"), lead=_INDENT)
    for key, choice in zip(KEYS, error.choices if as_a_menu else (), strict=False):
        yield Line(choice.label, lead=Styled(f"{_INDENT}{key}  ", "title"))


def _pointed_at(call: Invocation, error: LineError) -> Iterator[Line]:
    start = error.column - 1
    end = error.span.end if error.span else len(error.line)
    width = call.err.width - len(_INDENT) - 2 * (len(call.err.writable("…")) - 1)
    before, fault, after = map(call.err.writable, _excerpt(error.line, start, end, width))
    yield Line(lead=_INDENT + before + fault + after)
    yield Line(lead=Styled(_INDENT + " " * cells(before) + "^" * max(cells(fault), 1), "bad"))


def _excerpt(line: str, start: int, end: int, width: int) -> tuple[str, str, str]:
    """A line in three parts. A long one is cut around its fault, since a caret cannot follow a wrap."""
    line, width = line.ljust(start), max(width, 10)
    if len(line) <= width:
        return line[:start], line[start:end], line[max(start, end) :]
    first = max(0, min(start - width // 2, len(line) - width + 2))
    last = first + width - 2
    end = max(start, min(end, last))
    opening, closing = "…" if first else "", "…" if last < len(line) else ""
    return opening + line[first:start], line[start:end], line[end:last] + closing
