import random
import re
import textwrap
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest

from genesys_journal import Journal, JournalError, LineError
from genesys_journal.core.messages import catalogue_page
from genesys_journal.core.registry import GAMES
from genesys_journal_projections.recap import recap_of
from playing import play

ROOT = Path(__file__).parents[2]
TWO_EVENINGS = ROOT / "tests" / "examples" / "10-two-evenings.txt"
SAMPLES = sorted((ROOT / "sample_sessions").glob("*.txt"))

TABLE = """
contract vitality Health
contract starting-pcn 9
player Ann, Ben
character Ivy of Ann
character Max of Ben
quale Ivy exist: Health Fair
quale Max exist: Health Fair
skill Ivy: Climbing Fair, Dodge Fair, Sword Fair
predicate Ivy: "Born on a cliff" 2, "Afraid of heights" 2
npc Troll: Health Fair, Club Fair, Dodge Fair, Damage Good
session The bridge
scene Under it
"""


def played(text):
    return play(textwrap.dedent(text), after=TABLE)


@cache
def loaded(path):
    return Journal.from_notation(path)


def only(session):
    return range(session, session + 1)


def told(journal, language="en", view="players", **options):
    journal = played(journal) if isinstance(journal, str) else journal
    return "\n".join(recap_of(journal.read(view), language, **options).texts())


def sentences(story):
    return [s for chapter in story.chapters for passage in chapter.passages for s in passage.sentences]


def test_a_use_is_credited_only_if_the_roll_would_have_gone_otherwise_without_it():
    assert "Born on a cliff" in told("test Ivy.Climbing vs Decent evoke Born +1 dice 0000")
    assert "Born on a cliff" not in told("test Ivy.Climbing vs Fair evoke Born +1 dice 0000")
    assert "Drawing on Wings" in told(
        "minutia Ivy: Wings Poor Extraordinary\ntest Ivy.Climbing vs Fair evoke Wings"
    )


both_forms = pytest.mark.parametrize("short", [False, True], ids=["full", "short"])


@both_forms
@pytest.mark.parametrize(
    ("lines", "is_fact"),
    [
        ("test Ivy.Climbing vs Fair dice 0000 -- scales the pier", True),
        ("test Ivy.Climbing vs Good dice 0000 -- scales the pier", False),
        ("test Ivy.Climbing vs Good dice 0000 -- scales the pier\nstar", False),
        ("test Ivy.Climbing impossible -- scales the pier", False),
        ("test Ivy.Climbing vs Good dice 0000 -- scales the pier\npartial -- she is stuck", False),
        ("oppose Ivy.Climbing dice 0000 vs Troll.Club dice +000 -- scales the pier", False),
        ("test Ivy.Climbing vs Fair compel Afraid -2 dice 0000 -- scales the pier", False),
        ("test Ivy.Climbing vs Fair compel Afraid -2 dice 0000 -- scales the pier\nrefuse", True),
        ("test Ivy.Climbing vs Good compel Born +2 dice 0000 -- scales the pier\nrefuse", False),
        ("test Ivy.Climbing vs Decent dice 0000 -- scales the pier\nconsequence Ivy: Dodge -1", True),
        ("attack Ivy.Sword on Troll vs Good damage Poor dice 0000 -- scales the pier", False),
        ("attack Ivy.Sword on Troll vs Fair damage Poor dice 0000 -- scales the pier", False),
        ("attack Ivy.Sword on Troll vs Fair damage Poor direct dice 0000 -- scales the pier", True),
        ("a Ivy.Sword on Troll vs Fair damage Poor 0000 -- scales the pier\nd Troll.Dodge 0000", False),
        ("a Ivy.Sword on Troll vs Fair damage Poor 0000 -- scales the pier\nd Troll.Dodge -000", True),
        ("a Ivy.Sword on Troll vs Fair damage Poor 0000 -- scales the pier\ntake Troll", True),
        ("a Troll.Club on Ivy vs Fair 0000\nd Ivy.Dodge 0000 -- scales the pier", True),
        ("a Troll.Club on Ivy vs Fair 0000\nd Ivy.Dodge -000 -- scales the pier", False),
        ("secret test Ivy.Climbing vs Fair dice 0000 -- scales the pier\nreveal s1", True),
        ("secret test Ivy.Climbing vs Good dice 0000 -- scales the pier\nreveal s1", False),
    ],
)
def test_an_intent_is_told_as_fact_only_once_it_has_come_true(lines, is_fact, short):
    story = told(lines, short=short)
    assert bool(re.search("Ivy(, who)? scales the pier", story)) == ("scales the pier" in story) == is_fact


def test_what_is_always_in_survives_a_crowded_evening():
    chatter = "\n".join(
        f"scene Room {n}\nnote Room {n} is as damp and as dull as the last." for n in range(60)
    )
    journal = played(
        chatter
        + textwrap.dedent("""
        note The moon turns green.
        star
        thread Who rang the bell?
        thread Where is the key?
        resolve bell -- The troll.
        element Crown of Ivy
        track Ivy.Raft stages Build 1
        mark Ivy.Raft
        damage Ivy Good
        consequence Ivy: "Broken wrist" 2 on Sword
        death Max -- under the ice
        character Zed of Ben
        experience Ivy: "Saw the moon"
        """)
    )
    story = recap_of(journal.read("players"), "en", sessions=only(1), short=True)
    text = "\n".join(story.texts())
    lasting = ["Max dies", "Zed", "Broken wrist", "Crown", "Raft", "The troll.", "Where is the key?"]
    assert [part for part in (*lasting, "Saw the moon", "moon turns green") if part not in text] == []
    assert "Room 0 is" in text
    assert "Room 59 is" not in text
    assert story.words <= 200


def test_first_notes_and_what_was_turned_come_before_other_detail():
    routine = "test Ivy.Dodge vs Poor dice 0000 -- steps over yet another puddle\n" * 60
    turned = """
        test Ivy.Climbing vs Good evoke Born +2 dice 0000 -- scales the pier
        test Ivy.Sword vs Good dice ++00 -- cuts the rope
        scene On top
        note The wind howls.
        """
    story = told(routine + textwrap.dedent(turned), sessions=only(1), short=True)
    assert "Drawing on “Born on a cliff”, Ivy scales the pier." in story
    assert "Against the odds, Ivy cuts the rope." in story
    assert "The wind howls." in story


@both_forms
@pytest.mark.parametrize(
    "lines",
    [
        "off ZZZ",
        "off ZZZ\nstar 13 -- ZZZ",
        "note ZZZ\nundo",
        "note ZZZ\namend 13 note Rain.",
        'create Ann event "ZZZ"\nstar -- ZZZ indeed\nveto',
        'create Ann event "ZZZ"\ncontest Ben\nwithdraw\nstar',
        'create Ann event "ZZZ"\ncontest Ben\ninsist\nstar -- ZZZ\noverrule Ben 2',
        'create Ann event "ZZZ"\nsession Next\nruling veto',
        "create Ann element ZZZ\ngive ZZZ to Ivy\nveto",
        'create Ann predicate Ivy: "ZZZ" 2\ntest Ivy.Dodge vs Good evoke ZZZ +2 dice 0000 -- ducks\nveto',
        "compel Ivy.Climbing with Afraid -2 -- ZZZ\nstar\nrefuse",
        "track Ivy.ZZZ stages One 1\ntest Ivy.Climbing vs Good on ZZZ compel Born +2 dice 0000\nrefuse",
        "damage Ivy Good -- ZZZ\nstar -- ZZZ\nabsorb Ivy to Fair",
        "attack Troll.Club on Ivy vs Fair direct dice 0000 -- ZZZ\nabsorb Ivy to Fair",
        "secret note ZZZ\nsecret thread ZZZ?",
    ],
)
def test_table_talk_and_what_never_happened_are_never_in(lines, short):
    journal = played(lines)
    assert "ZZZ" not in told(journal, short=short) + told(journal, short=short, sessions=only(1))


@pytest.mark.parametrize(
    "reduction", ["absorb Ivy to Fair", "absorb Ivy with Born -2", 'consequence Ivy: "Limp" 2 on Dodge']
)
def test_a_defeat_that_a_reduction_lifted_is_never_in(reduction):
    assert "Ivy and Max go down" in told("damage Ivy, Max Good")
    story = told(f"damage Ivy, Max Good\n{reduction}")
    assert "Max goes down. Ivy stays standing" in story.replace("\n", " ")
    assert "Ivy and Max go" not in story


@pytest.mark.parametrize("view", ["players", "mesa"])
def test_a_revealed_secret_belongs_to_the_evening_of_its_revealing(view):
    journal = played("secret note The guide lies.\nsession Next\nreveal s1")
    assert "The guide lies." not in told(journal, view=view, sessions=only(1))
    assert "The guide lies." in told(journal, view=view, sessions=only(2))
    assert told(journal, view=view).count("The guide lies.") == 1


def test_the_mesa_is_told_which_sentences_are_secret():
    story = told("secret test Ivy.Dodge vs Fair dice 0000 -- spots the trap\nsay Ivy: Onward", view="mesa")
    assert re.findall(r"\(Secret\).*", story) == ["(Secret) Ivy spots the trap."]


@both_forms
def test_names_are_todays(short):
    story = told(loaded(TWO_EVENINGS), "pt-BR", sessions=only(1), short=short)
    assert "Anacleto solda o badalo" in story
    assert "Anacelto" not in story


@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_no_sentence_gives_a_character_a_gender(language):
    pages = ["recap", *(f"{game}.story" for game in GAMES)]
    sentences = " ".join(text for page in pages for text in catalogue_page(language, page).values())
    gendered = (
        r"he|she|his|her|him|d?el[ea]s?|mort[oa]s?|(?:derrot|cur|acert|golpe)ad[oa]s?|(?:fer|ating)id[oa]s?"
    )
    assert re.findall(rf"\b(?:{gendered})\b", sentences, re.IGNORECASE) == []


@pytest.mark.parametrize("language", ["en", "pt-BR"])
@pytest.mark.parametrize("path", [TWO_EVENINGS, *SAMPLES], ids=lambda path: path.name)
def test_the_short_form_is_short_names_everyone_and_has_no_entry_numbers(path, language):
    moment = loaded(path).read("players")
    for sessions in [None, *map(only, range(1, moment.state.sessions + 1))]:
        story = recap_of(moment, language, sessions=sessions, short=True)
        text = " ".join(sentence.text for sentence in sentences(story))
        full = recap_of(moment, language, sessions=sessions)
        with_whom = " ".join(c.passages[0].sentences[0].text for c in full.chapters if c.session)
        heroes = [o.name for o in moment.state.owners.values() if o.is_character and o.keeper]
        assert 100 < story.words <= 200
        assert [name for name in heroes if name in with_whom and name not in text] == []
        assert not re.search(r"\b(entry|entrada) \d|#\d|\|", text)


def test_the_second_evening_in_short():
    story = told(loaded(TWO_EVENINGS), "pt-BR", sessions=only(2), short=True)
    expected = [
        "A cheia chega três dias antes",
        "Zefa chama o Sacristão pelo nome de batismo",
        "“Puxa a corda, Anacleto. Desse eu não recuo.”",
        "Firmino morre, segurando a escada.",
        "fica de pé, a um preço: “Mão esmagada”",
        "Luzia",
        "Facão passa de Firmino para Luzia.",
        "Ele abriu as comportas com gente na igreja.",
        "Quem vai contar ao Coronel que o sino tocou?",
        "Percepção Decente",
        "“Toquei para os mortos”",
        "Duda",
    ]
    assert [part for part in expected if part not in story] == []


def test_when_even_the_lasting_does_not_fit_deaths_stay_and_the_reader_is_told():
    stars = f"note {'very ' * 80}long.\nstar\n" * 40
    story = recap_of(played(f"death Max\n{stars}").read(), "en", sessions=only(1), short=True)
    assert story.words <= 200
    assert {"Max dies.", "The rest is in the full recap."} <= set(story.texts())


def test_related_entries_share_a_sentence_that_lists_them():
    journal = played("attack Troll.Club on Ivy vs Fair dice 0000\ndefend Ivy.Dodge dice -000")
    last = sentences(recap_of(journal.read(), "en"))[-1]
    assert (last.text, last.entries) == ("The Troll strikes Ivy, who goes down.", ("13", "14"))


def test_a_crowd_is_told_as_one():
    story = told("npc Rat x4: Health Poor\ndamage Rat1, Rat2, Rat3 Good")
    assert "Four rats appear.\nThree rats go down." in story


def test_wording_varies_and_is_the_same_each_time():
    lines = "attack Troll.Club on Ivy vs Fair damage Small direct dice 0000\nnote Rain.\n" * 3
    assert len({line for line in told(lines).splitlines() if line.startswith("The Troll")}) == 3
    assert told(lines) == told(lines)


def test_a_star_brings_in_what_would_be_left_out_even_weeks_later():
    lines = "test Ivy.Dodge vs Poor dice 0000\nskill Max: Juggling Good\nnote Rain.\nsession Next\n"
    assert not re.search("Dodge|Juggling", told(lines))
    story = told(lines + "star 13\nstar 14\nstar 15 -- It pours", sessions=only(1))
    assert re.search(r"Ivy succeeds at Dodge\.\n.*Juggling.*\nIt pours\.", story)
    assert "Rain." not in story


def test_a_range_holds_its_sessions_and_what_lies_between_them():
    journal = played(
        "note One.\nsession B\nnote Two.\nend\nnote Meanwhile.\nsession C\nnote Three.\nend\nn After."
    )
    notes = re.compile("One|Two|Meanwhile|Three|After")
    assert notes.findall(told(journal, sessions=range(2, 4))) == ["Two", "Meanwhile", "Three"]
    assert notes.findall(told(journal, sessions=only(2))) == ["Two"]
    assert recap_of(journal.read(), "en", sessions=only(9)).chapters == ()


def test_one_characters_story_keeps_their_part_and_its_setting():
    story = told(loaded(TWO_EVENINGS), "pt-BR", character="firm")
    assert "Firmino morre" in story
    assert "A cheia chega três dias antes" in story
    assert "A represa baixou" not in story
    assert "Zefa" not in story


def test_a_character_who_has_left_the_game_still_has_a_story():
    assert "Max dies." in told("death Max\nremove Max", character="max")
    with pytest.raises(JournalError, match="Did you mean Ivy"):
        told("", character="Ivvy")


@pytest.mark.parametrize("seed", range(12))
def test_any_game_can_be_told_and_secrets_change_nothing(seed):
    choose = random.Random(seed).choice
    lines = """
        test Ivy.Climbing vs Decent compel Afraid -1 dice {dice} -- climbs
        test Ivy.Dodge vs Fair evoke Born +1 dice {dice}
        attack Troll.Club on Ivy vs Fair dice {dice} -- to crush
        attack Ivy.Sword on Troll vs Fair damage Fair compel Afraid -1 direct dice {dice} -- stabs
        defend Ivy.Dodge compel Afraid -1 dice {dice} -- ducks
        take Ivy|refuse|partial -- nearly|star|star -- what a night|undo|veto|contest Ben|insist|withdraw
        absorb Ivy to Fair|consequence Ivy: Sword -2|heal Ivy.Sword|permanent Ivy.Sword
        revive Ivy|revive Troll
        create Ann element Rope|give Rope to Ivy|modify Ann Troll.Club Poor|scene On|session Next|rest 2 weeks
        """
    lines = [line.strip() for line in re.split(r"[|\n]", lines) if line.strip()]
    journal, twin = played(""), played("")
    for _ in range(90):
        line = choose(lines).format(dice=choose(["+000", "0000", "--00", "++00"]))
        journal.record(choose(["secret note Hush.", "secret test Max.Health vs Fair dice 0000 -- lurks"]))
        if line == "undo":  # A bare one would take back the secret.
            line = f"undo {twin.read().entries}"
        with suppress(LineError):
            journal.record(line)
            twin.record(line)
    for language in ("en", "pt-BR"):
        for short in (False, True):
            story = recap_of(journal.read("players"), language, short=short)
            assert story == recap_of(twin.read("mesa"), language, short=short)
            assert all(sentence.entries for sentence in sentences(story))
            assert not short or story.words <= 200


@pytest.mark.parametrize(
    "line", ["thread Who?", "grant Ann 1", "scene Above", "end", "declare Ivy: I run", "remove Troll"]
)
def test_any_entry_of_the_story_can_be_starred_in_the_tables_words(line):
    assert "What a night." in told(f"{line}\nstar -- What a night", short=True)


def test_a_revealed_attack_is_not_told_as_having_landed():
    journal = played("""
        secret npc Wolf: Bite Good, Strength Good
        secret npc Hound: Dodge Good, Health Good
        secret attack Wolf.Bite on Hound vs Fair dice 0000 -- tears its throat out
        secret defend Hound.Dodge dice ++00
        reveal Wolf.Bite
        reveal s3
    """)
    told = " ".join(recap_of(journal.read("players"), "en").texts())
    assert "Wolf attacks with Bite" in told
    assert "throat" not in told


def test_an_attack_that_an_import_interrupted_is_told_with_its_answer():
    journal = played("""
        session One
        attack Troll.Club on Ivy vs Fair dice +000 -- to crush
        imported session 2024-01-15
        take Ivy
    """)
    [chapter] = recap_of(journal.read("players"), "en", sessions=range(1, 2)).chapters
    assert chapter in recap_of(journal.read("players"), "en").chapters
