"""The rules of LudoSystem, played in its notation."""

from pathlib import Path

import pytest

from genesys_journal.core.messages import Voice
from ludosystem.ogre_fight import HIT, PUNCH, at_table
from playing import play


def test_the_climb_in_the_rules():
    at_table("""
        npc Lástima: Escalada d10, Atletismo d8, Vigor d6
        test Lástima.Escalada+Vigor vs 15 synergy Atletismo dice 10 5
        expect pool d12, d6
        expect total 15
        expect success
    """)


def test_the_latest_roll_is_the_latest_that_stands_and_may_be_known():
    at_table("""
        test Ana.Vigor vs 5 dice 3
        test Ana.Vigor vs 5 dice 7
        undo
        expect total 3
        secret test Ana.Vigor vs 5 dice 9
        expect total 3
        secret expect total 9
        answer Ana -- an echo
        expect success
    """)


def test_vigour_and_will_give_health_energy_and_load():
    at_table("""
        expect health Ana 20
        expect energy Ana 22
        expect load Ana 4 10
        item Beto: Anel small, Faca light, Maça medium, Bigorna heavy
        expect load Beto 6 6
        item Beto: Mochila medium holds 5
        expect load Beto 8 11
    """)


@pytest.mark.parametrize(
    ("name", "bar"),
    [("muito-fácil", 5), ("fácil", 10), ("mediano", 15), ("difícil", 20), ("muito-difícil", 25)],
)
def test_each_named_difficulty_is_met_by_its_number(name, bar):
    roll = f"test Ana.Vigor+Movimento vs {name} dice"
    at_table(f"{roll} {bar}\nexpect success\n{roll} {bar - 1}\nexpect failure")


@pytest.mark.parametrize(
    ("needed", "grade"), [(1, "easy"), (5, "easy"), (6, "medium"), (10, "medium"), (11, "hard"), (15, "hard")]
)
def test_a_complex_test_is_graded_by_its_successes(needed, grade):
    event = at_table("").record(f"challenge Bomba complex {needed}").step.events[-1]
    assert f"({grade})" in Voice().text(event.sentence())


def test_ten_turns_are_a_minute():
    (event,) = at_table("turn\n" * 9).record("turn").step.events
    assert Voice().text(event.sentence()) == "Turn 11 begins, 60 seconds in"


def test_a_top_face_is_rolled_again_and_added():
    faces = iter([10, 10, 2, 7])
    at_table("test Ana.Vigor+Movimento vs 29\nexpect total 29\nexpect success", lambda sides: next(faces))
    at_table("test Ana.Vigor + Movimento vs very-hard dice 10 7 7\nexpect total 24\nexpect failure")


def test_margins_make_decisive_successes_and_grave_failures():
    at_table("""
        contract decisive 5
        contract grave 4
        test Ana.Vigor vs 4 dice 9
        expect decisive
        test Ana.Vigor vs nd5 dice 1
        expect grave
        test Ana.Vigor vs 5 +1 dice 1
        expect failure
    """)


@pytest.mark.parametrize(
    ("skills", "line", "pool"),
    [
        ("Atletismo d6", "test Ana exertion vs 5", "d10, d6"),
        ("Fortitude d4, Resistência d6", "test Ana wounds vs 5", "d10, d6"),
        ("Furto d4", "test Ana.Movimento+Furto trap vs 5", "d8, d4"),
        ("História d8", "test Ana.História riddle vs 5", "d6, d8"),
        ("Medicina d8", "test Ana.Medicina procedure vs 5", "d6, d8"),
        ("Busca d8", "test Ana.Percepção+Busca mystery vs 5", "d4, d8"),
        ("Provocação d6", "test Ana secrets vs 5", "d12, d6"),
        ("Manipulação d6", "test Ana lies vs 5", "d4, d6"),
        ("Sedução d6", "test Ana.Carisma manipulation vs 5", "d4, d6"),
        ("Autocontrole d6, Resiliência d4", "test Ana possession vs 5", "d12, d8"),
        ("Resiliência d6", "test Ana psychic vs 5", "d12, d6"),
        ("Luta d6", "test Ana spiritual vs 5", "d12, d4"),
        ("Luta d6", "attack Ana unarmed on Ogro", "d8, d6"),
        ("Fortitude d4, Destreza d6", "attack Ana unarmed on Ogro\ndamage Ana", "d10, d6"),
        ("Fortitude d4, Destreza d6", "attack Ana unarmed on Ogro\ndamage Ana.Fortitude", "d10, d4"),
        ("Armas Brancas d8, Luta d4", "attack Ana melee on Ogro with Espada", "d8, d10"),
        ("Luta d4", "attack Ana melee on Ogro with Espada\ndamage Ana", "d10, d6"),
        ("Pontaria d6, Armas de Fogo d4", "attack Ana ranged on Ogro with Espada", "d4, d8"),
        ("Luta d4", "attack Ana ranged on Ogro with Espada\ndamage Ana +2", "d6"),
        ("Arremesso d6, Pontaria d4", "attack Ana thrown on Ogro with Espada", "d10, d8"),
        ("Luta d4", "attack Ana thrown on Ogro with Espada\ndamage Ana", "d10, d6"),
        ("Luta d6, Destreza d4, Atletismo d4", "attack Ana grapple on Ogro", "d10, d8"),
        ("Artilharia d4, Pontaria d4", "attack Ana gunnery on Ogro driving Jipe with Canhão", "d8, d6"),
        ("Luta d4", "attack Ana gunnery on Ogro driving Jipe with Canhão\ndamage Ana", "d12"),
        ("Pilotagem d8, Destreza d4", "attack Ana ram on Ogro driving Jipe", "d8, d10"),
        ("Luta d4", "attack Ana ram on Ogro driving Jipe\ndamage Ana", "d12, d10"),
        ("Fortitude d6, Resistência d4", HIT + "defend Ana fortitude", "d10, d8"),
        ("Fortitude d6, Resistência d4", HIT + "defend Ana armour with Cota", "d10, d8, d4"),
        ("Luta d8", PUNCH + "defend Ana block with Espada", "d10, d8, d6"),
        ("Esquiva d4, Acrobacia d4", PUNCH + "defend Ana dodge", "d8, d6"),
        ("Luta d4, Atletismo d4", "attack Ogro grapple on Ana\ndefend Ana grapple", "d10, d6"),
        ("Luta d4", "attack Ogro unarmed on Jipe\ndamage Ogro\ndefend Jipe plating", "d12, d6"),
        (
            "Pilotagem d6, Destreza d4",
            "attack Ogro unarmed on Jipe\ndefend Ana manoeuvre driving Jipe",
            "d4, d8",
        ),
        ("Corrida d6", "move Ana.Corrida", "d8, d6"),
        ("Luta d4", "initiative Ana", "d8, d4"),
        ("Dança d6", "attack Ana.Dança unarmed on Ogro -2", "d8, d6"),
        ("Remo d4, Vela d8, Nado d6", "test Ana.Remo vs 5 synergy Vela synergy Nado", "d10"),
        ("Remo d12, Vela d8", "test Ana.Remo vs 5 synergy Vela", "d12"),
        ("Esquiva d4, Acrobacia d4", "contract synergy no\n" + PUNCH + "defend Ana dodge", "d8, d4"),
        ("Luta d4", "skill Beto: Luta d4\ntest Ana.Luta vs 5 help Beto help Ogro", "d10"),
        ("Remo d6", "test Ana.Remo vs 5 help Ogro.Luta", "d8"),
    ],
)
def test_each_roll_has_its_pool(skills, line, pool):
    at_table(f"skill Ana: {skills}\n{line}\nexpect pool {pool}")


@pytest.mark.parametrize(
    ("kind", "dice"),
    [
        ("physical", ["Vigour", "Movement"]),
        ("mental", ["Intellect", "Intellect"]),
        ("social", ["Charisma", "Will"]),
        ("combat", ["Vigour", "Movement"]),
        ("supernatural", ["Will", "Will"]),
    ],
)
def test_the_five_disputes(kind, dice):
    journal = at_table("attribute Beto: Movimento d8")
    (roll,) = journal.record(f"oppose Ana {kind} dice 3 vs Beto dice 3").step.events
    assert [side.dice[0].source.name for side in (roll.effort, roll.rival)] == dice
    assert roll.outcome == "tie"


def test_the_sample_passes_and_its_books_balance():
    (sample,) = (Path(__file__).parents[2] / "sample_sessions").glob("ludosystem-*.txt")
    balances = play(sample.read_text(encoding="utf-8")).read().state.balances
    assert sorted(balances.values()) == [-1, 0, 1]


def test_the_example_in_the_docs_passes():
    page = (Path(__file__).parents[2] / "docs/mesa/games/ludosystem.md").read_text(encoding="utf-8")
    assert play(page.split("```text\n")[1].split("```")[0]).record("expect total 5") is None
