"""The corrected story, one exchange at a time: an attack with its answer, a creation with its contest."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import Literal

from genesys_journal import Handle, JournalError, Moment, Part, Session, State, Step, Voice
from genesys_journal.core import Frozen, is_secret, simple
from genesys_journal.games import game_of
from genesys_journal.games.common.cast import OwnerEntered
from genesys_journal.games.common.chat import ImportedSessionStarted
from genesys_journal.games.common.story import SceneStarted, SessionEnded, SessionStarted
from .common import Role, Styled, abridged, entry_marks, view_of
from .history import History
from .search import entries_with
from .telling import ToldEntry, sentences, tell, tell_as_recorded

ExchangeKind = Literal["session", "scene", "end", "sheets", "action", "plain"]

_LANDMARKS: dict[type, ExchangeKind] = {
    SessionStarted: "session",
    ImportedSessionStarted: "session",
    SceneStarted: "scene",
    SessionEnded: "end",
}
_KIND_BY_ROLE: dict[Role, ExchangeKind] = {"sheet": "sheets", "plain": "plain"}

PAGE = 50
"""A page holds the exchanges that start among this many entries."""
PAGES_KEPT = 8
STRETCH = 500
"""How many entries a search reads at a time."""


class Exchange(Frozen):
    """Entries that are told together."""

    kind: ExchangeKind
    session: Session | None
    scene: str | None
    entries: tuple[ToldEntry, ...]
    entered: tuple[OwnerEntered, ...]
    written_on: tuple[Handle, ...]
    """The owners, other than those that entered, whose sheets it names something on."""
    after: State
    """For whatever stands beside the story: balances, sheets, what awaits an answer."""
    steps: tuple[Step, ...]
    """One for each of its entries, for the states between them. As recorded, they are `Step.as_seen`."""


def replay_of(moment: Moment, session: int | None = None, *, as_recorded: bool = False) -> Iterator[Exchange]:
    """As recorded, it also holds what was struck and each correction, in the places where they were made."""
    return exchanges_of(moment.as_recorded(as_recorded).steps(session), as_recorded)


def exchanges_of(steps: Iterable[Step], as_recorded: bool) -> Iterator[Exchange]:
    return (_exchange(kind, group, as_recorded) for kind, group in _grouped(steps, as_recorded))


def _exchange(kind: ExchangeKind, steps: list[Step], as_recorded: bool) -> Exchange:
    first, shown = steps[0], [step.as_seen() for step in steps] if as_recorded else steps
    events = [event for step in steps for event in step.events]
    owners = dict.fromkeys(part.owner for event in events for part in event.mentions(Part))
    return Exchange(
        kind,
        first.during,
        first.after.scene,
        tuple(map(tell_as_recorded, steps, shown) if as_recorded else map(tell, steps)),
        tuple(event for event in events if isinstance(event, OwnerEntered)),
        tuple(owner for owner in owners if owner.id in first.before.owners),
        shown[-1].after,
        tuple(shown),
    )


def _is_told(step: Step, as_recorded: bool) -> bool:
    return not step.is_withdrawn if as_recorded else not (step.is_struck or step.is_correction)


def landmark(step: Step) -> ExchangeKind | None:
    return _LANDMARKS.get(type(step.events[0])) if step.events else None


def _from_exchange_start(steps: Iterable[Step], as_recorded: bool) -> Iterator[Step]:
    """Skips to the first step that starts an exchange whatever came before these."""
    steps, previous = iter(steps), None
    for step, role in _with_roles(steps, as_recorded):
        turns = previous and (role == "sheet") != (previous == "sheet")
        if "plain" in (role, previous) or turns or (role == "opens" and previous in ("opens", "answers")):
            yield step
            yield from steps
        previous = role


def _grouped(steps: Iterable[Step], as_recorded: bool) -> Iterator[tuple[ExchangeKind, list[Step]]]:
    kind: ExchangeKind = "plain"
    group: list[Step] = []
    only_prepared = False
    for step, role in _with_roles(steps, as_recorded):
        if role == "sheet":
            joins = kind == "sheets" and is_secret(step.number) == is_secret(group[0].number)
        elif role == "plain" or kind != "action":
            joins = False
        else:
            joins = only_prepared or role == "answers" or (role == "prepares" and _is_unanswered(group))
        only_prepared = role == "prepares" and (only_prepared or not joins)
        if not joins:
            if group:
                yield kind, group
            kind = landmark(step) or _KIND_BY_ROLE.get(role, "action")
            group = []
        group.append(step)
    if group:
        yield kind, group


def _with_roles(steps: Iterable[Step], as_recorded: bool) -> Iterator[tuple[Step, Role]]:
    for step in steps:
        if _is_told(step, as_recorded):
            is_plain = step.is_struck or step.is_correction or landmark(step)
            role = "plain" if is_plain else view_of(step.after).role(step)
            # Declarations are summed up in one line, which would hide a mistake among them.
            yield step, "plain" if role == "sheet" and as_recorded and step.superseded else role


def _is_unanswered(group: list[Step]) -> bool:
    """Whether these steps have left something waiting, such as an attack for its defence."""
    before, after = group[0].before, group[-1].after
    return len(game_of(after).awaiting(after)) > len(game_of(before).awaiting(before))


def summary_of(exchange: Exchange, voice: Voice) -> list[Styled]:
    """The one line that sums up a run of declarations."""
    first, last = exchange.entries[0].number, exchange.entries[-1].number
    entered = [voice.text(event.owner) for event in exchange.entered]
    others, parts = exchange.written_on, []
    if len(entered) == 1:
        parts.append(voice.text(exchange.entered[0].sentence()))
    elif entered:
        parts.append(voice.say("replay.enter", names=abridged(entered, voice)))
    if others:
        parts.append(voice.say("replay.sheet" if len(others) == 1 else "replay.sheets", names=others))
    span = "" if first == last else " " + voice.say("replay.entries", first=first, last=last)
    return [Styled(". ".join(parts)), Styled(span, "dim"), *entry_marks(first, None, voice)]


class ReplayPages:
    """The replay from any place and in either direction, holding only a few pages of it.

    A place counts the entries that the view sees, from 1.
    """

    def __init__(self, moment: Moment, session: int | None = None, as_recorded: bool = False) -> None:
        self.moment = moment = moment.as_recorded(as_recorded)
        self.session, self.as_recorded = session, as_recorded
        places = range(1, moment.length + 1) if session is None else moment.places_in(session)
        self.first, self.last = (places[0], places[-1]) if places else (1, 0)
        self._page = lru_cache(PAGES_KEPT)(self._read_page)

    def place_of(self, entry: str) -> int:
        place = self.moment.place_of(entry)
        if self.session not in (None, next(self.moment.steps_after(place - 1)).session):
            raise JournalError("replay.outside", entry=entry, session=self.session)
        return place

    def after(self, place: int) -> Iterator[Exchange]:
        """The exchanges that start after a place."""
        for page in range(max(place, self.first) // PAGE, self.last // PAGE + 1):
            yield from (it for it in self._page(page) if it.steps[0].place > place)

    def before(self, place: int) -> Iterator[Exchange]:
        """The exchanges that start before a place, the latest first."""
        for page in range(min(place - 1, self.last) // PAGE, self.first // PAGE - 1, -1):
            yield from (it for it in reversed(self._page(page)) if it.steps[0].place < place)

    def around(self, place: int) -> Iterator[Exchange]:
        """The exchange that holds a place, if any does, and all that follow."""
        holding = (e for e in islice(self.before(place + 1), 1) if e.steps[-1].place >= place)
        return chain(holding, self.after(place))

    def nearest(self, place: int) -> Exchange | None:
        return next(chain(self.around(place), self.before(place)), None)

    def seek(self, wanted: Callable[[Step], bool], places: range) -> Iterator[int | None]:
        """The places in a rising or falling range whose steps are wanted. None is a chance to give up."""
        while places:
            stretch, places = places[:STRETCH], places[STRETCH:]
            steps = zip(sorted(stretch), self.moment.steps_after(min(stretch) - 1), strict=False)
            found = (place for place, step in steps if self._shows(step) and wanted(step))
            yield from found if stretch.step > 0 else reversed(list(found))
            yield None

    def seek_words(self, words: list[str], voice: Voice, ranges: list[range]) -> Iterator[int | None]:
        """As `seek`, for simplified words. Past the first stretch, the stored history says where to look."""

        def matches(step: Step) -> bool:
            said = [step.line, *sentences(step.events)]
            for old in step.superseded if self.as_recorded else ():
                said += [old.line, *sentences(old.events)]
            text = simple(voice.text(said, " "))
            return all(word in text for word in words)

        if self.as_recorded or self.last - self.first < 2 * STRETCH:
            yield from chain.from_iterable(self.seek(matches, places) for places in ranges)
            return
        yield from self.seek(matches, ranges[0][:STRETCH])
        history, likely = History(self.moment, voice.language), set[int]()
        for count, entry in enumerate(entries_with(self.moment, words, voice.language), 1):
            text = history.words(entry)
            if all(word in text for word in words):
                likely.add(self.moment.place_of(entry.number))
            if count % STRETCH == 0:
                yield None
        for place in filter(likely.__contains__, chain(*ranges)):
            yield from self.seek(matches, range(place, place + 1))

    def _shows(self, step: Step) -> bool:
        return _is_told(step, self.as_recorded) and self.session in (None, step.session)

    def _read_page(self, page: int) -> list[Exchange]:
        low, high = max(page * PAGE, self.first), min((page + 1) * PAGE - 1, self.last)
        if any(low in gone and high in gone for gone in self.moment.withdrawn_places()):
            return []
        found = []
        for kind, steps in _grouped(self._steps_covering(low), self.as_recorded) if low <= high else ():
            if steps[0].place > high:
                break
            if steps[0].place >= low and self._shows(steps[0]):
                found.append(_exchange(kind, steps, self.as_recorded))
        return found

    def _steps_covering(self, place: int) -> Iterator[Step]:
        """From the start of some exchange, no later than a place. It looks ever further back for one."""
        margin = 8
        while place - margin >= self.first:
            steps = _from_exchange_start(self.moment.steps_after(place - margin), self.as_recorded)
            if (start := next(steps, None)) and start.place <= place:
                return chain([start], steps)
            margin *= 4
        return self.moment.steps_after(self.first - 1)
