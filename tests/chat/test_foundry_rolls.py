"""The rolls in Foundry's messages: stored, inline and drawn."""

import json
from urllib.parse import quote

import pytest

from chat.foundry_records import (
    BEFORE_V07,
    D6,
    DAMAGE,
    DRAWN,
    DRAWN_ROLL,
    FUDGE,
    POOL,
    die,
    inline,
    message,
    read,
    roll,
)
from genesys_journal.importers.common.log import ChatDice, ChatRoll


@pytest.mark.parametrize("content", ["3", 3, "4df+2", "", "undefined"])
@pytest.mark.parametrize(
    "stored", [{"roll": json.dumps(FUDGE)}, {"rolls": [json.dumps(FUDGE)]}, {"rolls": [FUDGE]}]
)
def test_a_roll_has_its_flavor_as_purpose_and_no_text(stored, content):
    rolled = message(content=content, flavor="<h1>Remo</h1>upstream", **stored)
    assert rolled.text == ""
    assert rolled.rolls == (ChatRoll("4dF + 2", 3, (ChatDice(0, (1, 0, -1, 1)),), (), "Remo upstream"),)


def test_flavor_without_a_roll_is_text():
    assert message(flavor="Round 2").text == "Round 2 — Row!"


@pytest.mark.parametrize(
    ("terms", "apart", "dice", "dropped"),
    [
        ([die(3, 2, 3)], [], [(3, (2, 3))], ()),
        ([die(6, 6, 1, 4, dropped=[1])], [], [(6, (6, 1, 4))], (1,)),
        ([], [BEFORE_V07], [(20, (3, 9))], (3,)),
        ([{"number": 4}, "+", die(6, 4)], [die(6, 4)], [(6, (4,)), (6, (4,))], ()),
        ([{"class": "ParentheticalTerm", "term": "1d6", "roll": D6}], [], [(6, (4,))], ()),
        ([{"class": "ParentheticalTerm", "roll": D6}], [die(6, 4)], [(6, (4,))], ()),
        ([{**POOL, "results": [{"active": True}, {"active": False}]}], [], [(8, (7,)), (6, (4,))], (4,)),
        ([{"class": "InstancePool", "rolls": [roll("(1d6+2)", 6, DAMAGE)]}], [], [(6, (4,))], ()),
        ([{**die(8, 2), "number": roll("1d2", 1, die(2, 1))}], [], [(2, (1,)), (8, (2,))], ()),
        ([die(2, 1, kind="Coin")], [], [], ()),
    ],
)
def test_dice_are_found_wherever_a_version_keeps_them(terms, apart, dice, dropped):
    (rolled,) = message(rolls=[json.dumps(roll("x", 9, *terms, dice=apart))]).rolls
    assert ([(each.sides, each.faces) for each in rolled.dice], rolled.dropped) == (dice, dropped)


@pytest.mark.parametrize(("stated", "total"), [(5, "5"), (5.0, "5"), (20.13, "20.13"), (0, "0")])
def test_the_total_is_as_stated(stated, total):
    assert repr(message(rolls=[{**FUDGE, "total": stated}]).rolls[0].total) == total


@pytest.mark.parametrize("total", [None, float("nan"), float("inf"), "many", True, 10**400], ids=type)
def test_a_roll_without_a_total_is_kept_as_text(total):
    log = read(content="", flavor="Remo", rolls=[json.dumps({**FUDGE, "total": total})])
    assert (log.messages[0].text, log.messages[0].rolls, log.unread_rolls) == ("Remo — 4dF + 2", (), 1)


def test_inline_rolls_count_and_buttons_do_not():
    button = '<a class="inline-roll roll" data-formula="1d8">1d8</a>'
    log = read(content=f'Hits {inline(D6)}, or {button}, or <a class="inline-roll" data-roll="%7B">2</a>')
    assert (log.messages[0].text, log.unread_rolls) == ("Hits 4, or 1d8, or 2", 1)
    assert log.messages[0].rolls == (ChatRoll("1d6", 4, (ChatDice(6, (4,)),)),)


def test_an_inline_roll_in_the_old_escapes():
    data = quote('{"formula":"1d6[for') + "%E7a%u2605" + quote(']","total":4}')
    assert (
        message(content=f'<a class="inline-roll" data-roll="{data}">4</a>').rolls[0].formula == "1d6[força★]"
    )


@pytest.mark.parametrize("stored", [[], [roll("2d6kh", 5, die(6, 5, 2, dropped=[1]))]])
def test_a_drawn_roll_counts_once_and_is_no_text(stored):
    rolled = message(type=0, content=f"<p>Oar</p>{DRAWN}", rolls=stored)
    assert (rolled.text, rolled.rolls) == ("Oar", (DRAWN_ROLL,))


@pytest.mark.parametrize(
    ("data", "content", "expected"),
    [
        ({"faces": [1, 1, 0, -1]}, "", ("4dF + 3 - 1", 3, 0)),
        ({"faces": [1, 1, 0, -1]}, '<b class="fatex-roll__total">+7</b>', ("4dF + 3 - 1", 7, 0)),
        ({"faces": [2, 6], "options": {"rollmode": "1d6-1d6"}}, "", ("1d6 - 1d6 + 3 - 1", -2, 6)),
    ],
)
def test_fatex(data, content, expected):
    flags = {"fatex": {"chatCard": {"rolls": [{"name": "Remo", "rank": 3, "bonus": -1, **data}]}}}
    rolled = message(content=f'<div class="fatex-roll">Remo {content}</div>', rolls=[], flags=flags)
    formula, total, sides = expected
    assert rolled.text == ""
    assert rolled.rolls == (ChatRoll(formula, total, (ChatDice(sides, tuple(data["faces"])),), (), "Remo"),)
