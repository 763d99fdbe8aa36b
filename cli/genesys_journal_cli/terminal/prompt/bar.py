"""The status bar: where the story is, what each player holds, and what awaits an answer."""

from genesys_journal import State, Voice
from genesys_journal.games import game_of
from genesys_journal_projections.common import GLUE, Line, Styled
from genesys_journal_projections.status import order_line
from .. import cells, cut, rows_for
from ..render.telling import whereabouts

MOST_WAITING = 2


def bar_rows(state: State, voice: Voice, width: int) -> list[Styled]:
    """On a narrow screen the balances get rows of their own: they are never cut."""
    where = whereabouts(state, voice)
    held = "  ".join(_held(state, currency, voice) for currency in state.currencies if state.seated_holders())
    gap = width - cells(where) - cells(held)
    if gap >= 2:
        rows = [where + " " * gap + held]
    else:
        wrapped = ["".join(piece.text for piece in row) for row in rows_for(Line(held), width) if held]
        rows = [cut(where, width), *wrapped]
    pending = (*game_of(state).awaiting(state), *order_line(state))
    waiting = [" ".join(voice.text(message).split()) for message in pending]
    if state.disputes:
        waiting.append(voice.say("play.disputes", count=len(state.disputes)))
    shown = [cut(text, width) for text in waiting[:MOST_WAITING]]
    if len(waiting) > MOST_WAITING:
        more = voice.say("play.more_waiting", count=len(waiting) - MOST_WAITING)
        shown[-1] = cut(shown[-1], width - cells(more)) + more
    return [*(Styled(text, "notice") for text in shown), *(Styled(row.replace(GLUE, " ")) for row in rows)]


def _held(state: State, currency: str, voice: Voice) -> str:
    """An absent player is in brackets."""
    seats = []
    for holder in state.seated_holders():
        seat = f"{holder.name} {state.balance(holder, currency)}".replace(" ", GLUE)
        seats.append(f"({seat})" if state.player_behind(holder) in state.absent else seat)
    return f"{voice.unit(currency)} {' · '.join(seats)}"
