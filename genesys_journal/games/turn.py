"""One line being decided: the state that it reads, the dice that it may roll, and the events that it emits.

The turn works on a fork of the state, which follows each event as it is emitted. So the second half of a
line sees the first, and a refusal leaves nothing behind.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Generic, Literal, TypeVar

from genesys_journal.core import Handle, Keyword, Name, Part, Version, is_secret, limits, nearest, simple
from genesys_journal.core.dice import FUDGE, Dice, Pool, Throw
from genesys_journal.core.errors import AmbiguousName, Refused, SoftRefusal, Span, UnknownName
from genesys_journal.core.events import Event
from genesys_journal.core.messages import ENGLISH, Message
from genesys_journal.core.names import N, exactly, matching, matching_either
from genesys_journal.core.state import Owner, Player, State, Thread
from genesys_journal.notation import DICE, ON, ROLLED, DiceClause, EntryClause, Ref, quote

S = TypeVar("S", bound=State, covariant=True)
Typist = Literal["mesa", "player"]


class Past:
    """The entries before the one being decided. This base has none, as for a line that is only supposed."""

    def has(self, number: str) -> bool:
        return False

    def standing(self, number: str) -> Version | None:
        """What the entry now says, unless it is struck or is a correction."""
        return None

    def events_of(self, number: str) -> Sequence[Event]:
        version = self.standing(number)
        return version.events if version else ()

    def recalling(self, number: str) -> list[Version]:
        """What stands of the entries that have ever come back to this one."""
        return []

    def backwards(self) -> Iterator[str]:
        """Their numbers, from the one that happened last. A late line's is out of their order."""
        return iter(())


@dataclass
class Context:
    """Everything that a decision may draw on besides the state."""

    number: str
    past: Past
    dice: Dice
    earlier_throws: list[Throw] = field(default_factory=list)
    """The dice of the entry that is being amended."""
    earlier_events: Sequence[Event] = ()
    """The events that hold those dice, for a verb that must tell whose they are."""
    later_names: Mapping[str, str] = field(default_factory=dict)
    """What things are called today, when the line is put in the past."""
    typist: Typist | None = None
    """None for a stored line that is decided again, which skips the checks for typing slips."""


class Turn(Generic[S]):
    def __init__(self, state: S, context: Context) -> None:
        self.state = state.fork()
        self.state.entry = self.number = context.number
        self.context = replace(context, earlier_throws=list(context.earlier_throws))
        self.secret = is_secret(self.number)
        self.means_secrets = self.secret
        """If a secret thing and a public one share a name: whether the name means the secret one."""
        self.ruling = False
        self.typed_in = ENGLISH
        self.overridden: list[str] = []
        self.events: list[Event] = []
        self.notices: list[Message] = []
        self.found: list[Handle | Part | Thread] = []
        """What the line's names turned out to mean."""
        self.edits: dict[Span, str] = {}
        """What turns the line into its canonical form."""
        self._ids = 0

    def emit(self, event: Event) -> None:
        if self.secret and not event.keeps_secret():
            raise Refused("refusal.secret_changes_public", what=event.sentence())
        if len(self.events) == limits.EVENTS:
            raise Refused("notation.too_many_events", limit=limits.EVENTS)
        event.apply(self.state)
        self.events.append(event)

    def new_id(self) -> str:
        self._ids += 1
        return f"{self.number}.{self._ids}"

    def soft(self, key: str, span: Span | None = None, /, **params: object) -> None:
        """Refuses, unless the line is a ruling."""
        if not self.ruling:
            refusal = SoftRefusal(key, span, **params)
            refusal.hint = Message("refusal.ruling_overrides")
            raise refusal
        scope, *_, name = key.split(".")
        self.overridden.append(f"{'core' if scope == 'refusal' else scope}.{name}")

    def notice(self, key: str, /, **params: object) -> None:
        self.notices.append(Message(key, **params))

    def pin(self, at: Span, *words: Keyword | str) -> None:
        """Adds to the canonical line what was left to chance or to "the latest"."""
        language = self.state.contract.get("language", self.typed_in)
        spelt = (word if isinstance(word, str) else word.in_language(language) for word in words)
        place = Span(at.end, at.end)
        self.edits[place] = " ".join((self.edits.get(place, ""), *spelt))

    def pin_entry(self, clause: EntryClause, entry: str) -> None:
        """Says which entry was "the latest", if the line named none."""
        if clause.number is None:
            self.pin(clause.span, ON, entry)

    def check_named_once(self, thing: object, span: Span, *named_before: object) -> None:
        if thing in named_before:
            raise Refused("refusal.named_twice", span, name=thing)

    def find(self, name: Name, things: Iterable[N], kind: Message) -> N:
        things = list(things)
        found = matching(name.text, things, secret=self.means_secrets)
        if not found:
            later, typed = self.context.later_names, simple(name.text)
            found = [it for it in things if it.id in later and simple(later[it.id]).startswith(typed)]
        if len(found) > 1:
            self.found += [it.handle for it in found if isinstance(it, Owner)]
            self.found += [it for it in found if isinstance(it, Thread)]
            names = [thing.name for thing in found]
            raise AmbiguousName("refusal.ambiguous", name.span, typed=name.text, names=_some(names))
        if not found:
            raise UnknownName(unknown_name(name.text, kind, [thing.name for thing in things]), name.span)
        self.edits[name.span] = quote(found[0].name)
        if is_secret(found[0].id) != self.means_secrets:
            twins = (thing for thing in things if is_secret(thing.id) == self.means_secrets)
            self._keep_as_typed_if_taken(name, found[0].name, twins)
        return found[0]

    def player(self, name: Name) -> Handle:
        return self.find(name, self.state.players.values(), Message("notation.kind.player")).handle

    def owner(self, name: Name) -> Owner:
        owners = self.state.owners.named_like(name.text)
        # The whole cast is needed only to guess what was meant, or to look for a twin.
        if not (found := matching(name.text, owners)) or is_secret(found[0].id) or self.means_secrets:
            owners = self.state.owners.values()
        owner = self.find(name, owners, Message("notation.kind.owner"))
        self.found.append(owner.handle)
        return owner

    def character(self, name: Name) -> Owner:
        owner = self.owner(name)
        if not owner.is_character:
            raise Refused("refusal.not_a_character", name.span, owner=owner.handle)
        return owner

    def owner_or_player(self, name: Name) -> Handle:
        owners, players = self.state.owners.named_like(name.text), self.state.players.values()
        if any(isinstance(it, Player) for it in matching_either(name.text, owners, players)):
            player = self.player(name)
            self._keep_as_typed_if_taken(name, player.name, self.state.owners.named_like(player.name))
            return player
        return self.owner(name).handle

    def part_among(self, owner: Owner, name: Name, things: Iterable[N], kind: str) -> tuple[Part, N]:
        thing = self.find(name, things, Message(kind, owner=owner.handle))
        self.found.append(part := self.state.part(owner, thing))
        return part, thing

    def any_part(self, ref: Ref) -> Part:
        """Anything on a sheet. A whole name wins, and otherwise the first set of names that has a match."""
        owner = self.owner(ref.owner)
        sets, typed = self.state.parts(owner), ref.name.text
        likely = [things for things in sets if exactly(typed, things)]
        likely += [things for things in sets if matching(typed, things)]
        things = likely[0] if likely else [thing for things in sets for thing in things]
        part = self.part_among(owner, ref.name, things, "notation.kind.part")[0]
        for earlier in takewhile(lambda other: other is not things, sets):
            self._keep_as_typed_if_taken(ref.name, part.name, earlier)
        return part

    def past_entry(self, clause: EntryClause) -> str:
        number = clause.number or ""
        if not self.context.past.has(number) or (is_secret(number) and not self.secret):
            raise Refused("refusal.no_such_entry", clause.span, entry=number)
        return number

    def is_mine(self, id_or_number: str) -> bool:
        """Whether it is of this line's series: "the latest" is secret in a secret line, else public."""
        return is_secret(id_or_number) == self.secret

    def four_fudge(self, clause: DiceClause, *, needed: bool = True) -> Throw | None:
        """The line's own dice, else those of the entry that it amends, else a fresh roll if one is needed."""
        earlier = self.earlier_throw(FUDGE)
        if clause.throw:
            return clause.throw
        throw = earlier if earlier and len(earlier.faces) in (0, 4) and abs(earlier.total) <= 4 else None
        if throw is None and needed:
            throw = Pool(4, FUDGE).roll(self.context.dice)
        if throw:
            self.pin(clause.span, DICE if throw.physical else ROLLED, throw.notation)
        return throw

    def earlier_throw(self, sides: int) -> Throw | None:
        throws = self.context.earlier_throws
        return throws.pop(0) if throws and throws[0].sides == sides else None

    def _keep_as_typed_if_taken(self, name: Name, full_name: str, preferred: Iterable[N]) -> None:
        """A canonical line must not use a full name that would find something else first."""
        if exactly(full_name, preferred):
            self.edits[name.span] = quote(name.text)


def unknown_name(typed: str, kind: Message, names: list[str]) -> Message:
    guess = nearest(typed, names)
    key = "unknown_near" if guess else "unknown" if names else "unknown_none"
    return Message(f"refusal.{key}", typed=typed, kind=kind, guess=guess, names=_some(names))


def _some(names: list[str]) -> list[str]:
    return names if len(names) <= 12 else [*names[:11], "…"]
