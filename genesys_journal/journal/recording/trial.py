"""Trying a correction out: the later entries are decided again, to see which of them depend on it."""

from collections.abc import Iterator

from genesys_journal.core import Dice, Entry, Frozen, LineError, State, Version, View, evolve, is_secret
from genesys_journal.games import Context
from genesys_journal.games.common import posted
from ..timeline import EntriesBefore, EntryReplaced, Reason, Spot, Timeline
from .deciding import decide_again

Outcome = Version | LineError
NewVersions = dict[int, Version | None]
"""By position. None strikes the entry."""


class Dependent(Frozen):
    """A later entry that the correction would change or make impossible."""

    number: str
    was: Version
    becomes: Outcome


class Trial:
    """Walks from the first corrected entry to the present, with the correction and without it.

    A later entry is compared with what today's rules make of it without the correction, and not only with
    the record. Otherwise every rule that was ever fixed would make old entries look dependent.
    """

    def __init__(self, timeline: Timeline, dice: Dice, view: View = "mesa", until: int | None = None) -> None:
        """The players' leaves out the secret entries and their state. `until` is the last position."""
        self.view, self._until = view, until
        self.present = timeline
        self.timeline = timeline
        """For a late line, a draft that has room for it."""
        self.dice = self._later_dice = dice
        self.replacements: list[EntryReplaced] = []
        self._supposed: dict[str, Version | None] = {}

    def replace(self, number: str, version: Version | None, reason: Reason) -> None:
        self._supposed[number] = version
        self.replacements.append(EntryReplaced(entry=number, version=version, reason=reason))

    def state_before(self, view: View, spot: Spot) -> State:
        """Without the correction."""
        return self.timeline.state_before("players" if self.view == "players" else view, spot)

    def walk(self, named: NewVersions, *, afresh: bool = False) -> Iterator[Dependent]:
        """Yields each dependent entry. The caller must `replace` it, or stop.

        With `afresh` the `named` versions are old ones coming back into a game that may have changed
        since, so each is decided again, and is yielded if it no longer fits.
        """
        timeline, index = self.timeline, self.timeline.index
        first, last = min(map(index.spot, named)), max(map(index.spot, named))
        # Only a secret entry is decided on the Mesa's state.
        meets_a_secret = self.view == "mesa" and any(at >= first.position for at in index.secrets[-1:])
        views: tuple[View, ...] = ("players", "mesa") if meets_a_secret else ("players",)
        self._states = {view: self.state_before(view, first).fork() for view in views}
        self._supposed, self.replacements = {}, []
        end = timeline.end if self._until is None else Spot(self._until + 1)
        story = timeline.story(first, end, index.length, whole_until=last.position)
        for entry in (it for _, entries in story for it in entries if it.visible_to(self.view)):
            standing = timeline.standing(entry, index.length)
            if entry.position in named:
                version = named[entry.position]
                if afresh and version:
                    outcome = self._decide(entry, version)
                    if isinstance(outcome, LineError) or verdicts(outcome) != verdicts(version):
                        yield Dependent(entry.number, version, outcome)
                    version = None if isinstance(outcome, LineError) else outcome
                self.replace(entry.number, version, "named")
            elif standing and (dependent := self._check(entry, standing)):
                yield dependent
            if version := self._supposed.get(entry.number, standing):
                for view in filter(entry.visible_to, views):
                    self._states[view] = evolve(self._states[view], entry.number, version.events_for(view))

    def _check(self, entry: Entry, standing: Version) -> Dependent | None:
        if posted(standing.events):  # It reads nothing, and there may be years of them.
            return None
        outcome = self._decide(entry, standing)
        if isinstance(outcome, Version):
            is_equal = outcome.events == standing.events  # By their ids: a name may still differ.
            if is_equal and [e.data for e in outcome.events] == [e.data for e in standing.events]:
                return None
            if is_equal or _substance(outcome) == _substance(standing):
                self.replace(entry.number, outcome, "carried")
                return None
        uncorrected = self._decide(entry, standing, corrected=False)
        if _substance(outcome) == _substance(uncorrected):
            return None
        return Dependent(entry.number, standing, outcome)

    def _decide(self, entry: Entry, version: Version, *, corrected: bool = True) -> Outcome:
        spot = self.timeline.index.spot(entry.position)
        past = EntriesBefore(self.timeline, spot, self._supposed if corrected else {})
        view: View = "mesa" if is_secret(entry.number) else "players"
        state = self._states[view] if corrected else self.state_before(view, spot)
        try:
            return decide_again(version, state, Context(entry.number, past, self._later_dice))
        except LineError as error:
            error.state = state
            return error


def verdicts(version: Version) -> list[bool]:
    return [verdict for event in version.events if (verdict := event.verdict()) is not None]


def _substance(outcome: Outcome) -> object:
    return outcome.message.key if isinstance(outcome, LineError) else outcome.substance()
