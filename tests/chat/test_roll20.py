import base64
import datetime as dt
import json
import random
from html import escape

import pytest

from genesys_journal import progress
from genesys_journal.chat.log import ChatDice, ChatRoll
from genesys_journal.chat.roll20 import read, recognises
from genesys_journal.chat.roll20.rolls import roll_of
from genesys_journal.errors import JournalError
from genesys_journal.language import Message

# Its first digits are 0, 23 and six zeros: 23 * 64 ** 6 milliseconds.
REAL_ID = "-M------abcdefghijkl"
ITS_TIME = dt.datetime.fromtimestamp(23 * 64**6 / 1000, dt.UTC)


def page(body):
    head = "<head><title>Chat Log for Rio &amp; Mar</title></head>"
    return f"<!DOCTYPE html><html>{head}<body>{body}</body></html>"


def div(content, by=None, kind="general", stamp=None, key="m1"):
    head = (f'<span class="tstamp">{stamp}</span>' if stamp else "") + (
        f'<span class="by">{by}:</span>' if by else ""
    )
    return f'<div class="message {kind}" data-messageid="{key}">{head}{content}</div>'


def inline(total, tooltip):
    return f'<span class="inlinerollresult showtip" original-title="{escape(tooltip)}">{total}</span>'


def spans(*faces):
    return "+".join(f'<span class="basicdiceroll">{face}</span>' for face in faces)


def block(typed, total, *faces, dropped=None):
    dice = "".join(
        f'<div class="diceroll d6 {"dropped" * (index == dropped)}"><div class="didroll">{face}</div>+</div>'
        for index, face in enumerate(faces)
    )
    return (
        f'<div class="formula">rolling {typed}</div><div class="formula formattedformula">'
        f'<div class="dicegrouping">({dice})</div></div><strong>=</strong><div class="rolled">{total}</div>'
    )


def script(value, encoding="utf-8"):
    data = base64.b64encode(json.dumps(value, ensure_ascii=False).encode(encoding)).decode()
    return f'<script type="text/javascript">var msgdata = "{data}";</script>'


def archive(*records):
    return page(script([{f"m{index}": record for index, record in enumerate(records)}]))


def record(content, kind="general", **more):
    return {"who": "Iara (GM)", "type": kind, "content": content, **more}


def throw(sides, *faces, dropped=None):
    results = [{"v": face, "d": index == dropped} for index, face in enumerate(faces)]
    return {"type": "R", "dice": len(faces), "sides": sides, "results": results}


def result(total, *terms):
    return {"type": "V", "rolls": terms, "total": total}


def rolled(typed, total, *terms, kind="rollresult"):
    return record(json.dumps(result(total, *terms)), kind, origRoll=typed)


def only(text):
    (message,) = read(text).messages
    return message


OAR = [{"expression": "2d6+1[Força]", "results": result(8, throw(6, 3, 4))}]
OAR_SHOWN = inline(8, f'<img src="q.png"> Rolling 2d6+1[Força] = ({spans(3, 4)})+1')
TWINS = {
    "fudge": (
        rolled("4dF + 2 vencer o rio", 3, throw(3, 1, -1, 0, 1)),
        div(block("4dF + 2 vencer o rio", 3, "+", "-", "0", "+"), "Iara (GM)", "rollresult", key=REAL_ID),
        ("speech", "", (ChatRoll("4dF + 2", 3, (ChatDice(0, (1, -1, 0, 1)),), (), "vencer o rio"),)),
    ),
    "dropped": (
        rolled("3d7d1", 12, throw(7, 7, 1, 5, dropped=1)),
        div(block("3d7d1", 12, 7, 1, 5, dropped=1), "Iara", "rollresult", key=REAL_ID),
        ("speech", "", (ChatRoll("3d7d1", 12, (ChatDice(7, (7, 1, 5)),), (1,)),)),
    ),
    "inline": (
        record("**Remo** $[[0]], é [isso](https://example.org) <ufa>", inlinerolls=OAR),
        div(f"<b>Remo</b> {OAR_SHOWN}, é <a>isso</a> &lt;ufa&gt;", "Iara", key=REAL_ID),
        ("speech", "Remo 8, é isso <ufa>", (ChatRoll("2d6+1", 8, (ChatDice(6, (3, 4)),), (), "Força"),)),
    ),
    "template": (
        record(" {{name=Remar}} {{Teste=$[[0]]}} {{nota=}}", rolltemplate="default", inlinerolls=OAR),
        div(
            '<div class="sheet-rolltemplate-default"><table><caption>Remar</caption>'
            f"<tr><td>Teste</td><td>{OAR_SHOWN}</td></tr></table></div>",
            "Iara",
            key=REAL_ID,
        ),
        ("card", "Remar — Teste: 8", (ChatRoll("2d6+1", 8, (ChatDice(6, (3, 4)),), (), "Remar, Força"),)),
    ),
}


@pytest.mark.parametrize("name", TWINS)
def test_data_and_markup_give_the_same_message(name):
    data, drawn, expected = TWINS[name]
    message = only(page(drawn))
    assert only(page(script([{REAL_ID: data}]))) == message
    assert (message.manner, message.text, message.rolls) == expected
    assert (message.id, message.time, message.speaker, message.is_private) == (
        REAL_ID,
        ITS_TIME,
        "Iara",
        False,
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (div("oi"), True),
        (archive(record("oi"))[:-40], True),
        ('<html><title>Chat Log for Rio</title><link href="https://app.roll20.net/a', True),
        (page("<p>oi</p>"), False),
        (json.dumps({"content": div("oi")}), False),
        (
            f"<html><pre>{escape(div('oi'))}</pre><script>x = '{div('oi')}'</script><!-- {div('oi')} -->",
            False,
        ),
        ('<html><div class="message" data-messageid="7">oi</div><script>var msgdata = "";</script>', False),
    ],
)
def test_an_archive_is_known_by_its_content(text, expected):
    assert recognises(text) is expected


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
def test_data_is_preferred_and_keeps_its_accents(encoding):
    log = read(page(div("desenhado", "Caio") + script([None, {"m1": record("coração")}], encoding)))
    assert (log.tool, log.title, [message.text for message in log.messages]) == (
        "Roll20",
        "Rio & Mar",
        ["coração"],
    )


def test_a_message_that_speaks_of_msgdata_is_a_message():
    assert only(page(div('var msgdata = "W3s', "Caio") + script([]))).text == 'var msgdata = "W3s'


@pytest.mark.parametrize(
    ("text", "key"),
    [
        (archive(record("oi"))[:-40], "data_cut_off"),
        (page('<script>var msgdata = "W3siYSI6";</script>'), "data_damaged"),
        (page('<script>var msgdata = "W3sçi";</script>'), "data_damaged"),
        (page(div("oi")).removesuffix("</body></html>"), "page_cut_off"),
        (div("oi") + div("tchau")[:-8], "message_cut_off"),
        (div("oi") + '<div class="mess', "message_cut_off"),
    ],
)
def test_a_broken_archive_is_refused_with_its_cause(text, key):
    with pytest.raises(JournalError, match="Show on One Page") as refusal:
        read(text)
    assert refusal.value.message.key == f"roll20.{key}"


@pytest.mark.parametrize(
    ("pages", "warned"), [(1, []), (3, [Message("roll20.one_of_several", page=1, pages=3)])]
)
def test_one_page_of_several_is_warned_of(pages, warned):
    assert (
        read(page(f'<div class="pagination"><div>Page 1/{pages}</div></div>{div("oi")}')).warnings == warned
    )


def test_speakers_and_privacy_carry_over_only_where_they_belong():
    rows = [
        (div("a", "Iara"), "Iara", False),
        (div("b"), "Iara", False),
        (div("c", "(To Caio)", "private whisper"), "", True),
        (div("d", kind="private whisper"), "", True),
        (div("e", "(From Caio (GM))", "private whisper"), "Caio", True),
        (div("f", kind="private whisper"), "Caio", True),
        (div("g"), "Iara", False),
        (div(block("1d6", 2, 2), kind="rollresult private"), "Iara", True),
        (div("h", "(From Caio)"), "Caio", True),
        (div("i"), "Caio", True),
        (div("Chove.", kind="desc"), "", False),
        (div("Iara sorri.", kind="emote"), "Iara", False),
    ]
    messages = read("".join(row[0] for row in rows)).messages
    assert [(message.speaker, message.is_private) for message in messages] == [row[1:] for row in rows]
    assert [message.manner for message in messages[-2:]] == ["narration", "action"]


def test_each_type_of_record_has_its_manner_and_privacy():
    log = read(
        archive(
            record("sorri.", "emote"),
            record("Chove.", "desc"),
            record("<div>Turno <b>2</b></div>", playerid="API"),
            record("/ooc já volto"),
            record("psiu", "whisper"),
            rolled("1d6", 2, throw(6, 2), kind="gmrollresult"),
            rolled("1d6", 2, throw(6, 2), kind="secretrollresult"),
            record("novo", "unheard-of"),
            record("oculto", "hidden"),
            record("!luz", "api"),
            record(["?"]),
            7,
        )
    )
    assert [(message.manner, message.text) for message in log.messages if not message.is_private] == [
        ("action", "Iara sorri."),
        ("narration", "Chove."),
        ("card", "Turno 2"),
        ("table_talk", "já volto"),
    ]
    assert len(log.messages) == 8
    skipped = {reason.key.rpartition(".")[2]: count for reason, count in log.skipped.items()}
    assert skipped == {"hidden": 1, "script_command": 1, "unreadable": 2}


def test_times_follow_the_stamps_over_midnight():
    stamps = ["June 10, 2025 11:50PM", None, "11:49PM", "12:05AM", "June 31, 2025 1:00PM"]
    messages = read("".join(div("oi", stamp=stamp) for stamp in stamps)).messages
    times = [f"{message.time:%d %H:%M%z}" for message in messages]
    assert times == ["10 23:50", "10 23:50", "10 23:49", "11 00:05", "11 00:05"]


def test_records_are_put_in_the_order_of_their_times():
    times = {"c": 1_600_000_060_000, "d": 1e300, "a": 1_600_000_000_000}
    messages = read(archive(*(record(text, **{".priority": time}) for text, time in times.items()))).messages
    assert [message.text for message in messages] == ["a", "c", "d"]
    assert messages[0].time == dt.datetime(2020, 9, 13, 12, 26, 40, tzinfo=dt.UTC)


def test_a_made_up_id_is_told_apart_by_speaker_and_text():
    ids = [
        only(div(text, by)).id
        for text, by in [("a b", "Iara"), ("a\n b", "Iara"), ("a b", "Caio"), ("c", "Iara")]
    ]
    assert ids[0] == ids[1]
    assert len(set(ids)) == 3
    assert only(div(block("1d6", 2, 2))).id != only(div(block("1d6", 3, 3))).id


def test_a_roll_addressed_to_the_gm_is_private():
    message = only(div(block("1d6", 2, 2).replace("rolling", "(To GM) rolling"), "Iara", "rollresult"))
    assert (message.speaker, message.is_private, message.rolls[0].formula) == ("Iara", True, "1d6")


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
    ("tooltip", "dice", "dropped"),
    [
        (f"4dF = ({spans('+', '-', 0, -1)})", [(0, (1, -1, 0, -1))], ()),
        ("4df+1 = (1+-1+0+1)+1", [(0, (1, -1, 0, 1))], ()),
        (f"1d20+(2)+1d4 = ({spans(5)})+(2)+({spans(3)})", [(20, (5,)), (4, (3,))], ()),
        ("1d20+(2) = (5)+(2)", [], ()),
        (f'2d20kh1 = (<span class="basicdiceroll dropped">4</span>+{spans(9)})', [(20, (4, 9))], (4,)),
        (f'{{2d10}}>6 = {{({spans(8)}+<span class="basicdiceroll">1)}}', [(10, (8, 1))], ()),
    ],
)
def test_a_tooltip_gives_the_dice(tooltip, dice, dropped):
    (roll,) = only(div(inline(1, f"Rolling {tooltip}"))).rolls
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


def test_a_long_page_is_read_in_steps():
    steps = []
    token = progress.watcher.set(lambda work, done, total: steps.append(done))
    try:
        log = read(page("".join(div(f"{index} " + "água " * 200) for index in range(200))))
    finally:
        progress.watcher.reset(token)
    assert [message.text.split()[0] for message in log.messages] == [str(index) for index in range(200)]
    assert len(set(steps)) > 2


def test_odd_fields_never_raise_and_damage_raises_only_a_journal_error():
    chance = random.Random(20)
    odd = [None, True, -1, 10**400, float("nan"), "", "$[[9]]", "{{", [], [[]], {}, {"total": []}]

    def spoiled(value):
        if chance.random() < 0.1:
            return chance.choice(odd)
        if isinstance(value, dict):
            return {key: spoiled(item) for key, item in value.items()}
        return [spoiled(item) for item in value] if isinstance(value, list | tuple) else value

    whole = page("".join(drawn for _, drawn, _ in TWINS.values()))
    refused = 0
    for _ in range(200):
        log = read(archive(*(spoiled(data) for data, _, _ in TWINS.values())))
        assert len(log.messages) + log.skipped.total() == len(TWINS)
        text = chance.choice([whole, whole, archive(TWINS["inline"][0])])
        for _ in range(3):
            at = chance.randrange(len(text))
            text = (
                text[:at]
                + chance.choice(["", "<", '"', "<![", "</div>", "&#"])
                + text[at + chance.randrange(30) :]
            )
        try:
            recognises(text)
            read(text)
        except JournalError:
            refused += 1
    assert 0 < refused < 200
