"""Parts of the books: one holder's statement, and the case file of one entry."""

from collections.abc import Iterator
from dataclasses import replace

from genesys_journal import MESA, Handle, JournalError, Moment, State, Step, Transfer, Voice
from genesys_journal.core import ENGLISH, Frozen, Owner, Player
from genesys_journal.core.names import matching, matching_either, nearest, simple
from genesys_journal.games.common import ContestStep, DisputeOpened, DisputeSettled
from genesys_journal.games.common.disputes import Remedied
from genesys_journal.games.common.ledger import paid_for
from genesys_journal.journal.recording.supposing import without_the_spend
from genesys_journal.journal.timeline.events import EntryReplaced
from genesys_journal.notation import THE_MESA
from genesys_journal_projections.common.view import Effect, Rule, view_of
from genesys_journal_projections.whatif import WhatIf, what_if
from .bookkeeping import books_around, books_of, entries_recalled
from .books import Books, Move
from .posting import Ledger

SPENDS_FOUND = 30


class Case(Frozen):
    subject: Step
    exhibits: list[Step]
    """The subject among the entries that bear on it, in order."""
    effects: list[Effect]
    books: Books
    """Only what those entries took part in, and no accounts."""
    without: WhatIf | None
    """How the rest of its session would have gone without the spend in question."""

    @property
    def rules(self) -> list[Rule]:
        """Those of the moves that stand. If none does, those that applied before the correction."""
        moves = [move for move in self.books.moves if not move.undone_by] or self.books.moves
        return list(dict.fromkeys(rule for move in moves for rule in move.rules))


def case_of(moment: Moment, entry: str, *, language: str | None = None) -> Case:
    subject = next(moment.steps_from(entry))
    steps = _steps_bearing_on(subject, moment)
    # No link leads from an imported entry to the undo of its import.
    undoing = [moment.place_of(old.undone_by) for step in steps.values() for old in step.superseded]
    found = books_around(Ledger(moment, language), [*steps, *undoing]).only(lambda at: at.place in steps)
    effects: list[Effect] = []
    for spend in dict.fromkeys(move.at.place for move in found.moves if not move.undone_by):
        effects += view_of(moment.state).accounting.effects(steps[spend], moment.steps_after(spend))
    paid = [move.at.place for move in found.moves if move.payer != MESA and not move.undone_by]
    weighed = subject if subject.place in paid or not paid else steps[paid[0]]
    without = _without(moment, weighed, language or ENGLISH) if paid and moment.is_present else None
    return Case(steps[subject.place], [steps[place] for place in sorted(steps)], effects, found, without)


def _without(moment: Moment, spend: Step, language: str) -> WhatIf:
    until = next((start - 1 for start in moment.session_places() if start > spend.place), None)
    try:
        return what_if(moment, without_the_spend(moment, spend.number, language), language, until=until)
    except JournalError as error:  # Today's rules may refuse an old line.
        return WhatIf(Voice(language, moment.state).text(error.message))


def _steps_bearing_on(subject: Step, moment: Moment, *, with_remedies: bool = True) -> dict[int, Step]:
    """By place: the entries that it goes back to, and all that come back to any of these."""
    found = {subject.place: subject}
    for step in (origins := [subject]):
        for place in map(moment.place_of, _referred_to(step)):
            if place not in found:
                found[place] = next(moment.steps_after(place - 1))
                origins.append(found[place])
    for step in (known := list(origins)):
        places = {*moment.places_recalling(step.number), *moment.places_recalling(paid_for(step.number))}
        for later in moment.steps_at(sorted(places - found.keys())):
            if step.number in _referred_to(later):
                found[later.place] = later
                known.append(later)
    for entry in (it.entry for step in known for it in step.events if isinstance(it, Remedied)):
        if with_remedies:
            found |= _steps_bearing_on(next(moment.steps_from(entry)), moment, with_remedies=False)
    return found


def _referred_to(step: Step) -> Iterator[str]:
    """The earlier entries that it is about, in any of its versions."""
    for events in (step.events, *(old.events for old in step.superseded)):
        for event in events:
            if isinstance(event, Transfer) and event.about:
                yield event.about
            elif isinstance(event, ContestStep | DisputeOpened | DisputeSettled | Remedied | EntryReplaced):
                yield from entries_recalled(event)


def spends_with(moment: Moment, typed: str, language: str) -> list[Move]:
    """The latest of those that bought something with all of these words in it."""
    ledger, words = Ledger(moment, language), simple(typed).split()[:8]
    places = ledger.places(words)[-SPENDS_FOUND:] if words else []
    moves = (row for row in ledger.rows_at(places) if isinstance(row, Move))
    return [move for move in moves if all(word in ledger.words(move) for word in words)]


def statement_of(
    moment: Moment, name: str, session: int | None = None, *, language: str | None = None
) -> Books:
    holder = _holder(moment.state, name)
    whole = books_of(moment, session, language=language)
    paid_in = [it for it in whole.disputes if it.about and any(move.change(holder) for move in it.evidence)]
    return replace(
        whole,
        holder=holder,
        moves=[move for move in whole.moves if move.change(holder)],
        contests=[c for c in whole.contests if holder in (c.creator, *c.contesters)],
        disputes=[dispute for dispute in whole.disputes if dispute.player == holder or dispute in paid_in],
        tallies=[tally for tally in whole.tallies if tally.player == holder],
        rulings=[ruling for ruling in whole.rulings if holder in ruling.players or holder == MESA],
        corrections=[a for a in whole.corrections if any(m.change(holder) for m in a.moves)],
        overdrafts=[overdraft for overdraft in whole.overdrafts if overdraft.player == holder],
    )


def _holder(state: State, typed: str) -> Handle:
    if simple(typed) in THE_MESA.spellings:
        return MESA
    found = _characters(state, typed) if state.characters_hold_accounts else _players(state, typed)
    if len(found) > 1:
        raise JournalError("refusal.ambiguous", typed=typed, names=[holder.name for holder in found])
    if found:
        return found[0].handle
    names = [holder.name for holder in state.account_holders()]
    guess = nearest(typed, names)
    if state.characters_hold_accounts:
        raise JournalError("audit.error.no_account", typed=typed, guess=guess)
    kind = "unknown_near" if guess else "unknown" if names else "no_players"
    raise JournalError(f"audit.error.{kind}", typed=typed, guess=guess, names=names)


def _players(state: State, typed: str) -> list[Player]:
    """Those of this name, or else the players of such characters: tables call each other by either."""
    characters = [owner for owner in state.owners.values() if owner.keeper in state.players]
    named = matching_either(typed, state.players.values(), characters)
    ids = {state.player_behind(it.handle) for it in named}
    return [player for player in state.players.values() if player.id in ids]


def _characters(state: State, typed: str) -> list[Owner]:
    """Those of this name that have an account, or else such a player's, or else those that had one."""
    holders = [state.owners[holder.id] for holder in state.account_holders()]
    named = {it.id for it in matching_either(typed, holders, state.players.values())}
    found = [holder for holder in holders if holder.id in named or holder.keeper in named]
    gone = (holder for holder in state.character_accounts.values() if holder.id not in state.owners)
    return found or matching(typed, [Owner(it.id, state.name_of(it), is_character=True) for it in gone])
