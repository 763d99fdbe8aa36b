"""What a game tells completion. The defaults serve any game; a subclass adds its slots and rankings."""

from collections.abc import Iterable, Mapping
from typing import Generic, NamedTuple, TypeVar

from genesys_journal.core import Frozen, Keyword, Message, Owner, State, is_secret
from genesys_journal.notation import Slot

S = TypeVar("S", bound=State)

# Among the offers that fit what is typed equally well, the lowest rank comes first.
AWAITED, LIKELY, USUAL, UNLIKELY = 0, 10, 20, 40


class Suggestion(NamedTuple):
    text: str
    note: object = ""
    """Anything that a `Voice` can say."""
    rank: int = USUAL
    spellings: tuple[str, ...] = ()
    """Other words that find it."""
    written: str = ""
    """What goes into the line, if not the text as a name, in quotes where it needs them."""


class Suggestions(Frozen, Generic[S]):
    """The place in a line that is being completed."""

    state: S
    language: str
    verb: Keyword | None
    after: Keyword | str | None
    """The keyword or the punctuation mark just before, if there is one."""
    names: tuple[str, ...]
    """The names read so far, as typed."""
    subject: Owner | None
    """The line's first owner."""
    typed: str
    """What there is of the word."""
    sees_secrets: bool

    def sees(self, thing_id: str) -> bool:
        return self.sees_secrets or not is_secret(thing_id)

    def words(self, slot: Slot) -> Iterable[Suggestion]:
        """What may fill a slot of the game's own, such as a level."""
        return ()

    def parts(self, kind: str, owner: Owner) -> Iterable[Suggestion]:
        """What on an owner's sheet may fill a slot of this kind."""
        things = (thing for names in self.state.parts(owner) for thing in names)
        return [Suggestion(thing.name, spellings=thing.aliases) for thing in things if self.sees(thing.id)]

    def owner_ranks(self) -> Mapping[str, int]:
        """By id, for the owners who are more or less likely here than `USUAL`."""
        return {}

    def player_ranks(self) -> Mapping[str, int]:
        return {}

    def verb_ranks(self) -> Mapping[Keyword, int]:
        return {}

    @staticmethod
    def first_roll(character: str) -> Message:
        """A line that lets a newcomer roll for a character who has no sheet yet."""
        return Message("play.guide.roll.line", character=character)
