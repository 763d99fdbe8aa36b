"""Reading and writing a d10, and rolling more of them until no combatants are tied."""

from collections import Counter
from dataclasses import replace

from genesys_journal.core import GameWord, Handle, Keyword, Malformed, Name, Pool, Refused, Throw
from genesys_journal.games import Turn
from genesys_journal.games.common import OwnerEvent
from genesys_journal.notation import DICE, ROLLED, Reader, quote
from .state import CthulhuState

D10 = Pool(1, 10)
MOST_TIEBREAKS = 20
TIEBREAK = GameWord("tiebreak", "desempate")


class TiebreakRolled(OwnerEvent):
    topic = "cthulhu.tiebreak_rolled.v1"
    throw: Throw

    def apply(self, state: CthulhuState) -> None:
        old = state.combatants[self.owner.id]
        state.combatants[self.owner.id] = replace(old, tiebreaks=(*old.tiebreaks, self.throw))


def read_d10(line: Reader, keyword: Keyword | None) -> Throw:
    span = line.peek().span
    face = line.accept_number("cthulhu.face")
    if face is None:
        line.fail()
    if not D10.has_face(face):
        raise Malformed("cthulhu.notation.face", span)
    return Throw(D10.sides, (face,), face, physical=keyword is not ROLLED)


def as_clause(throw: Throw, state: CthulhuState) -> str:
    keyword = DICE if throw.physical else ROLLED
    return f"{keyword.in_language(state.contract.get('language'))} {throw.total}"


class Tiebreaks:
    """`tiebreak NAME FACE, …`, where a name comes once for each die that it threw."""

    def __init__(self, line: Reader) -> None:
        def item() -> tuple[Name, Throw]:
            return line.owner(), read_d10(line, line.accept(DICE, ROLLED))

        self.typed = line.listed(item) if line.accept(TIEBREAK) else []
        self.end = line.here

    def settle(self, turn: Turn[CthulhuState]) -> None:
        given = [(turn.owner(name).handle, throw) for name, throw in self.typed]
        earlier = [(e.owner, e.throw) for e in turn.context.earlier_events if isinstance(e, TiebreakRolled)]
        pins = []
        while owners := _still_tied(turn.state):
            for owner in owners:
                kept = _take(earlier, owner)
                if (throw := _take(given, owner)) is None:
                    throw = kept or D10.roll(turn.context.dice)
                    pins.append(f"{quote(owner.name)} {as_clause(throw, turn.state)}")
                turn.emit(TiebreakRolled(owner=owner, throw=throw))
        if pins and self.typed:
            turn.edits[self.end] = f", {', '.join(pins)}"
        elif pins:
            turn.pin(self.end, TIEBREAK, ", ".join(pins))
        if given:
            turn.notice("cthulhu.notice.needless_tiebreak", owners=list(dict.fromkeys(o for o, _ in given)))


def _take(throws: list[tuple[Handle, Throw]], owner: Handle) -> Throw | None:
    index = next((index for index, (whose, _) in enumerate(throws) if whose == owner), None)
    return None if index is None else throws.pop(index)[1]


def _still_tied(state: CthulhuState) -> list[Handle]:
    """Those whose dice so far do not tell them from a rival. Dice that already broke a tie stand."""
    rolled = [c for c in state.combatants.values() if c.throw]
    paths = {c.owner.id: (c.rank, tuple(throw.total for throw in c.tiebreaks)) for c in rolled}
    starts = Counter((rank, faces[:n]) for rank, faces in paths.values() for n in range(len(faces) + 1))
    tied = [key for key, path in paths.items() if starts[path] > 1]
    if any(len(paths[key][1]) == MOST_TIEBREAKS for key in tied):
        raise Refused("cthulhu.refusal.endless_tie", most=MOST_TIEBREAKS)
    return [state.owners[key].handle for key in tied]
