"""After a correction, the game is as if it had been played right the first time."""

import re
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from random import Random

from genesys_journal import Journal, Receipt
from genesys_journal.core.dice import no_dice
from genesys_journal.core.names import is_secret
from genesys_journal.journal.recording.grammar import read_line
from genesys_journal.journal.timeline.index import Spot
from genesys_journal.notation.reader import Reader
from playing import timeline_of
from properties.random_games import VIEWS, Typed, play, states


def entries_named(line, state):
    class Watchful(Reader):
        def accept_entry(self):
            found.append(clause := super().accept_entry())
            return clause

    found = []
    read_line(Watchful(line, state))
    return [clause for clause in found if clause.number]


def played_right(journal, view):
    """A new journal with only the lines that stand, and for each of its entries the number that it had."""
    timeline, right, numbers, old_numbers = timeline_of(journal), Journal.in_memory(no_dice), {}, {}

    def record(line, old):
        numbers[old] = right.record(line).step.number
        old_numbers[numbers[old]] = old

    length = timeline.index.length
    story = timeline.story(Spot(1), Spot(length + 1), as_of=length, whole_until=length)
    for entry in (entry for _, told in story for entry in told):
        standing = timeline.standing(entry, length)
        for line in standing.canonical.splitlines() if standing and entry.visible_to(view) else ():
            for clause in reversed(entries_named(line, right.read("players").state)):
                if clause.number not in numbers:  # A dispute may be about an entry that is gone.
                    record("off placeholder", clause.number)
                line = line[: clause.span.start] + numbers[clause.number] + line[clause.span.end :]
            record(f"{'secret' if is_secret(entry.number) else 'public'} {line}", entry.number)
    return right, old_numbers


def renumbered(state, numbers):
    """The state as plain data, with these entry numbers, and ids counted in their order of appearance."""
    ids = {}

    def counted(found):
        return f"{found[1]}#{ids.setdefault(found[0], len(ids))}"

    def plain(value):
        if isinstance(value, str):
            return numbers.get(value) or re.sub(r"\b(s?)\d+\.\d+", counted, value)
        if isinstance(value, Mapping):
            return [(plain(key), plain(item)) for key, item in value.items()]
        if is_dataclass(value):
            return {field.name: plain(getattr(value, field.name)) for field in fields(value) if field.compare}
        return [plain(item) for item in value] if isinstance(value, tuple) else value

    return plain(state) | {"entry": None, "contract": state.contract}


def test_the_players_corrected_game_is_one_that_was_played_right(played):
    right, numbers = played_right(played.journal, "players")
    assert renumbered(right.read().state, numbers) == renumbered(played.journal.read("players").state, {})


def test_the_mesas_corrected_game_is_one_that_was_played_right(played):
    # A `reveal` outlives the correction of its secret, and no game that was played right has such a thing.
    journal = play(played.game, played.seed, without=("reveal",)).journal
    right, numbers = played_right(journal, "mesa")
    for view in VIEWS:
        assert renumbered(right.read(view).state, numbers) == renumbered(journal.read(view).state, {})


def test_a_correction_strikes_only_what_it_was_asked_to(played):
    def struck(number):
        return {step.number for step in played.journal.read(at=number).steps() if step.is_struck}

    for before, typed in zip(played.accepted, played.accepted[1:], strict=False):
        if typed.answer.step.is_correction:
            asked, newly = typed.answer.step.events[0], struck(typed.number) - struck(before.number)
            named = {asked.entry} if asked.topic == "core.entry_undone.v1" else set()
            if asked.topic == "core.import_undone.v1":
                numbers = [it.number for it in played.accepted]
                named = set(numbers[numbers.index(asked.since) : numbers.index(asked.entry) + 1])
                named -= struck(before.number) | {
                    it.number for it in played.accepted if it.answer.step.is_correction
                }
            assert newly >= named if re.search("casca[dt]", typed.line) else newly == named, typed.line


def test_any_entry_can_be_undone_and_undoing_that_restores_the_game(played):
    def story():
        return [(step.number, step.events) for step in journal.read().steps() if step.number in numbers]

    journal = played.copy()
    numbers = [step.number for step in journal.read().steps() if not (step.is_correction or step.is_struck)]
    before = story(), states(journal)
    for number in Random(played.seed).sample(numbers, min(6, len(numbers))):
        undone = Typed.into(journal, f"undo {number} cascade")
        assert isinstance(undone.answer, Receipt), f"{undone.line}: {undone.answer}"
        assert dict(story())[number] == ()
        restored = Typed.into(journal, f"undo {undone.number}")
        assert isinstance(restored.answer, Receipt), f"{undone.line}, {restored.line}: {restored.answer}"
        assert (story(), states(journal)) == before, undone.line
