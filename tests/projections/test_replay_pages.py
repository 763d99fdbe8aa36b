"""Read from any place and in either direction, the replay is the one that is read from the start."""

from pathlib import Path

import pytest

from genesys_journal import Journal
from genesys_journal.journal.timeline.moment import Moment
from genesys_journal_projections import replay
from genesys_journal_projections.replay import ReplayPages, replay_of

ROOT = Path(__file__).parents[2]
GAMES = sorted([*ROOT.glob("tests/examples/*.txt"), *ROOT.glob("sample_sessions/pt*.txt")])


def numbers(exchanges):
    return [[entry.number for entry in exchange.entries] for exchange in exchanges]


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_pages_join_up_in_both_directions(path, monkeypatch):
    monkeypatch.setattr(replay, "PAGE", 11)
    with Journal.in_memory() as journal:
        journal.load(path)
        for view, session, as_recorded in (
            ("mesa", None, True),
            ("players", None, False),
            ("mesa", 1, False),
        ):
            moment = journal.read(view)
            reel = ReplayPages(moment, session, as_recorded)
            whole = numbers(replay_of(moment, session, as_recorded=as_recorded))
            assert numbers(reel.before(reel.last + 1)) == whole[::-1]
            assert numbers(reel.after(0)) == whole
            if as_recorded:
                assert [number for each in whole for number in each] == [s.number for s in moment.steps()]


def test_a_step_back_reads_only_what_is_near(monkeypatch):
    read, steps_after = [], Moment.steps_after

    def counting(moment, place):
        for step in steps_after(moment, place):
            read.append(step.number)
            yield step

    with Journal.in_memory() as journal:
        journal.record_all("npc Rat: Bite Good\n" + "t rat.bite fair 0000\n" * 600)
        monkeypatch.setattr(Moment, "steps_after", counting)
        assert numbers([next(ReplayPages(journal.read()).before(440))]) == [["439"]]
    assert len(read) < 2 * replay.PAGE
