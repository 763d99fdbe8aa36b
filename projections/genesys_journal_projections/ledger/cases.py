"""Parts of the books: one holder's statement, and the case file of one entry."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from genesys_journal import MESA, Handle, JournalError, Moment, State, Step, Transfer
from genesys_journal.core import Owner, exactly, matching, nearest, simple
from genesys_journal.games.common import ContestStep, DisputeOpened, DisputeSettled
from genesys_journal.journal.timeline.corrections import EntryReplaced
from genesys_journal.journal.timeline.steps import Superseded
from genesys_journal.notation import THE_MESA
from genesys_journal_projections.common import Effect, Rule, view_of

from .books import Account, Books, Move, Source
from .posting import books_of, posted, source_of


@dataclass(frozen=True, slots=True)
class Exhibit:
    at: Source
    superseded: tuple[Superseded, ...]
    corrected_by: str | None
    is_struck: bool
    answers: frozenset[str]
    """The earlier entries that it is about, in any of its versions."""

    def successor(self, old: Superseded) -> str | None:
        """The line that took this version's place, unless the correction struck it."""
        versions = {version.corrected_by: version.line for version in self.superseded}
        if not self.is_struck:
            versions[self.corrected_by] = self.at.line
        return versions.get(old.undone_by)


@dataclass(frozen=True)
class Case:
    subject: Exhibit
    exhibits: list[Exhibit]
    """The subject among the entries that bear on it, in order."""
    effects: list[Effect]
    books: Books
    """Only what those entries took part in, but everyone's accounts."""

    def moves_of(self, exhibit: Exhibit) -> list[Move]:
        return [move for move in self.books.moves if move.at.entry == exhibit.at.entry]

    @property
    def rules(self) -> list[Rule]:
        """Those of the moves that stand. If none does, those that applied before the correction."""
        moves = [move for move in self.books.moves if not move.undone_by] or self.books.moves
        return list(dict.fromkeys(rule for move in moves for rule in move.rules))


def case_of(moment: Moment, entry: str) -> Case:
    number = next(moment.steps_from(entry)).number
    exhibits: dict[str, Exhibit] = {}
    whole = posted(moment.state, _filing(moment.steps(), exhibits))
    # An entry only ever answers earlier ones: one pass back finds the origins, and one forward the answers.
    wanted = {number}
    for exhibit in reversed(exhibits.values()):
        if exhibit.at.entry in wanted:
            wanted |= exhibit.answers
    for exhibit in exhibits.values():
        if exhibit.answers & wanted:
            wanted.add(exhibit.at.entry)
    found = whole.only(lambda at: at.entry in wanted)
    spends = dict.fromkeys(move.at.entry for move in found.moves if not move.undone_by)
    effects = [effect for spend in spends for effect in _effects(moment, spend)]
    related = [exhibit for exhibit in exhibits.values() if exhibit.at.entry in wanted]
    return Case(exhibits[number], related, effects, found)


def _filing(steps: Iterator[Step], exhibits: dict[str, Exhibit]) -> Iterator[Step]:
    """Notes each step on its way to the books, so that the journal is read once."""
    for order, step in enumerate(steps):
        answers = frozenset(_answered(step)) - {step.number}
        exhibits[step.number] = Exhibit(
            source_of(step, order), step.superseded, step.corrected_by, step.is_struck, answers
        )
        yield step


def _answered(step: Step) -> Iterator[str]:
    for events in (step.events, *(old.events for old in step.superseded)):
        for event in events:
            if isinstance(event, Transfer | DisputeOpened) and event.about:
                yield event.about
            elif isinstance(event, ContestStep):
                yield event.creation
            elif isinstance(event, DisputeSettled):
                yield event.dispute
            elif isinstance(event, EntryReplaced) and event.reason != "carried":
                yield event.entry


def _effects(moment: Moment, entry: str) -> list[Effect]:
    steps = moment.steps_from(entry)
    return list(view_of(moment.state).accounting.effects(next(steps), steps))


@dataclass(frozen=True)
class Statement:
    holder: Handle
    books: Books
    """Only what concerns the holder, but everyone's accounts, since they balance only together."""

    @property
    def accounts(self) -> list[Account]:
        return [account for account in self.books.accounts if account.holder == self.holder]


def statement_of(moment: Moment, name: str, session: int | None = None) -> Statement:
    holder = _holder(moment.state, name)
    whole = books_of(moment, session)
    own = replace(
        whole,
        moves=[move for move in whole.moves if move.change(holder)],
        contests=[c for c in whole.contests if holder in (c.creator, *c.contesters)],
        disputes=[
            dispute
            for dispute in whole.disputes
            if dispute.player == holder or (dispute.about and any(m.change(holder) for m in dispute.evidence))
        ],
        tallies=[tally for tally in whole.tallies if tally.player == holder],
        rulings=[ruling for ruling in whole.rulings if holder in ruling.players or holder == MESA],
        amendments=[a for a in whole.amendments if any(m.change(holder) for m in a.struck + a.added)],
        overdrafts=[overdraft for overdraft in whole.overdrafts if overdraft.player == holder],
    )
    return Statement(holder, own)


def _holder(state: State, typed: str) -> Handle:
    """A player, the Mesa, or the player of a character, since tables call each other by either name."""
    if simple(typed) in THE_MESA.spellings:
        return MESA
    if state.characters_hold_accounts:
        return _character(state, typed)
    players = list(state.players.values())
    characters = [owner for owner in state.owners.values() if owner.keeper in state.players]
    found = matching(typed, players)
    if not exactly(typed, players) and (exactly(typed, characters) or not found):
        keepers = {character.keeper for character in matching(typed, characters)}
        found = [player for player in players if player.id in keepers]
    if len(found) > 1:
        raise JournalError("audit.error.ambiguous", typed=typed, names=[player.name for player in found])
    if not found:
        names = [player.name for player in players]
        guess = nearest(typed, names)
        kind = "unknown_near" if guess else "unknown" if names else "no_players"
        raise JournalError(f"audit.error.{kind}", typed=typed, guess=guess, names=names)
    return found[0].handle


def _character(state: State, typed: str) -> Handle:
    """A character that has or had an account, or the only one that a player has."""
    holders = [state.owners[holder.id] for holder in state.account_holders()]
    gone = (holder for holder in state.character_accounts.values() if holder.id not in state.owners)
    former = [Owner(holder.id, state.name_of(holder), is_character=True) for holder in gone]
    keepers = {player.id for player in matching(typed, state.players.values())}
    played = [holder for holder in holders if holder.keeper in keepers]
    found = matching(typed, holders)
    if not exactly(typed, holders) and (exactly(typed, state.players.values()) or not found):
        found = played
    found = found or matching(typed, former)
    if len(found) > 1:
        raise JournalError("audit.error.ambiguous", typed=typed, names=[holder.name for holder in found])
    if not found:
        guess = nearest(typed, [holder.name for holder in holders])
        raise JournalError("audit.error.no_account", typed=typed, guess=guess)
    return found[0].handle
