"""The recap credits an outcome to its own cause, and tells as fact only what is decided and stands."""

import random
import re

import pytest

from genesys_journal_projections import recap_of
from playing import play

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
FORD = """
player Ana, Ben
contract vitality Health
character Tor of Ana
character Mara of Ben
skill Tor: Axe Good, Saw Fair
skill Mara: Oar Good, Dodge Fair
quale Mara exist: Health Fair
npc Wolf x6: Health Poor, Bite Good
session Night
scene Ford
"""
LUDO = """
contract game ludosystem
npc Tor: Vigor d6, Vontade d6, Movimento d6, Percepção d6, Luta d6, Esquiva d6
npc Mara: Vigor d6, Movimento d6, Percepção d6, Luta d6, Esquiva d6
npc Wolf: Vigor d6, Movimento d6, Percepção d6, Luta d6, Esquiva d6
session Night
"""
VICTORY = "contract game 3det\nnpc Tor: P2 H2 R2\nnpc Wolf: P1 H1 R1\nsession Night\n"
CHASE = """
contract game savage-worlds
npc Tor: Driving d8
npc Wolf: Driving d8
session Night
chase Tor.Driving speed 140 vs Wolf.Driving speed 110
"""
CTHULHU = """
contract game cthulhu
contract initiative dex
npc Tor: DEX 12
npc Wolf: DEX 12
session Night
"""


def sentences(lines, kind="scene", view="players", **options):
    story = recap_of(play(lines).read(view), "en", **options)
    passages = [passage for chapter in story.chapters if chapter.session for passage in chapter.passages]
    return [sentence.text for passage in passages if passage.kind == kind for sentence in passage.sentences]


def told(lines, **options):
    return " ".join(sentences(lines, **options))


both_forms = pytest.mark.parametrize("short", [False, True], ids=["full", "short"])


@both_forms
def test_a_fall_is_credited_to_the_blow_that_caused_it(short):
    lines = """
        attack Tor.Axe on Wolf1 vs Fair damage Legendary dice ++00
        attack Mara.Oar on Wolf2 vs Fair damage Ridiculous dice 0000
        take Wolf1
        take Wolf2
    """
    story = told(FORD + lines, short=short, sessions=range(1, 2))
    assert story == "Tor strikes the first wolf, who goes down. Mara hits the second wolf."


@both_forms
def test_a_consequence_is_told_with_the_blow_that_it_softens(short):
    lines = """
        attack Wolf1.Bite on Mara vs Fair damage Good dice 0000
        attack Tor.Axe on Wolf2 vs Fair damage Ridiculous dice 0000
        take Mara
        take Wolf2
        consequence Mara: "Limp" 2 on Oar
    """
    expected = (
        "The first wolf strikes Mara, who stays standing, at a price: “Limp”. Tor hits the second wolf."
    )
    assert told(FORD + lines, short=short, sessions=range(1, 2)) == expected


@pytest.mark.parametrize("seed", range(10))
def test_however_attacks_and_answers_are_shuffled_each_fall_has_its_own_blow(seed):
    chance = random.Random(seed)
    blows = {f"Wolf{n}": chance.choice(["Tor.Axe", "Mara.Oar"]) for n in range(1, 7)}
    felled = chance.sample(sorted(blows), 3)
    lines, attacked = [], set()
    for wolf in chance.sample([*blows, *blows], 12):
        damage = "Legendary" if wolf in felled else "Ridiculous"
        attack = f"attack {blows[wolf]} on {wolf} vs Fair damage {damage} dice 0000"
        lines.append(f"take {wolf}" if wolf in attacked else attack)
        attacked.add(wolf)
    for short in (False, True):
        story = told(FORD + "\n".join(lines), short=short)
        credited = set(re.findall(r"(\w+) [a-z ]+? the (\w+) wolf, who (?:goes down|falls)", story))
        assert credited == {(blows[wolf].partition(".")[0], ORDINALS[int(wolf[-1]) - 1]) for wolf in felled}


@pytest.mark.parametrize(
    ("lines", "second"),
    [
        ("damage Wolf1 Legendary", "The first wolf goes down."),
        ("defeat Wolf1", "The first wolf goes down."),
        ("track Mara.Raft stages Build 1\nmark Mara.Raft", "Mara sees it through to the end (Raft)."),
        ("test Tor.Axe vs Poor dice 0000 -- lights a fire", "Tor lights a fire."),
    ],
)
def test_neighbours_share_neither_a_sentence_nor_its_opening(lines, second):
    first = "test Tor.Saw vs Good dice +++0 -- fells a tree\n"
    assert sentences(FORD + first + lines) == ["Against the odds, Tor fells a tree.", second]


def test_one_characters_story_does_not_join_across_what_it_leaves_out():
    lines = (
        "test Mara.Oar vs Poor 0000 -- rows\na Tor.Axe on Wolf1 vs Fair damage Good 0000\ndamage Mara Good"
    )
    assert sentences(FORD + lines, character="Mara") == ["Mara rows.", "Mara goes down."]


def test_a_stars_words_take_the_place_of_the_blow_where_it_lands():
    lines = """
        attack Tor.Axe on Wolf1 vs Fair damage Legendary dice 0000
        star -- The axe sings
        attack Mara.Oar on Wolf2 vs Fair damage Ridiculous direct dice 0000
        take Wolf1
    """
    assert told(FORD + lines) == "Mara strikes the second wolf. The axe sings. The first wolf goes down."


def test_a_half_successful_defence_does_not_erase_the_blow():
    lines = "a Wolf1.Bite on Mara vs Fair damage Good 0000\nd Mara.Dodge 0000\npartial -- the oar is saved"
    assert told(FORD + lines).startswith("The first wolf strikes Mara, who goes down. Mara only half")


@both_forms
@pytest.mark.parametrize(
    ("answer", "is_fact"),
    [("", False), ("star -- It gives way", False), ("insist", True), ("withdraw", False)],
)
def test_a_contested_creation_is_told_only_once_its_creator_insists(answer, is_fact, short):
    lines = f'create Ana event "The bridge gives way"\ncontest Ben\n{answer}\nend'
    assert ("gives way" in told(FORD + lines, short=short)) == is_fact


@pytest.mark.parametrize("view", ["players", "mesa"])
@pytest.mark.parametrize(
    ("lines", "stays"),
    [
        ("t Tor.Axe vs Good 0000\nstar -- The oak falls\namend 11 t Tor.Axe vs Good ----", False),
        ("t Tor.Axe vs Good 0000\nstar -- The oak falls\namend 11 t Tor.Axe vs Good ----\nundo 13", True),
        ("t Tor.Axe vs Good ----\namend 11 t Tor.Axe vs Good 0000\nstar 11 -- The oak falls", True),
        ("note Timbr!\nstar -- The oak falls\namend 11 note Timber!", True),
    ],
)
def test_a_stars_words_go_with_the_roll_that_is_amended_away(lines, stays, view):
    assert ("The oak falls" in told(FORD + lines, view=view)) == stays


def test_each_session_lists_all_that_it_left_open():
    lines = "session\nthread Who?\nend\nplayer Ana\nsession\nthread Why?\nsession\nresolve Who\nsession"
    assert sentences(lines, "open") == ["Who?", "Who?", "Why?", "Why?", "Why?"]
    assert [chapter.session for chapter in recap_of(play(lines).read(), "en").chapters] == [1, 2, 3, 4]


def test_in_ludosystem_each_answer_goes_with_its_own_attack():
    lines = """
        attack Tor unarmed on Wolf dice 2 2
        attack Wolf unarmed on Mara dice 1 1
        damage Tor dice 1
        take Wolf
        defend Mara dodge dice 5 5
    """
    first, second = sentences(LUDO + lines)
    assert first.startswith("Tor attacks the Wolf, who loses ")
    assert second == "The Wolf attacks Mara, who dodges."


def test_in_ludosystem_a_death_that_a_ruling_overturns_is_not_told():
    lines = "death Tor\nact Wolf -- howls\nruling death-test Tor vs 2 dice 5 5"
    assert sentences(LUDO + lines) == ["The Wolf howls.", "Tor clings to life."]


@pytest.mark.parametrize(
    "lines",
    [
        LUDO + "secret test Tor.Vigor+Luta vs 2 dice 3 3 -- lifts the gate",
        VICTORY + "secret test Tor Power vs 2 dice 3 -- lifts the gate",
    ],
    ids=["ludosystem", "3det"],
)
def test_a_revealed_roll_is_told(lines):
    assert "lifts the gate" in told(f"{lines}\nreveal s1")


def test_in_3det_a_test_with_no_target_is_not_told_as_done():
    assert told(VICTORY + "test Tor Power dice 3 -- lifts the gate") == (
        "Tor makes a test of Power (lifts the gate)."
    )


def test_in_a_chase_an_escape_is_only_begun():
    story = told(CHASE + "round Tor KS QH, Wolf 2D\nflee Tor dice 6 -- is never seen again")
    assert story.endswith("Tor makes a break for it (is never seen again).")


@pytest.mark.parametrize(("kept", "is_told"), [("", True), ("QH", False), ("QH\nkeep Tor Joker", True)])
def test_in_a_chase_a_joker_that_is_given_up_opens_nothing(kept, is_told):
    lines = f"round Tor Joker QH, Wolf 2D\n{kept and 'keep Tor '}{kept}"
    assert ("perfect opening" in told(CHASE + lines)) == is_told


def test_in_cthulhu_a_fight_starts_in_the_order_that_was_settled():
    story = told(CTHULHU + "initiative Tor, Wolf\nreorder Wolf before Tor")
    assert story == "A fight breaks out: the Wolf acts first, then Tor."


def test_in_cthulhu_whoever_is_named_first_is_not_blamed_for_the_fight():
    assert (
        told(CTHULHU + "initiative Tor\ninitiative Wolf")
        == "Tor gets into a fight. The Wolf joins the fight."
    )
