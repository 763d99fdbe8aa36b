"""A strict line while it is being written from a loose one, and which words it may take next."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple

from genesys_journal.core import Handle, LineError, Owner, Player, T
from genesys_journal.games import Suggestions, game_of
from genesys_journal.notation import Slot
from ..grammar import ParsedLine, parse
from .search import Probe, Search
from .sentence import Found, Sentence

# What each liberty costs. The cheapest reading is the plainest, and any other within RIVAL is asked about.
LEFT_OUT, OUT_OF_ORDER, BEGUN, GAP, SWALLOWED, UNKNOWN = 0.5, 1.0, 1.0, 1.5, 2.0, 3.5
ALIKE, RIVAL = 0.6, 1.6

MOST_GAPS = 2
_STAND_INS = {"number": "1", "entry": "1", "shift": "+1"}
IMPLIED = -1
"""The place of a keyword that was left out."""


class Gap(NamedTuple):
    """Something that the line lacks. A stand-in holds its place, from `start` up to `end`."""

    slot: Slot
    start: int
    end: int
    lead: str
    """What goes before it there, such as `vs`."""
    choices: tuple[str, ...]


class Draft(NamedTuple):
    search: Search
    text: str
    used: frozenset[int]
    """Which of the loose line's words it has taken."""
    last: int
    """Just after the latest of them."""
    cost: float = 0
    named: tuple[str, ...] = ()
    """What it names. Readings that name the same things are one, arranged in better or worse ways."""
    coined: tuple[str, ...] = ()
    """The new names among them."""
    first_owner: Owner | None = None
    subject: int | None = None
    """Where the subject is, until it is taken as the first name."""
    doer: Handle | None = None
    """A subject that is no name in the strict line, and must be the one who acts."""
    about: Handle | None = None
    """The Ana of “contests Ana's Event”, whom the strict line leaves out. It must be her Event."""
    keeper: Owner | Player | None = None
    """The Ana of “Ana plays Mara”, until the strict line comes to its `of`."""
    suffix: str = ""
    bound: int | None = None
    """After a keyword that takes a value: the place of that keyword."""
    gaps: tuple[Gap, ...] = ()
    remark: str = ""
    is_doubtful: bool = False
    """It may be offered, but never taken unasked."""
    lacks_a_shift: bool = False
    owes_a_shift: bool = False
    """A word such as “using” means an evocation only if a shift follows."""
    takes_the_remark: bool = False
    """The words after the dashes are its phrase."""
    ends_in_a_new_name: bool = False

    @property
    def is_sure(self) -> bool:
        return not (self.gaps or self.is_doubtful)

    @property
    def sentence(self) -> Sentence:
        return self.search.sentence

    @property
    def words(self) -> list[str]:
        return self.search.sentence.words

    @property
    def probe(self) -> Probe:
        return self.search.probe(self.text)

    @property
    def left(self) -> list[int]:
        """The words that matter and are not yet taken."""
        return [at for at in range(len(self.words)) if not self._is_spent(at)]

    @property
    def place(self) -> Suggestions[Any]:
        search, probe = self.search, self.probe
        said = search.command.verb, probe.last_keyword, tuple(it.text for it in probe.names), self.first_owner
        return game_of(search.state).suggestions(search.state, search.language, *said, sees_secrets=True)

    @property
    def obvious_owners(self) -> list[Owner]:
        return [self.search.state.owners[key] for key in self.place.obvious_owners()]

    @property
    def written(self) -> str:
        after_dashes = "" if self.takes_the_remark else self.sentence.remark
        remark = ": ".join(filter(None, (self.remark, after_dashes)))
        return self.text + self.suffix + (f" -- {remark}" if remark and self.probe.text_start is None else "")

    def filled(self, first: str | None) -> str:
        """With the first gap filled, and the others left out, to be asked about in their turn."""
        line = self.written
        for gap in reversed(self.gaps):
            filling = gap.lead + first if first and (gap is self.gaps[0] or first == "…") else ""
            line = line[: gap.start] + filling + line[gap.end :]
        return line.replace("… …", "…")

    def finished(self) -> ParsedLine | None:
        """The line, if every word that matters is used."""
        if self.subject is None and not (self.keeper or self.owes_a_shift or self.left):
            with suppress(LineError):
                return parse(self.written, self.search.state)
        return None

    def is_next(self, after: int, start: int) -> bool:
        return after <= start and all(map(self._is_spent, range(after, start)))

    def _is_spent(self, at: int) -> bool:
        return at in self.used or at in self.search.idle

    def reach(self, start: int) -> float | None:
        """What it costs to take the words at `start` now, if they may be taken."""
        search, sentence = self.search, self.sentence
        if self.bound not in (None, IMPLIED):
            return 0 if self.is_next(self.last, start) else None
        if self.bound == IMPLIED:  # Its keyword was left out, so it has no other, and follows the verb.
            before = next((at for at in range(start - 1, -1, -1) if at not in sentence.articles), None)
            if start < search.verb.end or (before in search.markers and before not in self.used):
                return None
        skipped = [at for at in self.left if at < start]
        if "," in self.probe.wanted and any(sentence.names_at(at) for at in skipped if at >= self.last):
            return None  # It belongs to a later name of the list.
        return None if skipped and ":" in self.words[skipped[0] : start] else OUT_OF_ORDER * bool(skipped)

    def takes_as_a_value(self, word: str) -> bool:
        """Most words are none, so the grammar is asked once for all the places that want the same."""
        known, key = self.search.values_taken, (word, *self.probe.wanted)
        if key not in known:
            known[key] = self.adding(f" {word}").probe.adds_a_value_to(self.probe)
        return known[key]

    def free(self, found: Iterable[Found[T]]) -> list[Found[T]]:
        return [it for it in found if self.used.isdisjoint(it.places)]

    def next_from(self, start: int) -> int:
        """The first word that it has not taken, which may lie past the end."""
        return next(at for at in count(start) if at not in self.used)

    def adding(self, written: str, cost: float = 0) -> "Draft":
        return self._replace(text=self.text + written, cost=self.cost + cost)

    def using(self, places: Iterable[int]) -> "Draft":
        return self._replace(used=self.used.union(places))

    def taking(self, start: int, end: int, written: str, cost: float = 0) -> "Draft":
        taken = self.adding(written, cost).using(range(start, end))
        return taken._replace(last=end, bound=None, ends_in_a_new_name=False)

    def naming(self, key: str) -> "Draft":
        return self._replace(named=(*self.named, key))

    def naming_an_owner(self, owner: Owner) -> "Draft":
        return self.naming(owner.id)._replace(first_owner=self.first_owner or owner)

    def doubted_if(self, is_so: bool) -> "Draft":
        return self._replace(is_doubtful=True) if is_so else self

    def lacking(self, slot: Slot, lead: str, choices: Sequence[str]) -> Iterator["Draft"]:
        """With one more gap, unless it has too many."""
        if len(self.gaps) < MOST_GAPS:
            stand_in = choices[0] if choices else _STAND_INS.get(slot.kind, '"X"')
            longer = self.adding(lead + stand_in, GAP)
            gap = Gap(slot, len(self.text), len(longer.text), lead, tuple(choices))
            yield longer._replace(gaps=(*self.gaps, gap), bound=None)
