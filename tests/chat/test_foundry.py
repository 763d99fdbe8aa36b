import datetime as dt
import json
import random
from urllib.parse import quote

import pytest

from genesys_journal.chat import foundry
from genesys_journal.chat.log import ChatDice, ChatMessage, ChatRoll
from genesys_journal.errors import JournalError
from genesys_journal.language import LANGUAGES, Message

USER = "u" * 16
NOON = 1_700_049_600_000


def record(key="a", **fields):
    usual = {"type": 2, "user": USER, "timestamp": NOON, "speaker": {"alias": "Iara"}, "whisper": []}
    return {"_id": key, **usual, "content": "Row!", "blind": False, **fields}


def lines(*records):
    return "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in records)


def read(**fields):
    return foundry.read(lines(record(**fields)))


def message(**fields):
    (only,) = read(**fields).messages
    return only


def die(sides, *faces, dropped=(), kind="Die"):
    results = [{"result": face, "active": at not in dropped} for at, face in enumerate(faces)]
    return {"class": kind, "number": len(faces), "faces": sides, "results": results}


def roll(formula, total, *terms, **fields):
    return {"class": "Roll", "formula": formula, "total": total, "terms": list(terms), **fields}


def inline(data):
    return f'<a class="inline-roll" data-roll="{quote(json.dumps(data))}"><i></i> {data["total"]}</a>'


FUDGE = roll("4dF + 2", 3, die(3, 1, 0, -1, 1, kind="FateDie"), "+", 2)
D6 = roll("1d6", 4, die(6, 4))
DRAWN = (
    '<div class="dice-roll"><div class="dice-result"><div class="dice-formula">2d6kh</div>'
    '<div class="dice-tooltip"><ol class="dice-rolls"><li class="roll die d6">5</li>'
    '<li class="roll die d6 discarded">2</li></ol></div><h4 class="dice-total">5</h4></div></div>'
)
DRAWN_ROLL = ChatRoll("2d6kh", 5, (ChatDice(6, (5, 2)),), (2,))
SHAPES = {
    "lines": "\n" + lines(record()) + "\n",
    "array": json.dumps([record()]),
    "indented array": json.dumps([record()], indent=2),
    "object": json.dumps(record(), indent=2),
    "wrapped": json.dumps({"world": "Rio", "messages": [record()]}, indent=1),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_message(shape):
    noon = dt.datetime(2023, 11, 15, 12, tzinfo=dt.UTC)
    assert foundry.recognises(SHAPES[shape])
    assert foundry.read(SHAPES[shape]).messages == [
        ChatMessage(f"foundry:a:{NOON}", noon, "Iara", text="Row!")
    ]


@pytest.mark.parametrize("shape", SHAPES)
def test_a_file_cut_anywhere_is_known_and_refused_at_its_last_line(shape):
    text = SHAPES[shape].rstrip()
    for end in range(text.index("speaker"), len(text)):
        assert foundry.recognises(text[:end])
        with pytest.raises(JournalError) as caught:
            foundry.read(text[:end])
        assert caught.value.message.key == "foundry.cut_off"
        assert caught.value.message.params["line"] == text[:end].rstrip().count("\n") + 1


@pytest.mark.parametrize("broken", ['{"_id":"b",', '{"_id":"b', "<<<<<<< HEAD", "[" * 100_000], ids=len)
def test_a_damaged_line_is_named(broken):
    with pytest.raises(JournalError) as caught:
        foundry.read(f"{lines(record())}{broken}\n{lines(record('c'))}")
    assert (caught.value.message.key, caught.value.message.params["line"]) == ("foundry.damaged", 2)
    assert all("messages.db" in caught.value.explain(language) for language in LANGUAGES)


@pytest.mark.parametrize(
    "other",
    [
        {"_id": "a", "name": "Iara", "type": "character", "flags": {"last": record()}},
        {"_id": "a", "name": "Macro", "author": USER, "command": json.dumps(record())},
        {"guild": {}, "messages": [{"id": "1", "timestamp": "2024-01-01", "author": {}, "content": "x"}]},
        {"sha256": "0", "entry": {"author": USER, "events": [record()]}},
        [{"speaker": "Iara", "timestamp": NOON}],
    ],
)
def test_other_json_is_not_recognised(other):
    assert not foundry.recognises(lines(other, other))
    assert not foundry.recognises(json.dumps(other, indent=2))


def test_the_last_line_for_an_id_holds_and_messages_are_in_time_order():
    log = foundry.read(
        lines(
            record("z", timestamp=NOON + 1, content="draft"),
            record("gone"),
            record("y", content="first\u2028line"),
            record("x", content="second"),
            record("z", timestamp=NOON + 1, content="third"),
            {"$$deleted": True, "_id": "gone"},
            {"$$indexCreated": {"fieldName": "_id"}},
        )
    )
    assert [each.text for each in log.messages] == ["first line", "second", "third"]
    assert log.skipped == {
        Message(f"foundry.skipped.{why}"): 1 for why in ("deleted", "superseded", "no_message")
    }


def test_a_speaker_without_an_alias_is_the_user_whose_other_names_are_given():
    nameless = record("b", user=None, author=USER, speaker={"alias": ""})
    welcome = record("c", speaker={"alias": "Foundry"}, flags={"core": {"nue": True}})
    log = foundry.read(lines(record(), nameless, welcome))
    assert (log.messages[1].speaker, log.other_names) == (USER, {USER: ["Iara"]})


def test_records_without_ids_are_all_kept():
    assert len({each.id for each in foundry.read(lines(record(None), record(None))).messages}) == 2


@pytest.mark.parametrize(
    "fields", [{"whisper": [USER]}, {"blind": True}, {"whisper": USER}, {"whisper": {}}, {"blind": "no"}]
)
def test_whispers_blind_rolls_and_doubtful_ones_are_private(fields):
    assert message(**fields).is_private


@pytest.mark.parametrize("field", ["content", "flavor"])
@pytest.mark.parametrize(
    "mark", ['class="secret"', 'data-visibility="gm"', 'class="x gm-only"', "hidden", 'style="display: none"']
)
def test_a_secret_block_becomes_a_private_message(field, mark):
    html = f"A chest.<section {mark}>It bites for {inline(D6)}.</section>"
    public, secret = read(**{"content": "", field: html}).messages
    assert (public.text, public.rolls, public.is_private) == ("A chest.", (), False)
    assert (secret.text, len(secret.rolls), secret.is_private) == ("It bites for 4.", 1, True)
    assert secret.id != public.id


def test_a_stored_roll_that_is_shown_only_in_a_secret_block_is_private():
    html = f'A chest.<section class="secret">{DRAWN}</section>'
    public, secret = read(content=html, rolls=[roll("2d6kh", 5)]).messages
    assert (public.rolls, secret.rolls) == ((), (DRAWN_ROLL,))


def test_rolls_that_only_share_a_total_are_all_kept():
    other = DRAWN.replace("2d6kh", "2d6kl")
    html = other + DRAWN + inline(roll("1d8", 5))
    rolled = message(content=html, rolls=[roll("2d6kh", 5)])
    assert [each.formula for each in rolled.rolls] == ["2d6kh", "2d6kl", "1d8"]


def test_a_revealed_secret_and_a_link_are_plain_words():
    html = '<section class="secret revealed">Ask @UUID[Actor.x]{Caio} &amp; run.</section>'
    assert message(content=html).text == "Ask Caio & run."


@pytest.mark.parametrize(
    ("fields", "manner"),
    [
        ({"type": 1}, "speech"),
        ({"type": 1, "content": "((back soon))"}, "table_talk"),
        ({"type": 3}, "action"),
        ({"type": "base", "style": 3}, "action"),
        ({"type": 0, "content": '<div class="chat-card"><h3>Oar</h3></div>'}, "card"),
        ({"type": 0, "flags": {"narrator-tools": {"type": "narration"}}}, "narration"),
    ],
)
def test_manner(fields, manner):
    assert message(**fields).manner == manner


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


POOL = {"class": "PoolTerm", "terms": ["1d8", "1d6"], "rolls": [roll("1d8", 7, die(8, 7)), D6]}
BEFORE_V07 = {"class": "Die", "faces": 20, "rolls": [{"roll": 3, "discarded": True}, {"roll": 9}]}
DAMAGE = {
    "class": "Grouping",
    "term": {"class": "ArithmeticExpression", "operands": [die(6, 4), {"number": 2}]},
}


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


ODD = [None, True, -1, 1e308, 10**30, float("nan"), "", "²", "<a", '{"', [], [[]], [None], {}, {"total": []}]
RICH = record(
    content=DRAWN + inline(D6),
    flavor="Remo",
    rolls=[roll("x", 9, POOL, DAMAGE, dice=[BEFORE_V07], options={"flavor": "y"})],
)
FATEX = record(flags={"fatex": {"chatCard": {"rolls": [{"name": "x", "rank": 1, "faces": [1, 0]}]}}})


def with_one_odd_value(value):
    yield from ODD
    if isinstance(value, dict):
        yield from ({**value, key: odd} for key in value for odd in with_one_odd_value(value[key]))
    elif isinstance(value, list):
        yield from ([odd, *value] for each in value for odd in with_one_odd_value(each))


def test_every_record_of_odd_types_is_kept_or_counted():
    for odd in (*with_one_odd_value(RICH), *with_one_odd_value(FATEX)):
        log = foundry.read(json.dumps([odd]))
        assert len(log.messages) + log.skipped.total() == 1


def test_a_record_nested_to_any_depth_is_read_or_refused():
    for depth in range(800, 1010):
        try:
            assert foundry.read('{"rolls":[' + "[" * depth + "]" * depth + "]}").unread_rolls == 1
        except JournalError as error:
            assert error.message.key == "foundry.damaged"


def test_a_mutated_file_is_read_or_refused():
    chance, text, outcomes = random.Random(8), lines(RICH, {**FATEX, "_id": "b"}), set()
    for _ in range(400):
        at = chance.randrange(len(text))
        mutated = text[:at] + chance.choice(['"', "{", "]", "\\", "\n", "<", "%", "9", ""]) + text[at + 1 :]
        foundry.recognises(mutated)
        try:
            outcomes.add(foundry.read(mutated).tool)
        except JournalError as error:
            outcomes.add(error.message.key)
    assert {"Foundry VTT", "foundry.damaged"} <= outcomes
