"""The rules of LudoSystem, played in its notation."""

from pathlib import Path

import pytest

from genesys_journal import LineError
from genesys_journal.errors import SoftRefusal
from genesys_journal.guidance.completion import complete
from genesys_journal.language import Voice
from playing import play

# No two of Ana's Attributes share a die but Percepção and Carisma, so a pool shows what was rolled.
TABLE = """
contract game ludosystem
contract starting-points 3
player Rita, Davi
character Ana of Rita
attribute Ana: Vigor d10, Movimento d8, Intelecto d6, Percepção d4, Vontade d12, Carisma d4
character Beto of Davi
attribute Beto: Vigor d6, Movimento d6, Intelecto d8, Percepção d6, Vontade d4, Carisma d10
npc Ogro: Vigor d8, Movimento d4, Percepção d4, Vontade d6, Luta d6
item Ana: Espada d6 large, Cota d4 medium
vehicle Jipe: Estrutura d12, Velocidade d10, Blindagem d6, Manobra d4
item Jipe: Canhão d12 heavy
"""
PUNCH = "attack Ogro unarmed on Ana dice 10\n"
HIT = PUNCH + "damage Ogro +3 dice 7\n"
INITIATIVE = "initiative Ana dice 9, Beto dice 5, Ogro dice 7\n"


def at_table(lines, dice=None):
    return play(TABLE + lines, dice)


def test_the_climb_in_the_rules():
    at_table("""
        npc Lástima: Escalada d10, Atletismo d8, Vigor d6
        test Lástima.Escalada+Vigor vs 15 synergy Atletismo dice 10 5
        expect pool d12, d6
        expect total 15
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


SCENES = {
    "a complex test counts within one turn": """
        challenge Bomba complex 2 vs 5
        test Ana.Vigor on Bomba dice 5
        test Ana.Vigor on Bomba dice 4
        expect successes Bomba 1
        turn
        expect successes Bomba 0
        test Ana.Vigor on Bomba dice 5
        test Beto.Vigor on Bomba dice 5
        turn
        expect successes Bomba 2""",
    "a prolonged test lasts until it fails": """
        challenge Pedra prolonged vs 5
        test Ana.Vigor on Pedra dice 5
        turn
        test Ana.Vigor on Pedra dice 6
        expect successes Pedra 2
        test Ana.Vigor on Pedra vs 7 dice 6
        expect successes Pedra 0""",
    "each clue has its own ND": """
        challenge Crime mystery vs 9, 5
        test Ana.Vigor on Crime dice 8
        expect failure
        test Ana.Vigor on Crime clue 2 dice 8
        scene Depois
        expect successes Crime 1""",
    "points buy a d20, a Façanha, an Aspecto and an answer": """
        feat Ana: Fúria +2 on attack cost 2, Alerta +d6 on initiative
        aspect Ana: Filha do mar
        transfer Davi 3 to Rita
        attack Ana unarmed on Ogro with Fúria with Filha +1 d20 Movimento dice 19
        expect total 22
        expect points Rita 2
        answer Ana -- a sombra
        expect success
        use Ana.Filha
        initiative Ana
        expect pool d8, d4, d6
        expect points Rita 0""",
    "a Consequência lasts until it is removed": """
        consequence Ana: Febre -1, Manca -2 on Movimento
        test Ana.Vigor vs 5 dice 5
        expect total 4
        move Ana dice 5
        expect total 2
        remove Ana.Manca
        move Ana dice 5
        expect total 4""",
    "a dodge that ties avoids the hit": PUNCH
    + "defend Ana dodge dice 10\nexpect tie\nexpect refused damage Ogro",
    "a failed dodge lets the damage through": PUNCH
    + "defend Ana dodge dice 3\ndamage Ogro dice 7\ntake Ana\nexpect health Ana 13",
    "absorption stops at nothing": HIT + "defend Ana fortitude dice 15\nexpect health Ana 20",
    "armour that holds is whole": HIT + "defend Ana armour with Cota dice 10\nexpect ruined Ana.Cota no",
    "beaten armour is ruined": HIT
    + "defend Ana armour with Cota dice 9\nexpect ruined Ana.Cota\nexpect health Ana 19",
    "a failed block costs the difference": PUNCH
    + "defend Ana block dice 6\nexpect health Ana 16\nexpect refused damage Ogro",
    "a block hurts only the unarmed": PUNCH
    + """defend Ana block dice 13
        expect health Ogro 15
        attack Ana melee on Ogro with Espada dice 2
        defend Ogro block dice 9
        expect health Ana 20""",
    "a grapple is one action and several successes": INITIATIVE
    + """attack Ana grapple on Ogro successes 2 dice 9
        defend Ogro grapple dice 3
        expect state Ogro standing
        attack Ana grapple on Ogro vs 5 dice 9
        expect state Ogro standing, held
        attack Ogro grapple on Ana dice 9
        take Ana
        expect state Ogro standing
        expect state Ana standing""",
    "a grapple goes on after a tie": INITIATIVE
    + """attack Ana grapple on Ogro dice 9
        defend Ogro grapple dice 9
        attack Ana grapple on Ogro vs 5 dice 9
        expect state Ogro standing, held""",
    "the highest starts the narrative turn, whoever plays it": """
        contract narrative-turn yes
        initiative Ana dice 2, Ogro dice 7
        expect refused act Ana
        act Ogro
        next Ana
        act Ana""",
    "the supernatural drains and possesses": """
        test Ana psychic vs 9 drain 4 dice 3
        expect energy Ana 18
        test Ana spiritual vs 9 drain 5 dice 3
        expect health Ana 15
        test Ana possession vs 9 dice 3
        expect state Ana standing, possessed
        test Ana.Vigor vs 5 d20 Vigor
        expect points Rita 3
        oppose Ana possession dice 3 vs Ogro.Vontade dice 3
        expect state Ana standing, possessed
        test Ana possession vs 9 d20 Vontade dice 9
        expect state Ana standing
        expect points Rita 2""",
    "death takes its tests": """
        hurt Beto 40
        death-test Beto dice 6 2 2
        expect health Beto 1
        hurt Beto 4
        expect state Beto dying
        death-test Beto vs 5 dice 3 2
        hurt Beto 5
        expect state Beto dead
        death-test Beto pay dice 10
        expect points Davi 2
        expect state Beto brink
        heal Beto 1
        hurt Beto 9
        death-test Beto dice 9
        expect state Beto dead""",
    "a turn holds one full action or two halves": INITIATIVE
    + """expect order Ana, Ogro, Beto
        attack Ana unarmed on Ogro
        attack Ogro unarmed on Ana counter
        move Ogro
        act Ogro
        next
        turn
        act Ana full""",
    "in the narrative turn each names the next": "contract narrative-turn yes\n"
    + INITIATIVE
    + """act Ana full
        act Ogro full
        expect refused act Ogro
        next Beto
        act Beto
        act Ogro
        turn
        expect refused act Ana
        initiative Ana dice 2, Beto dice 9
        act Beto""",
    "an amendment keeps the dice": """
        test Ana.Vigor+Movimento vs 10 dice 7 2
        amend 12 test Ana.Vigor+Intelecto vs 10 +1
        expect total 10""",
    "a reveal brings wounds and progress": """
        secret npc Vulto: Vigor d8
        secret item Vulto: Manto d4 light holds 2 ruined
        secret hurt Vulto 5
        secret challenge Crime mystery vs 5, 9 done 2
        reveal Vulto
        reveal Vulto.Vigor
        reveal Vulto.Manto
        reveal Crime
        hurt Vulto 1
        expect health Vulto 12
        expect load Vulto 1 10
        test Ana.Vigor on Crime dice 5
        expect successes Crime 2""",
    "a reveal brings initiative, possession, a hold and the brink": INITIATIVE
    + """secret npc Vulto: Vigor d8, Movimento d4, Percepção d4, Vontade d4
        secret initiative Vulto dice 6
        secret test Vulto possession vs 9 dice 1
        secret attack Ana grapple on Vulto vs 5 dice 9
        secret hurt Vulto 18
        secret death-test Vulto dice 10
        rename Ana to Aninha
        reveal Vulto
        expect order Aninha, Ogro, Vulto, Beto
        expect state Vulto brink, possessed, held
        reveal Vulto.Vigor
        expect health Vulto 1
        release Vulto
        hurt Vulto 5
        expect state Vulto dead, possessed""",
    "the dying, the slain and the wrecked are revealed as they are": """
        secret npc Vulto: Vigor d8, Vontade d4
        secret hurt Vulto 18
        reveal Vulto
        expect state Vulto dying
        secret npc Sombra: Vigor d8, Vontade d4
        secret condition Sombra: slain
        reveal Sombra.Vigor
        reveal Sombra.Vontade
        death-test Sombra pay dice 10
        expect health Sombra 1
        secret vehicle Barco: Estrutura d4
        secret hurt Barco 14
        reveal Barco
        expect state Barco dead""",
    "a hold is revealed once its holder is public": """
        secret npc Vulto
        secret npc Presa
        secret npc Isca
        secret condition Presa: held by Vulto, initiative -1
        secret condition Isca: held by Vulto
        reveal Isca
        expect state Isca standing
        reveal Vulto
        reveal Presa
        expect state Presa standing, held
        expect order Presa""",
    "a holder who is removed lets go": """
        condição Ana: por-um-fio, presa por Ogro
        expect health Ana 1
        expect state Ana brink, held
        remove Ogro
        expect state Ana brink""",
}


@pytest.mark.parametrize("scene", SCENES)
def test_scene(scene):
    at_table(SCENES[scene])


HARD = [
    ("faces", "test Ana.Vigor+Movimento vs 5 dice 10 3"),
    ("no_pool", "test Ana vs 5"),
    ("lacks", "test Ogro riddle vs 5"),
    ("needs_vehicle", "attack Ana ram on Ogro"),
    ("no_skill_to_step", "test Ana.Vigor vs 5 help Beto"),
    ("helper_lacks", "test Ogro.Luta vs 5 help Beto"),
    ("no_item_here", "attack Ana unarmed on Ogro with Espada"),
    ("one_item", "attack Ana melee on Ogro"),
    ("item_has_no_die", "item Ana: Corda light\nattack Ana melee on Ogro with Corda"),
    ("not_a_challenge", "test Ana.Vigor on Jipe"),
    ("challenge_complete", "challenge Bomba complex 1 done 1\ntest Ana.Vigor vs 5 on Bomba"),
    ("no_such_clue", "challenge Crime mystery vs 5\ntest Ana.Vigor on Crime clue 2"),
    ("needs_difficulty", "challenge Bomba complex 1\ntest Ana.Vigor on Bomba"),
    ("not_dying", "death-test Ana"),
    ("test_is_free", "hurt Ana 20\ndeath-test Ana pay"),
    ("nobody_due", "next"),
    ("no_damage_due", "attack Ogro unarmed on Ana vs 11 dice 10\ndamage Ogro"),
    ("nothing_to_avoid", HIT + "defend Ana dodge"),
    ("nothing_to_absorb", PUNCH + "defend Ana fortitude"),
    ("not_held", "release Ana"),
    ("not_a_vehicle", "condition Ana: wrecked"),
    ("not_a_character", "condition Jipe: dying"),
    ("named_twice", "condition Ana: held by Ana"),
    ("no_roll_yet", "expect success"),
    ("no_such_die", "item Ana: Faca d7 light"),
    ("not_a_hindrance", "consequence Ana: Febre +1"),
    ("secret_changes_public", "secret attack Ogro unarmed on Ana"),
]
SOFT = [
    ("two_skills", "skill Ogro: Remo d4\ntest Ogro.Luta+Remo vs 5"),
    ("near_skill", "skill Ana: Dança d4\nattack Ana.Dança unarmed on Ogro"),
    ("not_in_pool", "attack Ana.Intelecto unarmed on Ogro"),
    ("no_synergy", "contract synergy no\nskill Ogro: Remo d4\ntest Ogro.Luta vs 5 synergy Remo"),
    ("ruined", "item Ana: Cota d4 medium ruined\n" + HIT + "defend Ana armour with Cota"),
    ("feat_elsewhere", "feat Ana: Fúria +2 on damage\nmove Ana with Fúria"),
    ("overloaded", "item Ana: A heavy, B heavy, C light"),
    ("overdrawn", "charge Rita 3\nanswer Ana"),
    ("is_out", "hurt Ana 20\ndeath-test Ana dice 9\ndeath-test Ana pay"),
    ("is_out", "hurt Jipe 22\nattack Ana ram on Ogro driving Jipe"),
    ("is_out", "hurt Jipe 22\n" + PUNCH + "defend Ana manoeuvre driving Jipe"),
    ("is_out", "skill Ana: Luta d4\ndeath Ogro\ntest Ana.Luta vs 5 help Ogro"),
    ("is_dying", "hurt Ana 20\nmove Ana"),
    ("test_costs", "hurt Ana 20\ndeath-test Ana dice 10\nhurt Ana 5\ndeath-test Ana"),
    ("no_initiative", "initiative Ana\nact Beto"),
    ("has_initiative", INITIATIVE + "initiative Ana"),
    ("no_actions_left", INITIATIVE + "act Ana\nattack Ana unarmed on Ogro"),
    ("out_of_turn", INITIATIVE + "act Beto"),
    ("not_narrative", INITIATIVE + "next Beto"),
    ("nothing_to_counter", "attack Ana unarmed on Ogro counter"),
    ("one_between", "contract narrative-turn yes\n" + INITIATIVE + "act Ogro"),
    ("not_named", "contract narrative-turn yes\n" + INITIATIVE + "act Ana\nact Beto"),
    ("has_acted", "contract narrative-turn yes\n" + INITIATIVE + "act Ana\nnext Ana"),
]


@pytest.mark.parametrize(("key", "lines"), HARD + SOFT, ids=[key for key, _ in HARD + SOFT])
def test_refusal(key, lines):
    before, _, last = lines.rpartition("\n")
    journal = at_table(before)
    with pytest.raises(LineError) as refused:
        journal.record(last)
    assert refused.value.message.key.endswith(f".{key}")
    assert refused.value.explain("en") != refused.value.explain("pt-BR")
    assert isinstance(refused.value, SoftRefusal) == ((key, lines) in SOFT)
    if (key, lines) in SOFT:
        assert journal.record(f"ruling {last}").step.events[-1].checks[0].endswith(key)


def test_the_sample_passes_and_its_books_balance():
    (sample,) = (Path(__file__).parents[2] / "sample_sessions").glob("ludosystem-*.txt")
    balances = play(sample.read_text(encoding="utf-8")).read().state.balances
    assert sorted(balances.values()) == [-1, 0, 1]


def test_the_example_in_the_docs_passes():
    page = (Path(__file__).parents[2] / "docs/games/ludosystem.md").read_text(encoding="utf-8")
    assert play(page.split("```text\n")[1].split("```")[0]).read().state.latest.total == 5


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
    assert journal.read().state.game.role(step) == role


def test_what_a_secret_die_gives_stays_beside_it():
    journal = at_table("secret npc Vulto: Vigor d8\nsecret hurt Vulto 5\nreveal Vulto")
    state = journal.read("mesa").state
    (row,) = state.game.readings(state, state.owners.latest())
    assert [note.params["left"] for note in row.notes] == [13]
    journal.record_all("attribute Vulto: Vigor d6\nexpect health Vulto 16")


@pytest.mark.parametrize("typed", ["teste Ana.Vigor+Mov", "teste Ana.Vigor + Mov", "teste Ana.Vigor+"])
def test_completion_goes_on_after_the_plus(typed):
    offers = complete(typed, at_table("").read().state, "pt-BR")
    assert typed.removesuffix("Mov") + "Movimento " in [typed[: c.start] + c.replacement for c in offers]


def test_an_unknown_name_lists_the_sheet_in_the_readers_language():
    with pytest.raises(LineError) as refused:
        at_table("").record("test Ogro.xyz vs 5")
    assert "Vigor, Movimento, Percepção, Vontade, Luta" in refused.value.explain("pt-BR")
