"""`search`: the entries that hold some words."""

from __future__ import annotations

from typing import Annotated

from typer import Argument

from genesys_journal.model.names import fold
from genesys_journal_cli.invocation import Invocation, WrongUsage
from genesys_journal_cli.placeholders import WithPlaceholders
from genesys_journal_cli.render.search import hit_json, search_lines
from genesys_journal_projections.search import search as hits_of


def search(
    call: Invocation, words: Annotated[list[str], Argument(metavar="WORDS", help="search.help.words")]
) -> None:
    if not any(map(fold, words)):
        raise WrongUsage("cli.usage.missing", name=WithPlaceholders("WORDS"), command="search")
    moment = call.read()
    voice, sessions = call.voice(moment), moment.state.sessions
    hits = hits_of(moment, words, voice, call.session)
    if call.json:
        call.out.show_json([hit_json(hit) for hit in hits])
    elif call.session and call.session > sessions:
        call.out.show([voice.say("replay.no_such_session", session=call.session, sessions=sessions)])
    else:
        call.out.show(search_lines(hits, words, voice))
