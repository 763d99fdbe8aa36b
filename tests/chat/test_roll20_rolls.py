"""The rolls in a Roll20 archive: formulas, tooltips, groups and tables."""

import pytest

from chat.roll20_archives import archive, block, div, inline, only, record, rolled, spans, throw
from genesys_journal.importers.common.log import ChatDice, ChatRoll
from genesys_journal.importers.roll20.reader import read
from genesys_journal.importers.roll20.rolls import roll_of


@pytest.mark.parametrize(
    ("typed", "formula", "purpose"),
    [
        ("1d20 - ataque", "1d20", "ataque"),
        ("1d20 2 goblins", "1d20", "2 goblins"),
        ("4dF+2 for the raft", "4dF+2", "for the raft"),
        ("1d20cs>19 + 1[FOR] + 2[PROF] &{tracker}", "1d20cs>19 + 1 + 2", "FOR, PROF"),
        ("floor( {1d8, 1d6}kh1 / 2 ) (de novo)", "floor( {1d8, 1d6}kh1 / 2 )", "(de novo)"),
    ],
)
def test_the_formula_is_told_from_what_it_was_for(typed, formula, purpose):
    assert roll_of(typed, 1, []) == ChatRoll(formula, 1, purpose=purpose)


@pytest.mark.parametrize(
    ("total", "tooltip", "dice", "dropped"),
    [
        (-1, f"4dF = ({spans('+', '-', 0, -1)})", [(0, (1, -1, 0, -1))], ()),
        (2, "4df+1 = (1+-1+0+1)+1", [(0, (1, -1, 0, 1))], ()),
        (10, f"1d20+(2)+1d4 = ({spans(5)})+(2)+({spans(3)})", [(20, (5,)), (4, (3,))], ()),
        (7, "1d20+(2) = (5)+(2)", [], ()),
        (9, f'2d20kh1 = (<span class="basicdiceroll dropped">4</span>+{spans(9)})', [(20, (4, 9))], (4,)),
        (1, f'{{2d10}}>6 = {{({spans(8)}+<span class="basicdiceroll">1)}}', [(10, (8, 1))], ()),
    ],
)
def test_a_tooltip_gives_the_dice(total, tooltip, dice, dropped):
    (roll,) = only(div(inline(total, f"Rolling {tooltip}"))).rolls
    assert (roll.dice, roll.dropped) == (tuple(ChatDice(*kind) for kind in dice), dropped)


def test_a_group_drops_its_losing_part():
    group = {"type": "G", "rolls": [[throw(8, 5)], [throw(6, 2)]], "results": [{"v": 5}, {"v": 2, "d": True}]}
    (roll,) = only(archive(rolled("{1d8,1d6}kh1/2", 2.5, group))).rolls
    assert roll == ChatRoll("{1d8,1d6}kh1/2", 2.5, (ChatDice(8, (5,)), ChatDice(6, (2,))), (2,))


TABLE = {"type": "R", "table": "clima", "results": [{"v": 0, "tableItem": {"name": "chuva"}}]}


@pytest.mark.parametrize(
    ("text", "kept", "unread"),
    [
        (archive(rolled("1d6/0", float("inf"))), "1d6/0", 1),
        (archive(rolled("1t[clima]", 0, TABLE)), "1t[clima] = chuva", 1),
        (archive(record("dano $[[0]]", inlinerolls=[{"expression": "1d6"}])), "dano [[1d6]]", 1),
        (div(block("1d6", "NaN", 2), kind="rollresult"), "rolling 1d6 ( 2 + ) = NaN", 1),
        (div(inline("chuva", "Rolling 1t[clima] = (chuva)")), "chuva", 1),
        (div(inline(12, "Rolling floor(25/2) = floor(25/2)")), "12", 0),
    ],
)
def test_what_is_no_readable_roll_stays_in_the_text(text, kept, unread):
    log = read(text)
    assert ([(message.text, message.rolls) for message in log.messages], log.unread_rolls) == (
        [(kept, ())],
        unread,
    )
