"""`audit`: the books, one player's statement, or the case file of one entry."""

import re
from typing import Annotated

from typer import Argument, Option

from genesys_journal import Moment, Voice
from genesys_journal_cli.terminal.invocation import Invocation, WrongUsage
from genesys_journal_cli.terminal.render.audit import books_lines, statement_lines
from genesys_journal_cli.terminal.render.case_file import case_lines
from genesys_journal_projections.common import Line
from genesys_journal_projections.ledger.books import Books
from genesys_journal_projections.ledger.cases import Case, Statement, case_of, statement_of
from genesys_journal_projections.ledger.formats import as_csv, as_json
from genesys_journal_projections.ledger.posting import books_of

_ENTRY = re.compile(r"#?s?[0-9]+", re.IGNORECASE)


def audit(
    call: Invocation,
    subject: Annotated[str | None, Argument(metavar="PLAYER|N", help="audit.help.subject")] = None,
    csv: Annotated[bool, Option("--csv", help="audit.help.csv")] = False,
) -> None:
    if csv and call.json:
        raise WrongUsage("audit.error.two_formats")
    moment = call.read()
    found, voice = _audited(moment, subject, call.session), call.voice(moment)
    if csv:
        call.out.show_bytes(as_csv(found if isinstance(found, Books) else found.books, voice))
    elif call.json:
        call.out.show_json(as_json(found, voice))
    else:
        call.out.show(_lines(found, voice))


def audit_lines(
    moment: Moment, voice: Voice, subject: str | None = None, session: int | None = None
) -> list[Line]:
    """What `audit [PLAYER|N]` prints, for `demo` and the prompt."""
    return _lines(_audited(moment, subject, session), voice)


def _audited(moment: Moment, subject: str | None, session: int | None) -> Books | Statement | Case:
    if subject is None:
        return books_of(moment, session)
    if _ENTRY.fullmatch(subject.strip()):
        return case_of(moment, subject)
    return statement_of(moment, subject, session)


def _lines(found: Books | Statement | Case, voice: Voice) -> list[Line]:
    if isinstance(found, Case):
        return list(case_lines(found, voice))
    return list(statement_lines(found, voice) if isinstance(found, Statement) else books_lines(found, voice))
