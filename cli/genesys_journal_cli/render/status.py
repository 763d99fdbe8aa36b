"""The table at a glance."""

from __future__ import annotations

from collections.abc import Iterator

from genesys_journal import Voice
from genesys_journal.events import Json
from genesys_journal.names import is_secret
from genesys_journal_cli.lines import Line, Styled, column_width, padded
from genesys_journal_cli.render.replay import session_title
from genesys_journal_cli.render.sheets import reading_json
from genesys_journal_cli.render.telling import balances_json, entry_marks, gutter
from genesys_journal_projections.status import Status


def status_lines(status: Status, voice: Voice) -> Iterator[Line]:
    title = Styled(status.title or voice.say("sheet.status.untitled"), "title")
    yield Line(title, Styled(" · " + voice.say("sheet.status.entries", count=status.entries), "dim"))
    if status.session is None and status.sessions:
        where = voice.say("sheet.status.after_session", number=status.sessions)
    else:
        where = session_title(status.session, voice)
    yield Line(where, voice.say("sheet.status.scene", scene=status.scene))
    if not status.seats:
        yield Line(voice.say("sheet.status.no_players"))
    awaiting = [Line(Styled(voice.text(waiting), "notice"), lead="  ") for waiting in status.awaiting]
    disputes = [
        Line(voice.say("sheet.status.dispute", player=d.player, about=d.about), lead=gutter(d.entry))
        for d in status.disputes
    ]
    threads = [Line(t.name, *entry_marks(t.id, None, voice), lead=gutter(t.id)) for t in status.threads]
    sections = {
        "players": list(_seats(status, voice)),
        "standings": list(_standings(status, voice)),
        "awaiting": awaiting,
        "disputes": disputes,
        "threads": threads,
    }
    for heading, lines in sections.items():
        if lines:
            yield Line()
            yield Line(Styled(voice.say(f"sheet.status.{heading}"), "bold"))
            yield from lines


def status_json(status: Status, currencies: tuple[str, ...], voice: Voice) -> Json:
    session = status.session
    return {
        "campaign": status.title,
        "game": status.game,
        "entries": status.entries,
        "sessions": status.sessions,
        "session": session
        and {"number": session.number, "title": session.title, "date": session.date and str(session.date)},
        "scene": status.scene,
        **balances_json((balance for seat in status.seats for balance in seat.balances), currencies, voice),
        "players": [
            {
                "name": voice.text(seat.player),
                "characters": [voice.text(character) for character in seat.characters],
                "absent": seat.is_absent,
                "stand_in": voice.text(seat.stand_in) or None,
            }
            for seat in status.seats
        ],
        "marks": [
            {"owner": voice.text(standing.owner), **reading_json(reading, voice)}
            for standing in status.standings
            for reading in standing.readings
        ],
        "awaiting": [voice.text(waiting) for waiting in status.awaiting],
        "disputes": [{"entry": d.entry, "player": voice.text(d.player)} for d in status.disputes],
        "threads": [{"entry": thread.id, "text": thread.name} for thread in status.threads],
    }


def _seats(status: Status, voice: Voice) -> Iterator[Line]:
    width = column_width((voice.text(seat.player) for seat in status.seats), most=24)
    for seat in status.seats:
        held = " ".join(f"{balance.amount:>2} {balance.currency.upper()}" for balance in seat.balances)
        absent = " " + voice.say("sheet.status.absent", stand_in=seat.stand_in) if seat.is_absent else ""
        yield Line(
            Styled(held, "bold"),
            "  " + voice.text(seat.characters, ","),
            Styled(absent, "dim"),
            lead=f"  {padded(voice.text(seat.player), width)}  ",
        )


def _standings(status: Status, voice: Voice) -> Iterator[Line]:
    width = column_width((voice.text(standing.owner) for standing in status.standings), most=24)
    for standing in status.standings:
        said = [f"{voice.text(r.part)} {voice.text(r.value)}".strip() for r in standing.readings]
        secret = " " + voice.say("replay.secret") if is_secret(standing.owner.id) else ""
        lead = f"  {padded(voice.text(standing.owner), width)}  "
        yield Line(" · ".join(said), Styled(secret, "notice"), lead=lead)
