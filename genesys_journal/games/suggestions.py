"""What a game tells completion. The defaults serve any game; a subclass adds its slots and rankings."""

from collections.abc import Iterable
from dataclasses import field
from typing import ClassVar, Generic, NamedTuple, TypeVar

from genesys_journal.core import Frozen, Handle, Keyword, Owner, State, is_secret
from genesys_journal.core.registry import import_game
from genesys_journal.notation import Slot, quote
from .offers import Offer, Taps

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

    @property
    def word(self) -> str:
        return self.written or quote(self.text)


class Suggestions(Frozen, Generic[S]):
    """The place in a line that is being completed."""

    answers: ClassVar[tuple[Keyword, ...]] = ()
    """The verbs that answer an attack."""
    first_roll: ClassVar[str] = "play.guide.roll.line"
    """The key of a line that lets a newcomer roll for a character who has no sheet yet."""
    state: S = field(compare=False)
    language: str
    verb: Keyword | None = None
    after: Keyword | str | None = None
    """The keyword or the punctuation mark just before, if there is one."""
    names: tuple[str, ...] = ()
    """The names read so far, as typed."""
    subject: Owner | None = None
    """The line's first owner."""
    typed: str = ""
    """What there is of the word."""
    sees_secrets: bool = False

    def sees(self, thing_id: str) -> bool:
        return self.sees_secrets or not is_secret(thing_id)

    def words(self, slot: Slot) -> Iterable[Suggestion]:
        """What may fill a slot of the game's own, such as a level."""
        return ()

    def parts(self, kind: str, owner: Owner) -> Iterable[Suggestion]:
        """What on an owner's sheet may fill a slot of this kind."""
        things = (thing for names in self.state.parts(owner) for thing in names)
        return [Suggestion(thing.name, spellings=thing.aliases) for thing in things if self.sees(thing.id)]

    def ranked_parts(self, kind: str, owner: Owner) -> list[Suggestion]:
        return sorted(self.parts(kind, owner), key=lambda it: it.rank)

    @property
    def taps(self) -> Taps:
        taps: Taps = import_game(self.state.game_name).GAME.taps
        return taps

    def offers(self) -> list[Offer]:
        """What the table awaits, or may answer: the same that the pages show as buttons."""
        return [it for it in self.taps.offers(self.state, tuple) if self.sees(it.entry or "")]

    def owner_ranks(self) -> dict[str, int]:
        """By id, for the owners who are more or less likely here than `USUAL`."""
        return {it.owner.id: AWAITED for it in self.offers() if it.owner and it.form is self.verb}

    def player_ranks(self) -> dict[str, int]:
        return {player.id: AWAITED for it in self.offers() if it.form is self.verb for player in it.players}

    def verb_ranks(self) -> dict[Keyword | str, int]:
        offers = self.offers()
        ranks = {it.form: LIKELY + 1 for it in offers} | dict.fromkeys(self.taps.usual, LIKELY)
        return ranks | {it.form: AWAITED for it in offers if it.urgent}

    def in_order(self, slot: Slot) -> Iterable[Suggestion]:
        """The same as `words`, as a question lists them."""
        return self.words(slot)

    # The rest help with a loose line, which may leave out what is obvious.

    def obvious_owners(self) -> Iterable[str]:
        """The ids of those whom the rules await here, such as the target of an attack."""
        awaited = [key for key, rank in self.owner_ranks().items() if rank == AWAITED]
        return awaited if self.verb in self.answers and not self.names else ()

    def obvious_parts(self, owner: Owner) -> Iterable[str]:
        """What an owner's name alone stands for here, as a weapon does for its damage."""
        return ()

    def obvious_sign(self) -> str:
        """That of a shift which is typed without one."""
        return ""

    def is_out_of_habit(self) -> bool:
        """Whether the line declares something that the campaign knows only as another kind of thing."""
        return False

    def author_of(self, entry: str) -> Handle | None:
        """The player who made what an entry brought in, if others may contest it."""
        return None

    def instead(self) -> Iterable[str]:
        """Other lines to offer, when the first of a line's descriptors is not given."""
        return ()
