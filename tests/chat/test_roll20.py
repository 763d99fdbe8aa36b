import datetime as dt
import json
import random
from html import escape

import pytest

from chat.roll20_archives import (
    ITS_TIME,
    REAL_ID,
    TWINS,
    archive,
    block,
    div,
    only,
    page,
    record,
    rolled,
    script,
    throw,
)
from genesys_journal.core import progress
from genesys_journal.core.errors import JournalError
from genesys_journal.core.messages import Message
from genesys_journal.importers.roll20.reader import read, recognises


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
