"""Input past a limit is refused for that reason, and mangled input raises only the journal's own errors."""

import runpy
from pathlib import Path
from random import Random

import pytest

from genesys_journal import Journal, JournalError, LinesRejected
from genesys_journal.core import limits
from playing import play


@pytest.mark.parametrize(
    ("line", "key"),
    [
        ("note " + "a" * limits.LINE_CHARACTERS, "notation.line_too_long"),
        (" " * 30_000 + "note Far to the right.", "notation.line_too_long"),
        ("player " + "a" * 201, "notation.name_too_long"),
        ("player " + ",".join(f"p{n}" for n in range(201)), "notation.list_too_long"),
        ("secret " * 1000, "notation.too_nested"),
        ("grant Ana " + "9" * 9000, "notation.number_too_large"),
        ("note a" + "\u0315\u0300" * 4000, "notation.too_many_accents"),
        ("note a" + "\u0f73" * 4000, "notation.too_many_accents"),
        ("\ufdfa" * 9000, "notation.unknown_verb"),
        ("roll 1d6" + "+1" * 4000, "dice.too_many_terms"),
        ("roll 101d6", "dice.count"),
        ("roll 1d" + "9" * 9000, "dice.sides"),
        ("roll 100d6! dice" + " 6" * 4000, "dice.too_many_faces"),
        ("npc Rat x100: " + ",".join(f"d{n} Good" for n in range(60)), "notation.too_many_events"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_hostile_line_is_refused_for_what_it_is(line, key):
    with play("player Ana") as journal, pytest.raises(LinesRejected) as rejected:
        journal.record_all(line)
    assert [error.message.key for error in rejected.value.errors] == [key]


@pytest.mark.parametrize("end", [b"\n", b"\r"])
def test_a_file_of_too_many_lines_is_refused_unread(tmp_path, end):
    (path := tmp_path / "long.txt").write_bytes(end * (limits.FILE_LINES + 1))
    with Journal.in_memory() as journal, pytest.raises(JournalError, match="more than 500000 lines"):
        journal.load(path)


def test_reading_stops_once_there_are_too_many_errors_to_read():
    with Journal.in_memory() as journal, pytest.raises(LinesRejected, match="Reading stopped") as rejected:
        journal.record_all("grant\n" * 100_000)
    assert len(rejected.value.errors) == limits.ERRORS


@pytest.mark.parametrize("line", ["roll 3d4!-- far", 'grant"Ana"1', 'roll"Ana"2d6', 'dispute "Ana"-- why'])
def test_a_line_typed_without_its_spaces_can_be_decided_again(line):
    with play(f"player Ana\nnote A slip.\n{line}\nundo 2") as journal:
        assert not list(journal.read().steps())[2].is_struck


def test_only_our_own_errors_come_out_of_mangled_lines_dice_and_files():
    fuzz = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "fuzz_notation.py"))["fuzz"]
    outcomes = fuzz(600, Random(1))
    assert min(outcomes[kind] for kind in ("accepted", "Malformed", "Refused", "UnknownName")) > 10


def test_one_line_makes_at_most_a_hundred_copies():
    with Journal.in_memory() as journal, pytest.raises(JournalError, match="from 1 to 100 copies"):
        journal.record("npc Rato x101: Saúde Ruim")
