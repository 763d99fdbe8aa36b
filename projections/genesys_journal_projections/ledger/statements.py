"""One account holder's part of the books."""

from __future__ import annotations

from dataclasses import dataclass, replace

from genesys_journal import MESA, Handle, JournalError, Moment, State
from genesys_journal.model.names import exactly, fold, matching, nearest
from genesys_journal.model.state import Owner
from genesys_journal.notation.keywords import THE_MESA
from genesys_journal_projections.ledger.books import Account, Books
from genesys_journal_projections.ledger.posting import books_of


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
    if fold(typed) in THE_MESA.spellings:
        return MESA
    if state.game.characters_hold_accounts:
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
