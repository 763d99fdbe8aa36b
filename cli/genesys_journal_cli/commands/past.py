"""What happened: `replay` and `history`."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

from genesys_journal_cli.invocation import Invocation
from genesys_journal_cli.lines import Line
from genesys_journal_cli.render.history import history_lines, recorded_json
from genesys_journal_cli.render.replay import exchange_json, replay_lines
from genesys_journal_projections.history import history as entries_of
from genesys_journal_projections.replay import replay as exchanges_of


def replay(call: Invocation) -> None:
    moment = call.read()
    exchanges, voice = exchanges_of(moment, call.session), call.voice(moment)
    if call.json:
        call.out.show_json([exchange_json(exchange, voice) for exchange in exchanges])
    else:
        _show(call, replay_lines(exchanges, voice), moment.state.sessions)


def history(call: Invocation) -> None:
    moment = call.read()
    entries, voice = entries_of(moment, call.session), call.voice(moment)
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
