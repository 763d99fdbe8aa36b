"""What keeps a long campaign quick must give what looking at everything gives."""

from dataclasses import replace
from functools import cache

from genesys_journal import Journal
from genesys_journal.core.names import matching
from genesys_journal.games.common.disputes import Remedied
from genesys_journal_projections.common.view import Boxes, view_of
from genesys_journal_projections.ledger import bookkeeping, books_of, case_of, cases
from genesys_journal_projections.recap import gathering, recap_of
from genesys_journal_projections.sheets import sheet_of, sheets_unlike
from genesys_journal_projections.telling import owners_unlike
from properties.random_games import VIEWS, Typed


def catches_the_eye(row):
    return any(marked for *_, marked in row.value.stages) if isinstance(row.value, Boxes) else not row.part


def test_a_name_finds_among_the_likely_what_it_finds_among_all(played):
    owners = played.journal.read().state.owners
    names = [name for owner in owners.values() for name in (owner.name, *owner.aliases)]
    assert names
    for typed in {name[start:end] for name in names for end in range(12) for start in range(end)} | {*names}:
        assert matching(typed, owners.named_like(typed)) == matching(typed, owners.values())


def test_a_glance_shows_every_condition_and_marked_track(played):
    for step in played.journal.read().steps():
        state = step.after
        rows = {key: view_of(state).readings(state, owner) for key, owner in state.owners.items()}
        striking = {key: list(filter(catches_the_eye, found)) for key, found in rows.items()}
        glances = view_of(state).glances(state)
        if played.game == "genesys":
            assert glances == {key: found for key, found in striking.items() if found}
        else:  # What catches the eye is the game's to say, so long as it is on the sheet.
            assert all(found and row in rows[key] for key, found in glances.items() for row in found)


def test_a_sheet_that_is_not_said_to_be_unlike_reads_alike(played):
    sheets = {}

    def read(state, key):
        """Once, though a state is in several pairs."""
        if (id(state), key) not in sheets:
            sheet = sheet_of(state, state.owners[key])
            sheets[id(state), key] = sheet if state.characters_hold_accounts else replace(sheet, balances=())
        return sheets[id(state), key]

    states = [step.after for step in played.journal.read().steps()]
    pairs = [(one, other) for gap in (1, 7) for one, other in zip(states, states[gap:], strict=False)]
    pairs += [(it.answer.step.before, it.answer.step.after) for it in played.accepted]
    alike = [(*pair, key) for pair in pairs for key in pair[1].owners.keys() - set(sheets_unlike(*pair))]
    assert alike
    for one, other, key in alike:
        assert read(one, key) == read(other, key)


def test_no_row_changes_but_of_owners_said_to_be_unlike(played):
    for step in (typed.answer.step for typed in played.accepted):
        for key in step.after.owners.keys() - set(owners_unlike(step.before, step.after)):
            old, new = (view_of(it).readings(it, it.owners[key]) for it in (step.before, step.after))
            assert old == new


@cache
def with_short_sessions(played):
    """Its lines again with a session to every eight, so that many of them reach into another."""
    journal = Journal.in_memory()
    for index, typed in enumerate(played.typed):
        if index % 8 == 7:
            journal.record("session")
        Typed.into(journal, typed.line, typed.luck)
    return journal


def sessions_of(played):
    for journal in (played.journal, with_short_sessions(played)):
        for moment in map(journal.read, VIEWS):
            for session in range(1, moment.state.sessions + 2):
                yield moment, session


def test_a_sessions_books_are_those_that_the_whole_journal_gives(played, monkeypatch):
    for moment, session in sessions_of(played):
        quick = books_of(moment, session)
        with monkeypatch.context() as patch:
            patch.setattr(bookkeeping, "_places_bearing_on", lambda it, _: range(1, it.length + 1))
            assert quick == books_of(moment, session)


def bearing_on(number, refers_to):
    wanted = {number}
    for entry in reversed(refers_to):
        wanted |= refers_to[entry] if entry in wanted else set()
    for entry, earlier in refers_to.items():
        wanted |= {entry} if earlier & wanted else set()
    return wanted


def test_a_case_file_has_every_entry_that_bears_on_it_and_their_part_of_the_whole_books(played):
    for moment in map(played.journal.read, VIEWS):
        refers_to = {step.number: set(cases._referred_to(step)) for step in moment.steps()}
        whole = books_of(moment)
        for number in {*list(refers_to)[::10], *(n for n, earlier in refers_to.items() if earlier)}:
            wanted = bearing_on(number, refers_to)
            settled = (step for step in moment.steps() if step.number in wanted)
            for remedy in [it.entry for step in settled for it in step.events if isinstance(it, Remedied)]:
                wanted |= bearing_on(remedy, refers_to)
            case = case_of(moment, number)
            assert {exhibit.number for exhibit in case.exhibits} == wanted
            assert case.books == replace(
                whole.only(lambda at, wanted=wanted: at.entry in wanted), accounts=[]
            )


def test_a_sessions_recap_is_the_one_that_every_later_entry_gives(played, monkeypatch):
    def every_later_step(moment, sessions, story):
        places = moment.places_in(sessions.start)
        return moment.steps_after(places.start - 1) if places else ()

    for moment, session in sessions_of(played):
        for sessions in (range(session, session + 1), range(session, session + 3)):
            quick = recap_of(moment, "en", sessions=sessions)
            with monkeypatch.context() as patch:
                patch.setattr(gathering, "_steps_bearing_on", every_later_step)
                assert quick == recap_of(moment, "en", sessions=sessions)
