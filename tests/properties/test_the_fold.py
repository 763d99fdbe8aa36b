"""The state is a fold of what was recorded, and of nothing else."""

from collections import Counter
from copy import deepcopy
from itertools import islice
from random import Random

from genesys_journal import Journal, Transfer
from genesys_journal.core.dice import no_dice
from genesys_journal.core.names import is_secret
from genesys_journal.games.game import Command
from genesys_journal.games.turn import Context, Turn
from genesys_journal.journal.recording.deciding import decide_again
from genesys_journal.journal.timeline.timeline import EntriesBefore
from playing import timeline_of
from properties.random_games import VIEWS, Typed, playing, rows, states


def test_the_accounts_sum_to_zero_and_hold_what_was_moved(played):
    for view in VIEWS:
        moved = Counter()
        for step in played.journal.read(view).steps():
            for event in step.events:
                if isinstance(event, Transfer):
                    assert event.amount > 0
                    moved[f"{event.currency}/{event.payer.id}"] -= event.amount
                    moved[f"{event.currency}/{event.payee.id}"] += event.amount
            assert step.after.balances == dict(moved)
            for currency in step.after.currencies:
                assert sum(n for key, n in step.after.balances.items() if key.startswith(currency)) == 0


def test_the_state_at_an_entry_is_that_of_a_journal_that_stopped_there(played):
    stopped, then = Journal.in_memory(), []
    for typed in played.accepted:
        assert Typed.into(stopped, typed.line, typed.luck).number == typed.number
        then.append((typed.number, states(stopped)))
    assert rows(stopped) == rows(played.journal), "the refused lines left a trace"
    whole = played.copy()
    for number, expected in Random(played.seed).sample(then, len(then)):
        assert vars(whole.read("mesa", at=number).state) == expected["mesa"], number
        if not is_secret(number):
            # Players' sheets are without what was taken back since, but no point goes missing.
            seen = whole.read("players", at=number).state.balances
            assert sorted(seen.values()) == sorted(expected["players"]["balances"].values()), number


def test_a_refused_line_changes_nothing(played):
    journal = Journal.in_memory()
    for index, typed in enumerate(played.typed):
        watched = typed.number is None and index % 4 == played.seed % 4
        before = watched and (deepcopy(states(journal)), journal.seal(), len(rows(journal)))
        Typed.into(journal, typed.line, typed.luck)
        if watched:
            assert (states(journal), journal.seal(), len(rows(journal))) == before, typed.line


def test_a_journal_folds_with_the_rules_and_the_dice_out_of_reach(played, monkeypatch):
    def out_of_reach(*arguments):
        raise AssertionError("folding decided something")

    expected, cold, commands = states(played.journal), played.copy(), [Command]
    for command in commands:
        commands += command.__subclasses__()
        monkeypatch.setattr(command, "decide", out_of_reach)
        monkeypatch.setattr(command, "__init__", out_of_reach)
    monkeypatch.setattr(Turn, "__init__", out_of_reach)
    monkeypatch.setattr("genesys_journal.core.dice.SystemRandom", out_of_reach)
    cold.dice = cold.clock = out_of_reach
    assert states(cold) == expected
    assert {view: vars(list(cold.read(view).steps())[-1].after) for view in VIEWS} == expected


def test_a_journal_that_is_closed_and_opened_again_plays_the_same_game(played, tmp_path):
    Journal.create(path := tmp_path / "campaign.db").close()
    lines = iter(played.accepted)
    while sitting := list(islice(lines, 40)):
        with Journal.open(path) as journal:
            for typed in sitting:
                Typed.into(journal, typed.line, typed.luck)
    with Journal.open(path) as journal:
        assert states(journal) == states(played.journal)
        assert journal.seal() == played.journal.seal()


def test_each_canonical_line_decided_again_gives_the_same_events(played):
    assert_canonical_lines_hold(played.journal)


def assert_canonical_lines_hold(journal):
    timeline = timeline_of(journal)
    for entry in timeline.entries(0, timeline.index.length):
        if standing := timeline.standing(entry, timeline.index.length):
            spot = timeline.index.spot(entry.position)
            state = timeline.state_before("mesa" if is_secret(entry.number) else "players", spot)
            context = Context(entry.number, EntriesBefore(timeline, spot), no_dice)
            assert decide_again(standing, state, context).events == standing.events, standing.canonical


def test_a_seed_always_plays_the_same_game(played):
    again = playing(Journal.in_memory(), played.game, played.seed, lines=40)
    assert [typed.line for typed in again] == [typed.line for typed in played.typed[:40]]
