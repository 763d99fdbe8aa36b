"""`stats`: the campaign in numbers."""

from __future__ import annotations

from genesys_journal_cli.invocation import Invocation
from genesys_journal_cli.render.stats import stats_json, stats_lines
from genesys_journal_projections.stats import stats_of


def stats(call: Invocation) -> None:
    moment = call.read()
    found, voice, sessions = stats_of(moment, call.session), call.voice(moment), moment.state.sessions
    if call.json:
        call.out.show_json(stats_json(found, voice))
    elif call.session and call.session > sessions:
        call.out.show([voice.say("replay.no_such_session", session=call.session, sessions=sessions)])
    else:
        call.out.show(list(stats_lines(found, voice, call.out.width)) or [voice.say("stats.nothing")])
