"""Simple sheets, through a game that adds next to nothing to them."""

import pytest

from genesys_journal import LineError, Voice
from genesys_journal.guidance.completion import complete
from genesys_journal_projections.common.view import view_of
from playing import play

TABLE = """
contract game cthulhu
npc Thug x2: Dexterity 11, Spare Rounds 6, Brass Knuckles +1, Knife
"""


def rows(journal, name, view="mesa", language="en"):
    state = journal.read(view).state
    owner, voice = next(o for o in state.owners.values() if o.name == name), Voice(language, state)
    return [
        (r.data["kind"], voice.text(r.part), voice.text(r.value))
        for r in view_of(state).readings(state, owner)
    ]


def test_each_value_goes_to_the_section_that_knows_its_name_or_its_kind():
    assert rows(play(TABLE + "weapon Thug2: Colt 45"), "Thug2", language="pt-BR") == [
        ("characteristic", "DES", "11"),
        ("weapon", "Brass Knuckles", "+1"),
        ("weapon", "Knife", "+0"),
        ("weapon", "Colt 45", "+0"),
        ("counter", "Spare Rounds", "6"),
    ]


def test_values_are_counted_declared_again_renamed_and_removed():
    journal = play(
        TABLE
        + """
        count Thug1.spare -2
        expect count Thug1.spare 4
        expect count Thug2.spare 6
        rename Thug1.spare to Shells
        ruling count Thug1.rounds -5
        característica Thug1: DES 12
        remove Thug1.Knife
        remove Thug1.Brass
        """
    )
    assert rows(journal, "Thug1") == [("characteristic", "DEX", "12"), ("counter", "Shells", "-1")]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("count Thug1.spare -7", "is at 6, so 7 cannot"),
        ("count Thug1.spare +1000000", "too large"),
        ("count Thug1.Knife +1", "Counters"),
        ("counter Thug1: Knife 3", "belongs under Weapons"),
        ("counter Thug1: Destreza 3", "belongs under Characteristics"),
        ("characteristic Thug1: DEX -1", "at least 0"),
        ("npc Rat: DEX", "takes a number"),
        ("npc Rat x101", "from 1 to 100"),
        ("rename Thug1.DEX to Speed", "a name from the rules"),
        ("rename Thug1.Knife to DES", "a name from the rules"),
        ("secret count Thug1.spare -1", "secret"),
        ("expect weapon Thug1.Knife +1", "+0"),
    ],
)
def test_a_refusal_says_why(line, says):
    with pytest.raises(LineError) as refusal:
        play(TABLE).record(line)
    assert says in str(refusal.value)


def test_reveal_shows_one_value_as_it_now_stands_and_keeps_the_rest_secret():
    journal = play(
        TABLE + "secret element Idol: Charges 3, Age 900\nsecret count Idol.Charges -1\nreveal Idol.Charges"
    )
    assert rows(journal, "Idol", "players") == [("counter", "Charges", "2")]
    assert rows(journal, "Idol") == [("counter", "Age", "900"), ("counter", "Charges", "2")]


def test_completion_offers_a_sections_names_in_the_users_language():
    state = play(TABLE + "secret counter Thug1: Spite 1").read().state
    assert [it.display for it in complete("count Thug1.", state)] == ["Thug1.Spare Rounds"]
    assert complete("característica Thug1: d", state, "pt-BR")[0].replacement == "DES "
