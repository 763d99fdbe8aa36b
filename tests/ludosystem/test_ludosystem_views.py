"""What a replay, a sheet and completion make of a game of LudoSystem."""

import pytest

from answers import sentences
from genesys_journal.guidance.completion import complete
from genesys_journal_projections.common.view import view_of
from ludosystem.ogre_fight import HIT, at_table


@pytest.mark.parametrize(
    ("secret", "role"),
    [
        ("skill Vulto: Luta d4", "sheet"),
        ("hurt Vulto 1", "plain"),
        ("condition Vulto: initiative 3", "plain"),
    ],
)
def test_a_replay_folds_a_reveal_into_the_sheet_only_if_it_brings_no_news(secret, role):
    journal = at_table(f"secret npc Vulto: Vigor d8\nsecret {secret}")
    step = journal.record("reveal Vulto.Vigor").step
    assert view_of(journal.read().state).role(step) == role


def test_what_a_secret_die_gives_stays_beside_it():
    journal = at_table("secret npc Vulto: Vigor d8\nsecret hurt Vulto 5\nreveal Vulto")
    state = journal.read("mesa").state
    (row,) = view_of(state).readings(state, state.owners.values()[-1])
    assert [note.params["left"] for note in row.notes] == [13]
    journal.record_all("public attribute Vulto: Vigor d6\nexpect health Vulto 16")


@pytest.mark.parametrize("typed", ["teste Ana.Vigor+Mov", "teste Ana.Vigor + Mov", "teste Ana.Vigor+"])
def test_completion_goes_on_after_the_plus(typed):
    offers = complete(typed, at_table("").read().state, "pt-BR")
    assert typed.removesuffix("Mov") + "Movimento " in [typed[: c.start] + c.replacement for c in offers]


@pytest.mark.parametrize(
    ("lines", "start"),
    [
        ("contract starting-points 1", "Each new player starts with 1 Ponto Lúdico"),
        ("test Ana trap vs 5", "Ana makes a test against a trap:"),
        (HIT + "defend Ana fortitude dice 1", "Ana tries to withstand the damage:"),
    ],
)
def test_a_sentence_reads_right_whatever_its_number_preset_or_outcome(lines, start):
    before, _, last = lines.rpartition("\n")
    assert sentences(at_table(before).record(last).step)[0].startswith(start)
