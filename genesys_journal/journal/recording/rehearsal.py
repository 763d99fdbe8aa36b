"""Deciding without the append: what a line would come to."""

from collections.abc import Sequence
from dataclasses import replace

from genesys_journal.core import Dice, Event, Frozen, State, View
from genesys_journal.games import Context
from genesys_journal.notation.files import SourceLine
from ..timeline import EntriesBefore, Moment, Spot, Timeline
from .deciding import decide
from .grammar import parse
from .handler import Receipt, Sender, even_dice, handle, receipt_for


class Rehearsal(Frozen):
    """It reads the notation alone, and never loosely."""

    _timeline: Timeline
    _sender: Sender
    _spot: Spot
    """Where its lines are decided."""

    def moment(self, view: View) -> Moment:
        return Moment(self._timeline, view, self._spot.preceding)

    def state(self, view: View) -> State:
        return self._timeline.state_before(view, self._spot)

    def before(self, entry: str) -> "Rehearsal":
        """For a line that would stand in this entry's place."""
        return replace(self, _spot=self._timeline.index.spot(self._position_of(entry)))

    def following(self, entry: str) -> "Rehearsal":
        """For a late line."""
        return replace(self, _spot=self._timeline.index.spot_after(self._position_of(entry)))

    def by(self, author: str) -> "Rehearsal":
        return replace(self, _sender=replace(self._sender, author=author))

    def now(self) -> "Rehearsal":
        return replace(self, _spot=self._timeline.end)

    def canonical(self, entry: str) -> str:
        """What an entry now says. It is empty for one that is struck, and for a correction."""
        version = self._timeline.standing_at(self._position_of(entry))
        return version.canonical_for_the_mesa if version else ""

    def events(self, line: str, dice: Dice = even_dice) -> tuple[Event, ...]:
        """Quick, for a line that is no correction and no `expect`. It raises the line's refusal."""
        parsed = parse(line, self.state("players"))
        past = EntriesBefore(self._timeline, self._spot)
        context = Context(self._timeline.index.next_number(secret=parsed.secret), past, dice)
        return decide(parsed, self.state, context).version.events

    def receipts(self, lines: Sequence[str], dice: Dice = even_dice) -> list[Receipt]:
        """Exactly what recording these lines now would answer."""
        return handle_all(lines, self._timeline.draft(), replace(self._sender, dice=dice))

    def after(self, lines: Sequence[str]) -> Moment:
        draft = self._timeline.draft()
        handle_all(lines, draft, replace(self._sender, dice=even_dice))
        return Moment.of(draft, "mesa" if self._sender.typist == "mesa" else "players")

    def _position_of(self, entry: str) -> int:
        return Moment.of(self._timeline, "mesa").as_recorded().place_of(entry)


def handle_all(lines: Sequence[str], timeline: Timeline, sender: Sender) -> list[Receipt]:
    """Only the last entry gets the sender's key, so that a retry is answered with that one."""
    receipts = []
    for count, line in enumerate(lines, 1):
        keyed = sender if count == len(lines) else replace(sender, key=None)
        if handled := handle(SourceLine(line), timeline, keyed):
            receipts.append(receipt_for(timeline, *handled, sender))
    return receipts
