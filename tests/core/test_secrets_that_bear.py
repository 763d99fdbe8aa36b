"""A public line never silently passes over a secret, and a twin never hides one."""

from itertools import cycle

import pytest

from answers import error_of, key_of, numbers, owners, sentences, step_of
from genesys_journal import Journal, Malformed, Refused, Voice, export_text
from genesys_journal_projections import sheets_of
from playing import play

IARA = """
player Ana
character Iara of Ana
minutia Iara: Health Fair
track Iara.Vitality from Health
npc Ogre: Strength Poor, Club Good
"""
SECRET_DAMAGE = IARA + "secret minutia Ogre: Damage Legendary"
SECRET_ARMOUR = """
player Ana
npc Ogre: Strength Poor, Club Good
note Somebody comes.
secret npc Iara: Health Fair
secret track Iara.Vitality from Health
secret element Mail of Iara: Toughness Great
secret track Mail.Wear from Toughness shields Iara.Vitality
reveal Iara.Health
note She walks stiffly.
"""
GUARDS = """
npc Guardian: Health Fair
track Guardian.Vit from Health
secret npc Guard: Health Good
"""
ATTACK = "attack Ogre.Club on Iara vs Fair direct dice 0000"


def hint(error, language="en"):
    return Voice(language, error.state).text(error.mesa_hint)


@pytest.mark.parametrize(
    ("before", "line", "secret"),
    [
        (SECRET_DAMAGE, ATTACK, "Ogre.Damage"),
        (SECRET_DAMAGE + "\nnote A pause.", f"amend 6 {ATTACK}", "Ogre.Damage"),
        (SECRET_DAMAGE, "minutia Ogre: Damage Poor", "Ogre.Damage"),
        (SECRET_DAMAGE, "rename Ogre.Club to Damage", "Ogre.Damage"),
        (SECRET_ARMOUR, "damage Iara Good", "Mail.Wear"),
        (GUARDS, "damage Guard Good", "Guard"),
        (GUARDS, "damage Gua Good", "Guard"),
        (GUARDS, "say Guard: Halt!", "Guard"),
        ("secret npc Ogre: Sight Great", "test Ogre.Sight=Poor vs Fair dice 0000", "Ogre.Sight"),
        (GUARDS, "character Guard", "Guard"),
        ("secret element Bell", "player Bell", "Bell"),
        ("thread Who has the key?\nsecret thread Is the key false?", "resolve key", "s1"),
        ("contract game 3det\nnpc Orc: P2 H1 R1\nsecret npc Or: P1 H1 R1", "remove Or", "Or"),
        (
            "contract game cthulhu\nnpc Ada: DEX 12\nsecret characteristic Ada: STR 9",
            "characteristic Ada: STR 4",
            "Ada.STR",
        ),
    ],
)
def test_the_mesas_line_is_refused_with_the_secret_and_both_ways_on(before, line, secret):
    journal = play(before)
    error = error_of(journal, line)
    assert isinstance(error, Refused)
    said = hint(error).replace('"', "")
    assert f"`reveal {secret}`" in said
    assert f"`public {line}`" in said
    assert f"`público {line}`" in hint(error, "pt-BR")
    assert secret not in str(error)
    assert journal.record(f"public {line}")


def test_once_revealed_the_secret_counts():
    play(f"{SECRET_DAMAGE}\nreveal Ogre.Damage\n{ATTACK}\nexpect defeated Iara")
    play(
        f"{SECRET_ARMOUR}\nreveal Mail.Wear\ndamage Iara Good\nexpect marks Iara none\nexpect marks Mail Good"
    )


def test_going_on_without_it_leaves_no_trace_for_players():
    def seen(journal):
        return [(step.line, step.events, vars(step.after)) for step in journal.read("players").steps()]

    overruled = play(f"{SECRET_DAMAGE}\npúblico {ATTACK}\npublic amend 6 {ATTACK}")
    assert seen(overruled) == seen(play(f"{IARA}\n{ATTACK}\namend 6 {ATTACK}"))


def test_public_comes_first():
    assert isinstance(error_of(play(IARA), "amend 5 public note Hm."), Malformed)


def test_a_secret_that_changes_nothing_refuses_nothing():
    journal = play(SECRET_DAMAGE + "\nsecret npc Spy: Knife Good")
    step = journal.record("attack Ogre.Club on Iara vs Fair damage Poor direct dice 0000").step
    assert "Mesa alone" not in " ".join(sentences(step))


@pytest.mark.parametrize("face", [1, 3])
def test_the_refusal_does_not_depend_on_how_the_programs_dice_fall(face):
    faces = cycle([face])
    journal = play(SECRET_ARMOUR, dice=lambda sides: next(faces))
    assert key_of(journal, "attack Ogre.Club on Iara vs Good direct") == "refusal.secret_bears"


@pytest.mark.parametrize("sender", [{"author": "Ana"}, {"view": "players"}])
def test_a_players_action_stands_and_only_the_mesa_is_told(sender):
    journal = play(SECRET_ARMOUR)
    receipt = journal.record("damage Iara Good", **sender)
    assert "Mail" not in repr(receipt)
    assert "Mail" not in repr(step_of(journal, 6, "players"))
    assert sentences(step_of(journal, 6))[-1].endswith("took no account of Mail.Wear, still secret")


def test_a_rest_tells_the_mesa_whom_it_left_out():
    journal = play(f"""{IARA}
        minutia Iara: Recovery Great
        secret npc Spy: Health Good, Recovery Great
        secret track Spy.Vitality from Health
        secret damage Spy Fair
    """)
    assert "Spy.Vitality" in sentences(journal.record("rest 1 year").step)[-1].replace('"', "")


VULTO = "player Lia\nsecret npc Vulto: Garra Good\ncreate Lia element Vulto: Garra Poor"


def test_a_players_twin_stands_and_the_mesa_reaches_both():
    journal = play(VULTO)
    assert sentences(step_of(journal, 2))[-1].endswith("took no account of Vulto, still secret")
    assert [sheet.is_character for sheet in sheets_of(journal.read().state, "vulto")] == [True, False]
    journal.record_all("""
        secret test Vulto.Garra vs Good dice 0000
        expect success
        test Vulto.Garra vs Good dice 0000
        expect failure
        expect refused reveal Vulto
        secret rename Vulto to Sombra
        reveal Sombra
    """)
    assert sorted(owners(journal, "players")) == sorted(owners(journal)) == ["Sombra", "Vulto"]


def test_twin_parts_are_reached_each_from_its_own_side():
    journal = play(f"{SECRET_DAMAGE}\npublic minutia Ogre: Damage Poor\nsecret minutia Ogre: Damage Great")
    assert key_of(journal, "reveal Ogre.Damage") == "refusal.twin_is_public"
    journal.record_all("""
        secret rename Ogre.Damage to Fury
        expect level Ogre.Fury Great
        expect level Ogre.Damage Poor
    """)


@pytest.mark.parametrize("game", [VULTO, f"{SECRET_DAMAGE}\npublic {ATTACK}", "public note Secret: none."])
def test_what_stood_despite_a_secret_loads_back_from_a_text_export(game):
    journal, doubts = play(game), []
    again = Journal.in_memory()
    again.record_all("".join(export_text(journal, on_doubt=doubts.append)))
    assert doubts == []
    assert numbers(again) == numbers(journal)
    assert vars(again.read().state) == vars(journal.read().state)


def test_a_whole_word_of_a_name_declares_on_that_sheet():
    journal = play("""
        jogador Ana
        personagem "Irmã Benta" de Ana
        teste Benta.Furtividade=Medíocre contra Razoável dados 0000
        conferir nível "Irmã Benta".Furtividade Medíocre
    """)
    assert owners(journal) == ["Irmã Benta"]


def test_a_character_may_have_its_own_players_name():
    assert owners(play("player Ana\ncharacter Ana of Ana")) == ["Ana"]
