"""The game at one moment. It holds no history, and each game adds its own fields in a subclass.

Containers are changed in place by `Event.apply`, and what is in them is frozen. So `fork` copies a few
dictionaries and shares the rest, and every line can be tried on a state of its own.
"""

import datetime as dt
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from typing import TYPE_CHECKING, ClassVar, Self

from .frozen import Frozen
from .indexed import IndexedDict
from .messages import Voice
from .names import STEM, Handle, Keyword, Name, Named, Part, is_secret, stems
from .registry import import_game

if TYPE_CHECKING:
    from .events import Event


class Player(Named):
    @property
    def handle(self) -> Handle:
        return Handle(self.id, self.name)


class Owner(Named):
    """A character or an Element: anything that has a sheet."""

    is_character: bool
    keeper: str | None = None
    """The id of a character's player, or of the character that holds an Element. None is the Mesa."""
    concept: str = ""

    @property
    def handle(self) -> Handle:
        return Handle(self.id, self.name)


class Owners(IndexedDict[Owner]):
    def labels(self, key: str, thing: Owner) -> set[str]:
        names = {stem for name in (thing.name, *thing.aliases) for stem in stems(name)}
        return names | {f"kept by {thing.keeper}"} if thing.keeper else names

    def kept_by(self, keeper: str) -> list[Owner]:
        return self.labelled(f"kept by {keeper}")

    def named_like(self, typed: str) -> Collection[Owner]:
        """All that the name may mean, among few others."""
        stem = next(iter(stems(typed)), "")
        return self.labelled(stem) if len(stem) == STEM else self.values()


class Session(Frozen):
    number: int
    title: str
    date: dt.date | None


class Thread(Named):
    """An open question. Its id is the number of the entry that opened it."""


class Dispute(Frozen):
    entry: str
    player: Handle
    about: str | None


@dataclass
class State:
    game_name: ClassVar[str]
    currencies: ClassVar[tuple[str, ...]] = ()
    """What the ledger counts. `grant`, `charge`, `transfer` and `tally` use the first, unless told."""
    currency_words: ClassVar[Mapping[str, Keyword]] = {}
    """How a currency is typed and said. One that is not here is said as it is stored."""
    characters_hold_accounts: ClassVar[bool] = False
    """In place of the players."""

    entry: str = ""
    """The number of the entry being applied, or else of the last one."""
    game_is_fixed: bool = False
    title: str = ""
    contract: dict[str, str] = field(default_factory=dict)
    players: dict[str, Player] = field(default_factory=dict)
    owners: Owners = field(default_factory=Owners)
    renamed: dict[str, str] = field(default_factory=dict)
    called: dict[str, str] = field(default_factory=dict)
    """What the recap is to call an owner, such as “the Keeper”."""
    revealed: dict[str, str] = field(default_factory=dict)
    """The id that each owner who was once secret now has. Only the Mesa's state has any."""
    balances: dict[str, int] = field(default_factory=dict)
    """By `currency/account id`, the Mesa's included."""
    character_accounts: dict[str, Handle] = field(default_factory=dict)
    """Every character that ever paid or was paid. An account stays in the books after its holder has left."""
    sessions: int = 0
    session: Session | None = None
    scene: str | None = None
    absent: dict[str, str | None] = field(default_factory=dict)
    """Each absent player's stand-in."""
    threads: dict[str, Thread] = field(default_factory=dict)
    disputes: tuple[Dispute, ...] = ()
    """Only the open ones, like the threads."""
    speakers: dict[str, str] = field(default_factory=dict)
    """The name that each speaker of an imported log stands for."""
    heard: dict[str, str] = field(default_factory=dict)
    """Every speaker of an imported log, with the entry in which they first spoke."""
    imported_session: Session | None = None
    """The latest that came from a log."""

    def fork(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = values = self.__dict__.copy()
        for name in _containers(type(self)):  # type: ignore[arg-type]
            values[name] = values[name].copy()
        return twin

    def balance(self, account: Handle, currency: str | None = None) -> int:
        currency = currency or next(iter(self.currencies), "")
        return self.balances.get(f"{currency}/{account.id}", 0)

    def account_holders(self) -> list[Handle]:
        """Those who are in the game now, without the Mesa."""
        if not self.characters_hold_accounts:
            return [player.handle for player in self.players.values()]
        present = (key for key in self.character_accounts if key in self.owners)
        return [self.owners[key].handle for key in self.owners.in_order(present)]

    def played(self) -> list[Owner]:
        """The players' characters."""
        return [owner for player in self.players for owner in self.owners.kept_by(player)]

    def seated_holders(self) -> list[Handle]:
        """Those whose balances are always in sight: the players, or else their public characters."""
        if not self.characters_hold_accounts:
            return self.account_holders()
        return [o.handle for o in self.played() if o.id in self.character_accounts and not is_secret(o.id)]

    def player_behind(self, holder: Handle) -> str | None:
        """The id of the player who is the holder, or whose character it is."""
        owner = self.owners.get(holder.id)
        return owner.keeper if owner else holder.id

    def owner_today(self, key: str) -> Owner | None:
        """By an id that it has, or had while it was secret."""
        return self.owners.get(self.revealed.get(key, key))

    def character_of(self, owner: Handle) -> Owner | None:
        """The owner itself if it is a character, else whoever holds it."""
        found = self.owners.get(owner.id)
        return found if found is None or found.is_character else self.owners.get(found.keeper or "")

    def controller(self, owner: Handle) -> Handle | None:
        """The player who pays and earns for an owner now. None is the Mesa."""
        character = self.character_of(owner)
        if character is None or character.keeper is None:
            return None
        return self.players[self.absent.get(character.keeper) or character.keeper].handle

    # A game overrides the rest, to keep its own fields in step with the core's events.

    def owners_unlike(self, other: Self) -> Iterable[str]:
        """The ids of the owners whose sheets may read otherwise in the other state. No others are read."""
        return self.owners

    def parts(self, owner: Owner) -> list[list[Named]]:
        """What is on an owner's sheet, in its separate sets of names."""
        return []

    def part(self, owner: Owner, thing: Named) -> Part:
        return Part(owner.handle, thing.id, thing.name)

    def name_of(self, thing: Handle | Part) -> str:
        twin = self.owners.get(self.revealed.get(thing.id, ""))
        return twin.name if twin else self.renamed.get(thing.id, thing.name)

    def part_name(self, part: Part, voice: Voice) -> str:
        return self.name_of(part)

    def check_changeable(self, part: Part, new_name: Name | None) -> None:
        """Refuses if the part cannot take this name or, without one, be removed."""

    def rename_part(self, part: Part, name: str) -> None:
        self.renamed[part.id] = name

    def remove_part(self, part: Part) -> None: ...

    def remove_owner(self, owner: Handle) -> None:
        del self.owners[owner.id]

    def merge_revealed(self, public: Owner, secret: Owner | None) -> None:
        """In the Mesa's state, moves what is still secret to the public owner that `reveal` made."""

    def set_contract(self, key: str, value: str) -> None:
        self.contract[key] = value

    def end_scene(self) -> None:
        self.scene = None


@cache
def _containers(kind: type) -> list[str]:
    return [name for name, value in vars(kind()).items() if hasattr(value, "copy")]


def evolve(state: State, entry: str, events: "Iterable[Event]") -> State:
    """Folds an entry's events into `state`, in place. The result is another object if the game changed."""
    state.entry = entry
    for event in events:
        event.apply(state)
        if not event.topic.startswith("core."):
            state.game_is_fixed = True
    if (chosen := state.contract.get("game", state.game_name)) != state.game_name:
        kind: type[State] = import_game(chosen).GAME.state
        return kind(**{core.name: getattr(state, core.name) for core in fields(State)})
    return state
