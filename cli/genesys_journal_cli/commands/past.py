"""What happened: `replay` and `history`."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from itertools import chain
from typing import Annotated

from typer import Argument, Option

from genesys_journal_cli.invocation import Invocation
from genesys_journal_cli.lines import Line
from genesys_journal_cli.progress import stop_progress
from genesys_journal_cli.render.history import history_lines, recorded_json
from genesys_journal_cli.render.replay import exchange_json, replay_lines
from genesys_journal_projections.history import history_of
from genesys_journal_projections.reel import Reel
from genesys_journal_projections.replay import replay_of


def replay(
    call: Invocation,
    entry: Annotated[str | None, Argument(metavar="N", help="replay.option.entry")] = None,
    as_recorded: Annotated[bool, Option("--as-recorded", help="replay.option.as_recorded")] = False,
    printed: Annotated[bool, Option("--print", help="replay.option.print")] = False,
) -> None:
    moment = call.read()
    reel, voice = Reel(moment, call.session, as_recorded), call.voice(moment)
    place = reel.first if entry is None else reel.place_of(entry)
    if not (printed or call.json) and _can_interact(call) and reel.nearest(place):
        from genesys_journal_cli.viewer.application import view

        stop_progress(call)
        view(reel, voice, None if entry is None else place)
        return
    exchanges = (
        replay_of(moment, call.session, as_recorded=as_recorded) if entry is None else reel.around(place)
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
