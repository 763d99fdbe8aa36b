"""`audit`: the books, one player's statement, or the case file of one entry."""

import re
from typing import Annotated

from typer import Argument, Option

from genesys_journal_projections.ledger import (
    Books,
    Case,
    Statement,
    as_csv,
    as_json,
    books_of,
    case_of,
    statement_of,
)

from .. import Invocation, WrongUsage
from ..render.audit import books_lines, case_lines, statement_lines
from .completion import names

_ENTRY = re.compile(r"#?s?[0-9]+", re.IGNORECASE)
_SUBJECT = Argument(metavar="PLAYER|N", help="audit.help.subject", autocompletion=names)


def audit(
    call: Invocation,
    subject: Annotated[str | None, _SUBJECT] = None,
    csv: Annotated[bool, Option("--csv", help="audit.help.csv")] = False,
) -> None:
    if csv and call.json:
        raise WrongUsage("audit.error.two_formats")
    moment = call.read()
    voice = call.voice(moment)
    found: Books | Statement | Case
    if subject is None:
        found = books_of(moment, call.session)
        lines = books_lines(found, voice, call.out.width)
    elif _ENTRY.fullmatch(subject.strip()):
        found = case_of(moment, subject)
        lines = case_lines(found, voice)
    else:
        found = statement_of(moment, subject, call.session)
        lines = statement_lines(found, voice)
    if csv:
        call.out.show_bytes(as_csv(found if isinstance(found, Books) else found.books, voice))
    elif call.json:
        call.out.show_json(as_json(found, voice))
    else:
        call.out.show(lines)
