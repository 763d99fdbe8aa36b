"""What happened: `replay`, `history`, `search` and `stats`."""

import os
import sys
from collections.abc import Iterator
from itertools import chain
from typing import Annotated

from typer import Argument, Option

from genesys_journal.core import simple
from genesys_journal_cli.terminal.invocation import Invocation, WrongUsage
from genesys_journal_cli.terminal.placeholders import WithPlaceholders
from genesys_journal_cli.terminal.progress import stop_progress
from genesys_journal_cli.terminal.render.history import history_lines, recorded_json
from genesys_journal_cli.terminal.render.replay import exchange_json, replay_lines
from genesys_journal_cli.terminal.render.search import hit_json, search_lines
from genesys_journal_cli.terminal.render.stats import stats_json, stats_lines
from genesys_journal_projections.common import Line
from genesys_journal_projections.history import history_of
from genesys_journal_projections.replay import replay_of
from genesys_journal_projections.replay_pages import ReplayPages
from genesys_journal_projections.search import search as hits_of
from genesys_journal_projections.stats import stats_of


def replay(
    call: Invocation,
    entry: Annotated[str | None, Argument(metavar="N", help="replay.option.entry")] = None,
    as_recorded: Annotated[bool, Option("--as-recorded", help="replay.option.as_recorded")] = False,
    printed: Annotated[bool, Option("--print", help="replay.option.print")] = False,
) -> None:
    moment = call.read()
    pages, voice = ReplayPages(moment, call.session, as_recorded), call.voice(moment)
    place = pages.first if entry is None else pages.place_of(entry)
    if not (printed or call.json) and _can_interact(call) and pages.nearest(place):
        from genesys_journal_cli.terminal.viewer.application import view

        stop_progress(call)
        view(pages, voice, None if entry is None else place)
        return
    exchanges = (
        replay_of(moment, call.session, as_recorded=as_recorded) if entry is None else pages.around(place)
    )
    if call.json:
        call.out.show_json([exchange_json(exchange, voice) for exchange in exchanges])
    else:
        _show(call, replay_lines(exchanges, voice), moment.state.sessions)


def _can_interact(call: Invocation) -> bool:
    has_keys = sys.stdin is not None and sys.stdin.isatty()
    return call.out.is_screen and has_keys and os.environ.get("TERM") not in ("dumb", "unknown")


def history(call: Invocation) -> None:
    moment = call.read()
    entries, voice = history_of(moment, call.session), call.voice(moment)
    if call.json:
        call.out.show_json([recorded_json(entry, voice) for entry in entries])
    else:
        _show(call, history_lines(entries, voice), moment.state.sessions)


def _show(call: Invocation, lines: Iterator[Line], sessions: int) -> None:
    if first := next(lines, None):
        call.out.show(chain([first], lines))
    else:
        key = "replay.no_such_session" if call.session else "replay.nothing"
        call.out.show([call.voice().say(key, session=call.session, sessions=sessions)])


def search(
    call: Invocation, words: Annotated[list[str], Argument(metavar="WORDS", help="search.help.words")]
) -> None:
    if not any(map(simple, words)):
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


def stats(call: Invocation) -> None:
    moment = call.read()
    found, voice, sessions = stats_of(moment, call.session), call.voice(moment), moment.state.sessions
    if call.json:
        call.out.show_json(stats_json(found, voice))
    elif call.session and call.session > sessions:
        call.out.show([voice.say("replay.no_such_session", session=call.session, sessions=sessions)])
    else:
        call.out.show(list(stats_lines(found, voice, call.out.width)) or [voice.say("stats.nothing")])
