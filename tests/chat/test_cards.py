"""What systems, modules, sheets and bots draw: the rolls that fell, and only what players were shown."""

import json
import random
from pathlib import Path

import pytest

from chat import roll20_archives as roll20
from chat.foundry_records import DRAWN, NOON, die, lines, message, read, record, roll
from genesys_journal.importers import discord, foundry
from genesys_journal.importers.common.log import ChatDice, ChatRoll, in_figures
from genesys_journal.importers.common.rolls import adds_up
from genesys_journal.importers.files import read_log
from genesys_journal.importers.roll20.reader import read as read_roll20

LOGS = Path(__file__).parent / "logs"
SECRET = "secret"


def told(log):
    return [(*[SECRET] * it.is_private, it.text, *map(in_figures, it.rolls)) for it in log.messages]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("total-with-die-badge", [("Sling", "1d20 + 5 [9] → 14")]),
        ("taken-back-damage", [("Zuleica is hurt for 4.",)]),
        ("folded-tooltip", [("A hard success", "1dt + 1d10 [1] [7] → 17 (Listening at the hatch (40%))")]),
        ("fatex-continued", [("", "4dF + 2 [+ 0 - +] → 3 (Rowing)")] * 2),
        ("tags-run-together", [("", "1d20 + 6 [11] → 17 (Haggling Spoken Slow Wits +2 Practised +4)")]),
        (
            "hidden-from-players",
            [
                ("Lullaby\nA fishwife",),
                (SECRET, "Countess Orla in disguise"),
                ("Bite — 23",),
                (SECRET, "Bonus +11", "1d20 + 11 [12] → 23 (Bite)"),
                (SECRET, "The key is under the third barrel."),
                ("Cold grip",),
                (SECRET, "Drains one point of Wits each round"),
                ("Sling\nEel warden",),
                (SECRET, "19"),
            ],
        ),
    ],
)
def test_a_foundry_card(name, expected):
    log = read_log(LOGS / f"{name}.json")
    assert (told(log), log.unread_rolls) == (expected, 0)


def tooltip(sides, *faces):
    items = "".join(f'<li class="roll die d{sides}">{face}</li>' for face in faces)
    return f'<div class="dice-tooltip"><ol class="dice-rolls">{items}</ol></div>'


def total(number, classes=""):
    return f'<h4 class="dice-total {classes}">{number}</h4>'


def drawn(formula, *parts, classes=""):
    return f'<div class="dice-roll {classes}"><div class="dice-formula">{formula}</div>{"".join(parts)}</div>'


def lancer(formula, number, *dice):
    inside = f'<span>{formula}</span><span class="dice-total">{number}</span>'
    return drawn(inside, *dice, classes="lancer-dice-roll")


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (
            drawn("1d20 + 3", tooltip(20, 10), tooltip(20, 4), total(13), total(7)),
            ("", "1d20 + 3 [10] → 13", "1d20 + 3 [4] → 7"),
        ),
        (
            drawn("1d8 + 3", tooltip(8, 4), total('<div class="red-base-damage">7</div><div>Cold</div>')),
            ("Cold", "1d8 + 3 [4] → 7"),
        ),
        (lancer("1d6 + 1", 5, tooltip(6, 4)) * 2, ("", "1d6 + 1 [4] → 5")),
        (lancer("1d20", 9, tooltip(20, 9)) * 2, ("", "1d20 [9] → 9", "1d20 [9] → 9")),
        ("<p>Heat</p>" + lancer("2", 2), ("Heat\n2",)),
    ],
)
def test_drawn_rolls(html, expected):
    log = read(content=html)
    assert (told(log), log.unread_rolls) == ([expected], 0)


@pytest.mark.parametrize(
    "html",
    [
        drawn("1d20 + 3", tooltip(20, 4), tooltip(20, 10), total(7, "ignored"), total(13)),
        f'<div class="reroll-discard">{drawn("1d20 + 3", tooltip(20, 4), total(7))}</div>'
        f'<div class="reroll-second">{drawn("1d20 + 3", tooltip(20, 10), total(13))}</div>',
    ],
)
def test_a_discarded_throw_is_a_dropped_die(html):
    card = message(content=html)
    dice = (ChatDice(20, (10,)), ChatDice(20, (4,)))
    assert (card.text, card.rolls) == ("", (ChatRoll("1d20 + 3", 13, dice, (4,)),))


@pytest.mark.parametrize(
    "html", [drawn("1d20 + 3", tooltip(20, 10), total(1310)), '<div class="odd-roll__total">1310</div>']
)
def test_a_card_that_only_looks_like_a_roll_is_kept_as_text_and_counted(html):
    log = read(content=html)
    assert ("1310" in log.messages[0].text, log.messages[0].rolls, log.unread_rolls) == (True, (), 1)


def test_a_targets_save_is_not_the_casters_roll_and_an_open_name_is_no_secret():
    names = "".join(f'<span class="midi-qol-{who}TokenName">Eel</span>' for who in ("gm", "player"))
    log = read(content=f'{names}<div class="midi-qol-save-tooltip">{DRAWN}</div>')
    assert (told(log), log.unread_rolls) == ([("Eel",), (SECRET, "2d6kh 5 2 5")], 0)


def test_the_common_tongue_is_no_secret():
    assert not message(flags={"polyglot": {"language": "common"}}).is_private


@pytest.mark.parametrize(("options", "totals"), [({"sfx": {"id": "fate4df"}}, [4]), ({}, [4, 1])])
def test_a_reroll_of_fate_core_fell_once(options, totals):
    dice = die(3, 1, 0, -1, 1, kind="FateDie") | {"options": options}
    first = record("a", content="4", flavor="Remo", rolls=[roll("4df", 4, dice)])
    again = record("b", content="1", flavor="Reroll", rolls=[roll("4df", 1, dice)], timestamp=NOON + 9_000)
    assert [each.total for it in foundry.read(lines(first, again)).messages for each in it.rolls] == totals


def test_every_bots_roll_is_read():
    rolls = [each for it in read_log(LOGS / "discord-bots.json").messages for each in it.rolls]
    assert [each.total for each in rolls] == [9, 13, 8, 2, 20, 21]
    assert rolls[1] == ChatRoll("4d6k3", 13, (ChatDice(6, (1, 6, 4, 3)),), (1,), "stamina")


@pytest.mark.parametrize(
    ("content", "is_bot", "expected", "unread"),
    [
        ("`1310` ⟵ [10] 1d20 + 3", True, [("1310 ⟵ [10] 1d20 + 3",)], 1),
        ("||`3` ⟵ [3] 1d6||", True, [(SECRET, "3 ⟵ [3] 1d6")], 1),
        ("a ||b *c*|| d", False, [("a […] d",), (SECRET, "a b c d")], 0),
        ("||https://example.org/a|| b", False, [("[…] b",), (SECRET, "https://example.org/a b")], 0),
        ("`a || b || c`", False, [("a || b || c",)], 0),
    ],
)
def test_discords_spoilers_and_impossible_totals(content, is_bot, expected, unread):
    log = discord.read(json.dumps({"messages": [{"content": content, "author": {"isBot": is_bot}}]}))
    assert (told(log), log.unread_rolls) == (expected, unread)


def thrown(formula, sides, face):
    return {"expression": formula, "results": roll20.result(face, roll20.throw(sides, face))}


CONCEALED = '<div>A chest.<div style="display:none">It bites for {}.</div></div>'


@pytest.mark.parametrize(
    "archive",
    [
        roll20.archive(roll20.record(CONCEALED.format("$[[0]]"), inlinerolls=[thrown("1d6", 6, 4)])),
        roll20.div(CONCEALED.format(roll20.inline(4, "Rolling 1d6 = (4)"))),
    ],
)
def test_what_a_roll20_script_conceals_is_secret(archive):
    assert told(read_roll20(archive)) == [("A chest.",), (SECRET, "It bites for 4.", "1d6 [4] → 4")]


@pytest.mark.parametrize(
    ("way", "expected"),
    [
        ("advantage", ["1d20 [20] [4] → 20", "1d8 [5] → 5"]),
        ("disadvantage", ["1d20 [4] [20] → 4"]),
    ],
)
def test_roll20s_sheet_keeps_one_throw_and_only_the_critical_damage_that_counts(way, expected):
    fields = "{{r1=$[[0]]}} {{" + way + "=1}} {{r2=$[[1]]}} {{crit1=$[[2]]}}"
    unthrown = {"expression": "0d20", "results": roll20.result(0)}
    rolls = [thrown("1d20", 20, 4), thrown("1d20", 20, 20), thrown("1d8", 8, 5), unthrown]
    card = roll20.only(roll20.archive(roll20.record(fields, rolltemplate="atkdmg", inlinerolls=rolls)))
    assert list(map(in_figures, card.rolls)) == expected


def test_roll20s_greyed_throw_is_dropped_and_an_impossible_total_is_text():
    low, high, odd = (roll20.inline(n, f"Rolling 1d20 = ({face})") for n, face in ((4, 4), (9, 9), (77, 7)))
    log = read_roll20(roll20.div(f'<span class="sheet-grey">{low}</span>{high}{odd}'))
    assert (told(log), log.unread_rolls) == ([("9 77", "1d20 [9] [4] → 9")], 1)


def test_only_the_true_total_adds_up():
    chance = random.Random(18)
    for _ in range(200):
        formula, dice, true = "2", [], 2
        for _ in range(chance.randint(1, 3)):
            sides, sign, times = chance.choice([0, 6, 20]), chance.choice([1, -1]), chance.randint(1, 2)
            faces = [chance.randint(1, sides) if sides else chance.randint(-1, 1) for _ in range(3)]
            formula += f" {'+' if sign > 0 else '-'} (3d{sides or 'F'}[cold]) * {times}"
            dice.append(ChatDice(sides, tuple(faces)))
            true += sign * sum(faces) * times
        assert [adds_up(ChatRoll(formula, true + off, tuple(dice))) for off in (-1, 0, 1)] == [0, 1, 0]
        assert [adds_up(ChatRoll(formula, stated)) for stated in (true, 1310)] == [True, False]
