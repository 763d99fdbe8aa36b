"""The one shape of an error: where, the user's own line with a caret, the cause, and what to do."""

from collections.abc import Iterator

from genesys_journal import JournalError, LineError, LinesRejected, Voice
from genesys_journal_projections.common import Line, Styled
from .invocation import Invocation
from .layout import cells

_INDENT = "    "


def report(call: Invocation, error: JournalError) -> None:
    if isinstance(error, LinesRejected):
        report_lines(call, error)
    if isinstance(error, LineError):
        call.err.show(_line_error(call, error))
    else:
        first, *rest = error.explain(call.language).split("\n")
        call.err.show([Line(first, lead=Styled("gj: ", "bad")), *(Line(more, lead=_INDENT) for more in rest)])


def report_lines(call: Invocation, rejected: LinesRejected) -> None:
    # A file that was never loaded has its Contrato only in the states that its lines met.
    contracts = (error.state.contract for error in reversed(rejected.errors) if error.state)
    call.contract_language = call.contract_language or next(contracts, {}).get("language")
    for error in rejected.errors:
        call.err.show([*_line_error(call, error), ""])


def _line_error(call: Invocation, error: LineError) -> Iterator[Line]:
    voice = Voice(call.language, error.state)
    source = error.source or voice.say("cli.error.typed_line")
    place = f"{source}:{error.line_number}:{error.column}: "
    yield Line(Styled(place, "bad"), Styled(voice.text(error.message), "bold"))
    start = error.column - 1
    end = error.span.end if error.span else len(error.line)
    width = call.err.width - len(_INDENT) - 2 * (len(call.err.writable("…")) - 1)
    before, fault, after = map(call.err.writable, _excerpt(error.line, start, end, width))
    yield Line(lead=_INDENT + before + fault + after)
    yield Line(lead=Styled(_INDENT + " " * cells(before) + "^" * max(cells(fault), 1), "bad"))
    if error.hint:
        yield Line(voice.text(error.hint), lead=_INDENT)
    if error.mesa_hint and call.view != "players":
        yield Line(Styled(voice.text(error.mesa_hint), "notice"), lead=_INDENT)


def _excerpt(line: str, start: int, end: int, width: int) -> tuple[str, str, str]:
    """A line in three parts. A long one is cut around its fault, since a caret cannot follow a wrap."""
    line, width = line.ljust(start), max(width, 10)
    if len(line) <= width:
        return line[:start], line[start:end], line[max(start, end) :]
    first = max(0, min(start - width // 2, len(line) - width + 2))
    last = first + width - 2
    end = max(start, min(end, last))
    return "…" * (first > 0) + line[first:start], line[start:end], line[end:last] + "…" * (last < len(line))
