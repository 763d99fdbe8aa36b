"""Every verb has a form, which offers what the rules allow and writes what the notation reads."""

import re
from itertools import cycle
from pathlib import Path
from random import Random

import pytest

from genesys_journal import Journal, JournalError, Voice
from genesys_journal.core import LANGUAGES, Keyword, simple
from genesys_journal.core.registry import GAMES
from genesys_journal.games import SHEET, game_of, load_game
from genesys_journal.guidance.buttons import on_entry
from genesys_journal.guidance.forms import InPlainWords, Sitter, form_of, label_of
from genesys_journal.guidance.forms.template import TYPED, Group, Hole, holes_in, template_of
from genesys_journal.guidance.menu import menu_of
from genesys_journal.guidance.seats import THE_MESA
from genesys_journal.journal.recording.grammar import parse, verbs_of
from genesys_journal.notation.files import read_lines
from genesys_journal_projections.preview import preview_of
from tapping import Game

SAMPLES = Path(__file__).parents[2] / "sample_sessions"
A_SAMPLE = {game: next(SAMPLES.glob("en-*" if game == "genesys" else f"{game}-*")) for game in GAMES}
PREFIXES = ("secret", "ruling", "public", "after")


def half_played(game):
    journal, lines = Journal.in_memory(), [line.text for line in read_lines(A_SAMPLE[game])]
    journal.record_all("\n".join(lines[: len(lines) * 3 // 5]))
    return journal


def keywords_in(items):
    for item in items:
        if isinstance(item, Keyword):
            yield item
        elif isinstance(item, Hole):
            yield from keywords_in(sum(item.branches.values(), item.kinds))
        elif isinstance(item, Group):
            yield from keywords_in(item.items)


@pytest.mark.parametrize("name", GAMES)
def test_every_verb_has_a_form_with_its_words_labels_and_help(name):
    game = load_game(name)
    listed = {it.form for _, its in menu_of(game.state(), THE_MESA, "en") for it in its}
    holes = list(holes_in(template_of(game, SHEET)))
    for verb in verbs_of(game):
        word, template = verb.verb.english, template_of(game, verb.verb.english)
        assert word in listed or not game.state.currencies
        holes += (hole for hole in holes_in(template) if not label_of(game.state(), f"{word}-{hole.label}"))
        asked = {spelling for keyword in keywords_in(template) for spelling in keyword.spellings} | {"vs"}
        helps = Voice().text(verb.help(game, "form"))
        assert {simple(it) for it in re.findall(r"(?<![\w+])[a-z][a-z-]+\b", helps)} <= asked | {"all"}, word
        for language in LANGUAGES:
            meaning = Voice(language).text(InPlainWords(verb.help(game, "meaning")))
            assert not re.search(r"\b(?!PCN|DEX|DES)[A-Z]{3,}\b|\bN\b", meaning), meaning
    assert {it.label for it in holes if not label_of(game.state(), it.label, f"quale-{it.label}")} == set()


@pytest.mark.parametrize(("name", "language"), [*zip(GAMES, cycle(LANGUAGES)), ("genesys", "pt-BR")])
def test_whatever_is_picked_writes_a_line_of_the_notation(name, language):
    journal, random, written = half_played(name), Random(language), set()
    sitter, state = Sitter(journal.rehearsal(), language), journal.read().state
    for verb in (SHEET, *(it.verb.english for it in verbs_of(game_of(state)))):
        form, extras = form_of(sitter, verb, {}), 2
        while fields := [it for it in form.fields if not it.answer and (it.is_typed or it.options)]:
            needed = [it for it in fields if it.is_required]
            if not (needed or (extras := extras - 1) > 0):
                break
            field = random.choice(needed[:1] or fields)
            answer = (
                TYPED[field.kind].sample.strip('"x') if field.is_typed else random.choice(field.options).id
            )
            form = form_of(sitter, form.name, {**form.answers, field.name: answer, "more": "yes"})
        assert all(Voice(language, state).text(it.label) for field in form.fields for it in field.options)
        for line in form.lines if verb not in ("imported", "expect") else ():
            assert parse(line, state).command.verb.english in (verb, line.split()[0]) or verb == SHEET
            written.add(verb)
        assert form.lines or form.lack or verb in PREFIXES
    assert len(written) > 0.7 * len(verbs_of(game_of(state)))


@pytest.mark.parametrize(
    ("before", "form", "answers", "field", "offered"),
    [
        ("", "evoke", {"shifted": "Iara.Rowing", "source": "Iara.Strength"}, "shift", "+1 +2"),
        ("", "evoke", {"shifted": "Iara.Rowing", "source": "Iara.Dodge"}, "shift", "-1"),
        (
            "",
            "evoke",
            {"shifted": "Iara.Rowing", "source": 'Iara."Never turns back"'},
            "shift",
            "-2 -1 +1 +2",
        ),
        (
            "charge Ana 3",
            "evoke",
            {"shifted": "Iara.Rowing", "source": 'Iara."Never turns back"'},
            "shift",
            "-2 -1",
        ),
        ('create Ana event "A ford"\ncontest Ben', "contest", {}, "player", "Cris"),
        ("attack Bandit.Knife on Iara vs Poor dice 0", "take", {}, "who", "Iara"),
        (
            "damage Iara Good",
            "absorb",
            {"who": "Iara"},
            "goal",
            "Insignificant Ridiculous Small Poor Mediocre Fair Decent",
        ),
        ("minutia Bandit: Health Fair", "attack", {"tested": "Iara.Rowing"}, "victim", 'Bandit."Vitality"'),
        ("defeat Bandit", "revive", {}, "who", "Bandit"),
        ("", "revive", {}, "who", ""),
    ],
)
def test_a_form_offers_only_what_is_legal_now(before, form, answers, field, offered):
    game = Game(f"grant Ana 9\n{before}" if form == "absorb" else before)
    (asked,) = (it for it in game.form("Mesa", form, **answers).fields if it.name == field)
    assert [option.id for option in asked.options] == offered.split()


def test_the_mesa_can_overrule_and_keeps_what_she_entered():
    game, answers = Game("charge Ana 3"), {"player": "Ana", "made": "A ford"}
    with pytest.raises(JournalError, match="has 0"):
        preview_of(game.sitter("Mesa"), game.form("Mesa", "create", **answers))
    assert game.tap("Mesa", "create", **answers, ruling="yes").line == 'ruling create Ana event "A ford"'


def test_a_line_that_names_a_secret_is_one():
    game = Game("secret npc Spy: Poison Good")
    assert game.tap("Mesa", "test", tested="Spy.Poison", difficulty="Fair").number == "s2"


@pytest.mark.parametrize(
    ("form", "answers", "odds"),
    [
        ("test", {"tested": "Iara.Rowing", "difficulty": "Good"}, "38%"),
        ("test", {"tested": "Iara.Rowing", "difficulty": "Good", "source": "Strength", "shift": "+2"}, "81%"),
        ("oppose", {"tested": "Iara.Rowing", "rival": "Bandit.Knife"}, "42%"),
    ],
)
def test_a_preview_has_the_odds_and_never_the_dice(form, answers, odds):
    game = Game()
    preview = preview_of(game.sitter("Mesa"), game.form("Mesa", form, **answers))
    assert Voice().text(preview.odds) == f"{odds} to succeed"
    assert not any(fact.spelled_out for told in preview.told for fact in told.facts)
    assert game.journal.read().entries == 13


@pytest.mark.parametrize(("goal", "about"), [(3, 85), (5, 50), (7, 15)])
def test_other_games_odds_are_near_the_true_ones(goal, about):
    """One d6 and an attribute of 1, which a 6 counts twice."""
    game = Game(campaign="contract game 3det\nnpc Rat: P1 H1 R1")
    preview = preview_of(game.sitter("Mesa"), game.form("Mesa", "test", attribute="Power", goal=str(goal)))
    assert Voice().text(preview.odds) == f"About {about}% to succeed"


@pytest.mark.parametrize("name", GAMES)
def test_an_amendment_opens_on_the_entry_as_it_stands(name):
    journal = half_played(name)
    sitter, steps = Sitter(journal.rehearsal(), "en"), journal.read().steps()
    entries = [step.number for step in steps if step.events and not step.is_correction]
    forms = {entry: form_of(sitter, "amend", {"entry": entry}) for entry in entries}
    assert all(form.lines[0].startswith(f"amend {entry} ") for entry, form in forms.items())
    in_notation = [form.lines[0] for form in forms.values() if form.name == "line"]
    assert len(in_notation) < len(forms) / 4, in_notation


def test_what_a_form_wrote_is_amended_in_that_form_with_its_own_dice():
    game, answers = (
        Game(),
        {"tested": "Iara.Rowing", "difficulty": "Good", "source": "Iara.Strength", "shift": "+1"},
    )
    first = game.tap("Mesa", "test", **answers, intent="rows, hard: 3 miles")
    form = game.form("Mesa", "amend", entry=first.number)
    assert form.name == "test" and form.answers.items() >= answers.items()
    game.tap("Mesa", "test", **form.answers | {"difficulty": "Fair"})
    now = next(game.journal.read().steps_from(first.number))
    assert now.line == first.line.replace("vs Good", "vs Fair")
    assert now.events[-1].roll.effort.throw == first.events[-1].roll.effort.throw


def test_five_goblins_and_a_whole_sheet_are_one_form_each_and_all_or_nothing():
    game = Game()
    game.tap("Mesa", "npc", name="Goblin", copies="5", level="Poor")
    sheet = {"name": "Kit", "player": "Cris", "level": "Fair", "skill": "Stealth", "level5": "Good"}
    with pytest.raises(JournalError):
        game.tap("Mesa", "sheet", **sheet, predicate="Stealth", relevance="1", minutia="Exist", level6="Good")
    game.tap("Mesa", "sheet", **sheet)
    game.journal.record_all("expect stages Goblin5 4\nexpect stages Kit 6\nexpect level Kit.Stealth Good")


@pytest.mark.parametrize(
    ("campaign", "answers", "line"),
    [
        ("npc Boto: Exist Good", {"tested": "Exist", "difficulty": "Good"}, "teste Boto.Existir contra Boa"),
        (
            "contract game 3det\nnpc Boto: P1 H1 R1",
            {"attribute": "Power", "skill": "Fighting"},
            "teste Boto Poder com Luta",
        ),
        (
            "contract game ludosystem\nnpc Boto: Will d6",
            {"trait": "Will", "difficulty": "easy"},
            "teste Boto.Vontade contra fácil",
        ),
    ],
)
def test_a_form_in_one_language_is_recorded_and_amended_in_the_contratos(campaign, answers, line):
    game = Game(
        campaign=f"{campaign}\ncontract language pt-BR".replace(
            "npc Boto: Exist", "character Boto\nattribute Boto: Exist"
        )
    )
    shown = game.form(
        "Mesa", "test", **{key: f"Boto.{it}" if key == "tested" else it for key, it in answers.items()}
    )
    step = game.tap("Mesa", "test", **shown.answers)
    assert step.line == line
    for game.language in LANGUAGES:
        assert game.form("Mesa", "amend", entry=step.number).name == "test"


def test_players_are_listed_as_on_the_first_page():
    assert Game().tap("Mesa", "player", names="Bia, Zé Luís e Léo").line == 'player Bia, "Zé Luís", Léo'


def test_a_target_that_was_tapped_first_stays_chosen():
    form = Game().form("Mesa", "attack", victim="Iara.Vitality")
    assert [it.answer for it in form.fields if it.name == "victim"] == ['Iara."Vitality"']


@pytest.mark.parametrize(
    ("line", "seat", "player"),
    [
        ("transfer Ben 1 to Ana", "Mesa", "Ben"),
        ("grant Cris 1", "Mesa", "Cris"),
        ("charge Ben 1", "Ana", "Ana"),
    ],
)
def test_a_dispute_starts_with_the_player_whose_spend_it_is(line, seat, player):
    game = Game(line)
    (button,) = (it for it in on_entry(game.sitter(seat), "14", game.waiting) if it.form == "dispute")
    assert game.form(seat, "dispute", **button.answers).lines == [f"dispute {player} on 14"]


@pytest.mark.parametrize(
    ("form", "answers", "lines"),
    [
        ("sheet", {}, ["character Kit"]),
        ("sheet", {"exist.2": "Grit", "level.2": "Good"}, ["character Kit", "quale Kit Exist: Grit Good"]),
        ("sheet", {"level": "Good"}, ["character Kit", "quale Kit Exist: Health Good"]),
        ("sheet", {"exist": "Grit"}, []),
        ("npc", {}, ["npc Kit"]),
    ],
)
def test_a_prefilled_row_is_shown_and_left_out_until_it_is_touched(form, answers, lines):
    shown = Game().form("Mesa", form, name="Kit", **answers)
    assert list(shown.lines) == lines
    assert next(it.answer for it in shown.fields if it.row) == answers.get("exist", "Health")
