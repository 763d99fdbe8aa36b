"""The table at a glance."""

from collections.abc import Iterable, Iterator

from genesys_journal import Handle, Voice
from genesys_journal.core import Json, is_secret
from genesys_journal_cli.terminal.layout import column_width, padded
from genesys_journal_projections.changes import Balance
from genesys_journal_projections.common import Line, Styled, entry_marks, gutter, session_title
from genesys_journal_projections.status import Status

from .sheets import reading_json
from .telling import balances_json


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
        "accounts": list(_accounts(status, voice)),
        "standings": list(_standings(status, voice)),
        "turn_order": [Line(voice.text(it), lead=f"{n:>4}. ") for n, it in enumerate(status.turn_order, 1)],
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
    session, held = status.session, (balance for seat in status.seats for balance in seat.balances)
    return {
        "campaign": status.title,
        "game": status.game,
        "entries": status.entries,
        "sessions": status.sessions,
        "session": session
        and {"number": session.number, "title": session.title, "date": session.date and str(session.date)},
        "scene": status.scene,
        **balances_json((*held, *status.character_balances), currencies, voice),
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
        "out_of_play": status.out_of_play,
        **({"order": [voice.text(place) for place in status.turn_order]} if status.turn_order else {}),
        "awaiting": [voice.text(waiting) for waiting in status.awaiting],
        "disputes": [{"entry": d.entry, "player": voice.text(d.player)} for d in status.disputes],
        "threads": [{"entry": thread.id, "text": thread.name} for thread in status.threads],
    }


def _seats(status: Status, voice: Voice) -> Iterator[Line]:
    width = column_width((voice.text(seat.player) for seat in status.seats), most=24)
    for seat in status.seats:
        held = _held(seat.balances, voice)
        absent = " " + voice.say("sheet.status.absent", stand_in=seat.stand_in) if seat.is_absent else ""
        yield Line(
            Styled(held, "bold"),
            "  " * bool(held) + voice.text(seat.characters, ","),
            Styled(absent, "dim"),
            lead=f"  {padded(voice.text(seat.player), width)}  ",
        )


def _accounts(status: Status, voice: Voice) -> Iterator[Line]:
    accounts: dict[Handle, list[Balance]] = {}
    for balance in status.character_balances:
        accounts.setdefault(balance.holder, []).append(balance)
    width = column_width(map(voice.text, accounts), most=24)
    for holder, held in accounts.items():
        secret = " " + voice.say("replay.secret") if is_secret(holder.id) else ""
        lead = f"  {padded(voice.text(holder), width)}  "
        yield Line(Styled(_held(held, voice), "bold"), Styled(secret, "notice"), lead=lead)


def _held(balances: Iterable[Balance], voice: Voice) -> str:
    return " ".join(f"{balance.amount:>2} {voice.unit(balance.currency)}" for balance in balances)


def _standings(status: Status, voice: Voice) -> Iterator[Line]:
    width = column_width((voice.text(standing.owner) for standing in status.standings), most=24)
    for standing in status.standings:
        said = [f"{voice.text(r.part)} {voice.text(r.value)}".strip() for r in standing.readings]
        secret = " " + voice.say("replay.secret") if is_secret(standing.owner.id) else ""
        lead = f"  {padded(voice.text(standing.owner), width)}  "
        yield Line(" · ".join(said), Styled(secret, "notice"), lead=lead)
    if status.out_of_play:
        yield Line(Styled(voice.say("sheet.status.out_of_play", count=status.out_of_play), "dim"), lead="  ")
