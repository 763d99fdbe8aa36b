"""A game is one value. The journal, the notation and the shared projections know no more of it than this."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NoReturn

from genesys_journal.errors import Refused
from genesys_journal.rules.accounting import NO_ACCOUNTING, Accounting
from genesys_journal.rules.suggestions import Suggestions

if TYPE_CHECKING:
    from genesys_journal.language import Message
    from genesys_journal.model.events import Event
    from genesys_journal.model.names import Handle, Part
    from genesys_journal.model.state import Owner, State
    from genesys_journal.notation.command import Command
    from genesys_journal.notation.keywords import Keyword
    from genesys_journal.rules.beats import Beat, Revision
    from genesys_journal.rules.readings import Reading
    from genesys_journal.rules.turn import Turn
    from genesys_journal.rules.usage import Usage
    from genesys_journal.timeline.steps import Step

Role = Literal["sheet", "opens", "prepares", "answers", "plain"]


def refuse_payment(*_: object) -> NoReturn:
    raise Refused("refusal.no_currency")


@dataclass(frozen=True, eq=False, kw_only=True)
class Game:
    """It needs a name, a state and its verbs. The defaults are those of a game that has no such thing."""

    name: str
    title: str = ""
    """What people call it, if that is not its name."""
    state: type[State]
    currencies: tuple[str, ...] = ()
    """What the ledger counts. `grant`, `charge`, `transfer` and `tally` use the first, unless told."""

    subjects: Mapping[str, tuple[type[Command], ...]]
    """Its verbs, under the catalogue keys of the headings that help gives them."""
    settings: tuple[type[Command], ...] = ()
    """What may follow `contract`."""
    facts: tuple[type[Command], ...] = ()
    """What may follow `expect`."""

    pay: Callable[[Turn[Any], Handle, Handle, int, str], None] = refuse_payment
    """Moves an amount of the first currency from one account to another, for a cause."""
    starting_balance: Callable[[Any], int] = lambda state: 0
    disclose: Callable[[Any, Owner, Part | None], list[str]] = lambda state, owner, part: []
    """The public lines that say how an owner stands, if it is secret, and declare one part of its sheet."""

    readings: Callable[[Any, Owner], list[Reading]] = lambda state, owner: []
    """An owner's sheet."""
    glances: Callable[[Any], Mapping[str, list[Reading]]] = lambda state: {}
    """The rows that catch the eye, by the id of each owner that has any: conditions, and marked Tracks."""
    awaiting: Callable[[Any], list[Message]] = lambda state: []
    """What waits for somebody's answer."""
    advice: Callable[[Any, Sequence[Event]], list[Message]] = lambda state, events: []
    """What the table may want to type after these events."""
    role: Callable[[Step], Role] = lambda step: "plain"
    """Whether an entry only declares, opens an exchange, prepares a roll or answers the exchange before."""
    accounting: Accounting = NO_ACCOUNTING
    beats: Callable[[Step], Iterable[Beat | Revision]] = lambda step: ()
    """What an entry adds to the story."""
    in_force: Callable[[Any], list[Message]] = lambda state: []
    """What holds for now and will pass, such as a bonus that lasts the scene."""
    turn_order: Callable[[Any], list[Message]] = lambda state: []
    """Who acts in which order, first to last, while there is one."""
    usage: Callable[[Event], Iterable[Usage]] = lambda event: ()
    """Whose dice and descriptors an event is about. The statistics count `roll` by themselves."""
    suggestions: type[Suggestions[Any]] = Suggestions
    """What completion offers for the game's own slots, and what it puts first."""
    currency_words: Mapping[str, Keyword] = field(default_factory=dict)
    """How a currency is typed and said in each language. One that is not here is said as it is stored."""
    pay_others: Mapping[str, Callable[[Turn[Any], Handle, Handle, int, str], None]] = field(
        default_factory=dict
    )
    """What `pay` is to the first currency, for each of the others."""
    characters_hold_accounts: bool = False
    """In place of the players."""

    @property
    def verbs(self) -> tuple[type[Command], ...]:
        return tuple(verb for verbs in self.subjects.values() for verb in verbs)
