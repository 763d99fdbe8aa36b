"""A campaign with late lines reads as one in which they were typed in their places."""

import re
from itertools import count
from random import Random

import pytest

from genesys_journal import Journal, LineError, verify
from genesys_journal.core.names import is_secret
from genesys_journal.games.game import load_game
from genesys_journal.notation.files import EXPORT_MARK
from genesys_journal_projections import what_if
from playing import play, timeline_of
from properties.outputs import printed
from properties.random_games import RANDOM_GAMES, TYPISTS, Typed, rows
from properties.typist import A_PLAYERS

WITHOUT = ("undo", "amend", "after", "imported", "expect", "star", "tally", "reveal")
"""What looks back on the journal as it was, and so is not the same after a late line as before it."""
PADDING = "off gap\n" * 120
"""So that no late line's number could be any other figure. It goes first, where none decides it again."""
GAPS = {False: "off gap", True: "secret off gap"}


def with_gaps(game, seed):
    """A game in which, now and then, a line was thought of and an empty one recorded instead."""
    chance, journal, forgotten = Random(seed), play(after=PADDING), {}
    typist = TYPISTS[game](load_game(game), chance, WITHOUT)
    for turn in range(120):
        line = typist.next_line(journal).removesuffix(A_PLAYERS)
        if turn > 15 and chance.random() < 0.3:
            try:
                [receipt] = journal.rehearsal().receipts([line])
            except (LineError, ValueError):
                continue
            forgotten[Typed.into(journal, GAPS[is_secret(receipt.step.number)], 4 * turn + 1).number] = line
        elif number := Typed.into(journal, line, 4 * turn + 1).number:
            typist.accepted(line, number)
    return journal, forgotten


def canonical_lines(journal):
    timeline = timeline_of(journal)
    return {it.number: it.version.canonical_for_the_mesa for it in timeline.entries(0, timeline.index.length)}


def without_numbers(lines, numbers):
    """Each late line is called by the number of its gap."""
    text = re.sub(r"\s+", " ", " ".join(line for line in lines if '"line": ' not in line))
    text = re.sub(r"\. For the Mesa alone: .*?, still secret", "", text)  # The twin makes no such checks.
    return re.sub(r"(?<![\w+-])s?[0-9]+\b(?![-%])", lambda it: numbers.get(it[0], it[0]), text)


@pytest.mark.parametrize("game_and_seed", RANDOM_GAMES)
def test_late_lines_give_the_campaign_in_which_they_were_typed_in_place(game_and_seed):
    late, forgotten = with_gaps(*game_and_seed)
    typed, gaps, luck = canonical_lines(late), {}, count(1001, 4)
    for gap, line in Random(0).sample(sorted(forgotten.items()), len(forgotten)):
        if number := Typed.into(late, f"after {gap} {line}", next(luck)).number:
            gaps[number] = gap
            standing = timeline_of(late).standing_at(late.read().length)
            typed[gap] = without_numbers([standing.canonical_for_the_mesa], gaps)
            late.record(f"undo {gap}")
    assert len(gaps) > 5

    in_place = Journal.in_memory()
    in_place.clock = late.clock
    in_place.record_all(
        "\n".join((f"{EXPORT_MARK}.", *typed.values()))
    )  # So, with no check for typing slips.
    for view in ("mesa", "players"):
        players = [player.name for player in late.read(view).state.players.values()]
        asked = [("sheet", {}), ("replay", {}), ("experience", {}), ("recap", {})]
        for command, arguments in (*asked, *(("audit", {"subject": name, "csv": True}) for name in players)):
            found, expected = (
                printed(it, command, view, "en", command == "replay", **arguments) for it in (late, in_place)
            )
            assert without_numbers(found, gaps) == without_numbers(expected, {}), (command, view)
    verify(late)


def test_what_is_supposed_is_what_a_real_correction_gives(played):
    journal, chance, compared = played.copy(), Random(played.seed), 0
    for typed in chance.sample(played.accepted[-60:], 15):
        line, before = f"undo {typed.number} cascade", rows(journal)
        try:
            supposed = what_if(journal.read(), line)
        except LineError:
            continue
        assert rows(journal) == before
        if not (supposed.changed or supposed.impossible) and journal.record(line):
            state = journal.read().state
            assert all(it.trail[1] == state.balance(it.holder, it.currency) for it in supposed.balances), line
            compared += 1
    assert compared > 2
