"""`reveal` tells what it names as it now stands, and names none of the other secrets."""

import re

import pytest

from answers import key_of, sentences, standing, step_of
from playing import play

TABLE = "player Ana\ncharacter Iara of Ana\nskill Iara: Remo Bom\n"


def revealed(secrets, what):
    """The public lines that it comes to."""
    return standing(play(f"{TABLE}{secrets}\nreveal {what}"), "players")[-1].splitlines()


def test_an_element_is_revealed_without_its_secret_holder():
    assert revealed("secret npc Boto\nsecret element Faca of Boto", "Faca") == ["element Faca"]


def test_a_mirror_is_revealed_as_a_level_while_its_original_is_secret():
    secrets = "secret minutia Iara: Culpa Grande\nsecret mirror Iara.Culpa as Calma"
    assert revealed(secrets, "Iara.Calma") == ["minutia Iara: Calma Small"]


def test_a_track_is_revealed_without_the_secret_that_it_trains():
    secrets = "secret skill Iara: Veneno Ruim\nsecret track Iara.Estudo stages Ler 2 trains Veneno"
    assert revealed(secrets, "Iara.Estudo") == ["track Iara.Estudo stages Ler 2"]


def test_a_use_comes_with_its_target_and_its_source_stays_secret():
    secrets = """
        secret npc Boto: Blefe Ruim, Encanto Grande
        secret evoke Boto.Blefe with Encanto
        expect level Boto.Blefe Grande
    """
    assert revealed(secrets, "Boto.Blefe")[-2:] == [
        "minutia Boto: Blefe Poor",
        "condition Boto.Blefe: shift +5 from Great",
    ]


LAME = """
    secret npc Ogre: Dodge Good
    secret test Ogre.Dodge vs Great dice 0000
    secret consequence Ogre: "Lame" 2 on Dodge
"""


def public_text(journal):
    steps = list(journal.read("players").steps())
    return repr([(step.line, step.events, sentences(step), sentences(step, "pt-BR")) for step in steps])


@pytest.mark.parametrize("order", ["Dodge Lame", "Lame Dodge"])
def test_a_consequence_weighs_on_public_rolls_and_heals(order):
    reveals = "".join(f"reveal Ogre.{part}\n" for part in order.split())
    play(f"""{LAME}reveal Ogre\n{reveals}
        test Ogre.Dodge vs Good dice 0000
        expect failure
        expect level Ogre.Dodge Fair
        heal Ogre.Lame
        expect level Ogre.Dodge Good
    """)


def test_a_consequence_weighs_and_heals_while_its_name_is_secret():
    journal = play(
        f"{LAME}reveal Ogre.Dodge\nexpect level Ogre.Dodge Fair\nexpect refused secret heal Ogre.Lame"
    )
    journal.record_all("heal Ogre.Dodge\nexpect level Ogre.Dodge Good\nexpect refused reveal Ogre.Lame")
    assert "Lame" not in public_text(journal)


def test_a_consequence_heals_while_its_target_is_secret():
    journal = play(
        f"{LAME}reveal Ogre.Lame\nexpect level Ogre.Dodge Fair\nexpect refused secret heal Ogre.Lame"
    )
    journal.record_all("heal Ogre.Lame\nexpect level Ogre.Dodge Good")
    assert "Dodge" not in public_text(journal)


def test_a_direct_harm_heals():
    lines = LAME.replace('"Lame" 2 on Dodge', "Dodge -2")
    journal = play(f"{lines}reveal Ogre.Dodge\nexpect level Ogre.Dodge Fair")
    journal.record_all("heal Ogre.Dodge\nexpect level Ogre.Dodge Good")


@pytest.mark.parametrize(
    "correction", ["undo s3", "amend 1 npc Imp", "undo 2 cascade\nundo 4", "amend 3 reveal Ogre.Lame"]
)
def test_a_revealed_harm_outlasts_corrections(correction):
    journal = play(f"note Now.{LAME}reveal Ogre.Dodge\nreveal Ogre.Lame\n{correction}")
    journal.record_all("expect level Ogre.Dodge Fair\nheal Ogre.Lame\nexpect level Ogre.Dodge Good")


def test_a_quale_comes_with_the_rest_of_its_attribute():
    secrets = "secret npc Boto\nsecret quale Boto think: Memória Ruim, Astúcia Boa, Tino Grande"
    play(f"{secrets}\nreveal Boto.Memória\ntest Boto.Think vs Good dice 0000\nexpect success")


@pytest.mark.parametrize("what", ["Mail", "Mail.Wear", "Mail.Toughness"])
def test_one_reveal_makes_armour_count(what):
    play(f"""
        secret npc Ogre: Health Fair
        secret track Ogre.Vitality from Health
        secret element Mail of Ogre: Toughness Great
        secret track Mail.Wear from Toughness shields Ogre
        reveal Ogre.Health
        reveal {what}
        damage Ogre Good
        expect marks Mail.Wear Good
    """)


@pytest.mark.parametrize(
    "lines",
    [
        "secret npc Ogre: Club Good, Health Fair, Strength Poor\nsecret track Ogre.Life from Health\n"
        "secret attack Ogre.Club on Ogre vs Poor dice 0000\nexpect refused reveal Ogre.Life\n"
        "secret take Ogre\nreveal Ogre.Life\nexpect marks Ogre.Life Poor",
        "contract game 3det\nsecret npc Orc x2: P2 H1 R2\nsecret attack Orc1 vs Orc2 dice 3\n"
        "expect refused reveal Orc2\nsecret defend Orc2 dice 1\nreveal Orc2\nexpect HP Orc2 8",
    ],
)
def test_a_reveal_waits_for_a_secret_attack_to_be_answered(lines):
    play(lines)


def test_a_ludosystem_die_comes_with_its_consequences():
    play("""
        contract game ludosystem
        secret npc Vulto: Vigour d8
        secret consequence Vulto: Lame -2 on Vigour, Cursed -1
        reveal Vulto.Vigour
        test Vulto.Vigour vs 5 dice 6
        expect total 3
    """)


@pytest.mark.parametrize(
    ("game", "sheet", "roll"),
    [
        ("genesys", "Stealth Good", "test King.Stealth vs Fair"),
        ("genesys", "Stealth Good", "roll King 2d6"),
        ("3det", "P1 H1 R1, Stealth", "test King H with Stealth vs 6"),
        ("3det", "P1 H1 R1, Fighting", "test King H with Fighting vs 6"),
        ("ludosystem", "Vigour d6, Stealth d8", "test King.Vigour+Stealth vs 6"),
        ("savage-worlds", "Stealth d8", "test King.Stealth"),
        ("savage-worlds", "Stealth d8", "draw King"),
    ],
)
def test_a_revealed_roll_names_only_what_is_public(game, sheet, roll):
    journal = play(f"contract game {game}\nsecret npc King: {sheet}\nsecret {roll}\nreveal s2")
    assert "somebody" in public_text(journal)
    assert not re.search("King|Stealth|Fighting", public_text(journal))
    journal.record_all("reveal King\nreveal s2")
    assert "King" in sentences(step_of(journal, 4, "players"))[0]
    assert not re.search("Stealth|Fighting", public_text(journal))


@pytest.mark.parametrize("line", ["say Guard: Halt!", "declare Guard: flees"])
def test_a_secret_owners_words_are_never_given_to_one_with_a_like_name(line):
    journal = play(f"secret npc Guard\nnpc Guardian\nsecret {line}")
    assert key_of(journal, "reveal s2") == "reveal.names_a_secret"


def test_the_steps_agree_with_the_state_once_a_revealed_name_is_undone():
    journal = play("""
        player Ana
        secret character Double
        secret rename Double to Twin
        reveal Twin
        undo s2
        secret give Double to Ana
    """)
    moment = journal.read()
    assert vars([*moment.steps()][-1].after) == vars(moment.state)
