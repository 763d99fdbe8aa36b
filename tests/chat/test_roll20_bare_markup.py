import pytest

from genesys_journal.importers import roll20
from genesys_journal.importers.common.log import ChatDice


def page(body, classes="message general"):
    return f'<div class="{classes}" data-messageid="a"><span class="by">Iara:</span>{body}</div>'


def dice(body, classes="message general"):
    (message,) = roll20.read(page(body, classes)).messages
    (roll,) = message.rolls
    return roll.dice


def test_a_message_needs_no_class_for_its_kind():
    text = page("Row!", "message")
    assert roll20.recognises(text)
    assert [(each.speaker, each.text) for each in roll20.read(text).messages] == [("Iara", "Row!")]


def test_dice_in_one_row_are_shared_out_by_the_formula():
    row = "".join(f'<div class="diceroll d6"><div class="didroll">{face}</div></div>' for face in "+-0+5")
    body = f'<div class="formula">rolling 4df+1d6</div>{row}<div class="rolled">6</div>'
    assert dice(body, "message rollresult") == (ChatDice(0, (1, -1, 0, 1)), ChatDice(6, (5,)))


@pytest.mark.parametrize(
    ("shown", "faces"),
    [
        ("+ + 0 -", (1, 1, 0, -1)),
        ("+, +, 0, -", (1, 1, 0, -1)),
        ("++++", (1, 1, 1, 1)),
        ("++++0+-", (1, 1, 0, -1)),
    ],
)
def test_fudge_signs_in_a_tooltip(shown, faces):
    body = f'<span class="inlinerollresult" title="Rolling 4dF = ({shown})">{sum(faces)}</span>'
    assert dice(body) == (ChatDice(0, faces),)
