"""`import`, from the file to the views. What each reader makes of its format is tested in tests/chat."""

import json
import sqlite3
import time
import unicodedata
from contextlib import closing

import pytest

from chat_logs import FUDGE_ROLL, discord, foundry, foundry_text, record, roll20_data, roll20_page
from genesys_journal import Journal, verify
from genesys_journal.core import limits
from systems import needs_posix

WEEK = 7 * 24 * 60
PUBLIC = [
    record(0, "Mestra", "<p>A balsa <b>encosta</b> no cais &amp; range.</p>"),
    record(2, "zefa_77", "Quem vem lá?"),
    record(3, "zefa_77", "3", flavor="Remar", rolls=[json.dumps(FUDGE_ROLL)]),
    record(WEEK, "", "A névoa subiu."),
]
WHISPERS = [
    record(-600, "Vampiro", "Eles chegam à noite.", whisper=["u1"]),
    record(4, "Mestra", "O barqueiro mente.", whisper=["u1"]),
    record(5, "Mestra", "3", rolls=[json.dumps(FUDGE_ROLL)], blind=True),
]
TALK = [(0, "Mestra", "A balsa encosta."), (1, "Inês", "Não confio — ação!"), (WEEK, "Zé", "É tarde.")]


@pytest.fixture(autouse=True)
def in_brasilia(monkeypatch):
    needs_posix("changes the time zone")
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "BRT3")
        time.tzset()
        yield
    time.tzset()


@pytest.fixture
def table(gj, folder):
    for line in ("init", "do player Ana", "do character Iara of Ana"):
        gj(line)
    (folder / "messages.db").write_text(foundry(PUBLIC + WHISPERS), encoding="utf-8")
    (folder / "log.txt").write_text(foundry_text(TALK), encoding="utf-8")
    return folder


def added(answer):
    assert answer.err == ""
    return tuple(answer.json[key] for key in ("messages", "rolls", "secret"))


def story(gj, options=""):
    """The messages that stand, each with its session."""
    entries = gj(f"history --json {options}").json
    return [(it["session"], it["text"]) for it in entries if it["source"] and not it["undone_by"]]


def test_a_log_is_summed_up_and_then_read_in_every_view(table, transcript):
    transcript("""
        $ gj import messages.db --map ZEFA_77=Iara --map mestra=Mesa
        Foundry VTT: read 7 messages.
        Added 7 messages and 2 rolls. Secret, wholly or in part: 3.

        Sessions
             1  9 March 2024, 17:00, 5 messages
             2  16 March 2024, 17:00, 1 message

        Speakers, with their messages
             3  Mestra is the Mesa
             2  zefa_77 is Iara, in the cast
             1  Vampiro
             1  u7Hq2mX0aa41Zk9c also spoke as ...
        To take it all back: gj import --undo messages.db
        $ gj history --session 1
        ...
           7  Mesa: “A balsa encosta no cais & range.”      Foundry VTT 2024-03-09 17:00
           8  Iara: “Quem vem lá?”                          Foundry VTT 2024-03-09 17:02
           9  Iara rolls 4df + 2 (Remar): [+ 0 - +] → 3     Foundry VTT 2024-03-09 17:03
          s2  Mesa: “O barqueiro mente.” (secret)           Foundry VTT 2024-03-09 17:04
        ...
        $ gj search remar
        Session 1: Foundry VTT...
           9  Iara rolls 4df + 2 («Remar»): [+ 0 - +] → 3
        ...
        $ gj replay --session 2
          10  ══ Session 2...16 March 2024...
          11  u7Hq2mX0aa41Zk9c: “A névoa subiu.”
        ...
        $ gj recap --session 1
        ...
        A balsa encosta no cais & range. Iara: “Quem vem lá?” Iara rolls for “Remar”: 3.
        $ gj stats --view players
        ...
        Ana · 4dF · by the program · 1 throw
        ...
    """)


def test_players_see_what_they_would_had_nobody_whispered(table, gj):
    (table / "open.db").write_text(foundry(PUBLIC), encoding="utf-8")
    for line in ("init", "do player Ana", "do character Iara of Ana", "import open.db"):
        gj(f"{line} -j other.db")
    gj("import messages.db --map Vampiro=Conde")
    for view in ("replay --as-recorded", "recap", "stats", "status", "search a", "export --format text"):
        assert gj(f"{view} --view players") == gj(f"{view} --view players -j other.db")
    assert "Conde: “Eles chegam à noite.”" in gj("history").out


def test_a_log_of_whispers_alone_leaves_no_public_entry(table, gj):
    (table / "messages.db").write_text(foundry(WHISPERS), encoding="utf-8")
    assert added(gj("import messages.db --json --public")) == (3, 1, 3)
    gj("import --undo")
    assert (gj("status --json").json["entries"], story(gj)) == (2, [])


def test_sheets_and_balances_stay_as_they_were_even_in_the_middle_of_a_scene(table, gj):
    for line in (
        "skill Iara: Remo Bom, Força Ruim",
        "session Hoje",
        "scene Rio",
        "evoke Iara.Força with Remo",
    ):
        assert gj(f"do {line}").status == 0
    before = gj("sheet").out, gj("audit --json").json
    assert "A session was open" in gj("import messages.db --map zefa_77=Iara").out
    assert (gj("sheet").out, gj("audit --json").json) == before
    gj("do undo")
    assert "Hoje" in gj("status").out


def test_a_second_import_adds_nothing_and_a_longer_export_goes_on_with_its_evening(table, gj):
    (table / "short.db").write_text(foundry(PUBLIC[:2] + WHISPERS[:1]), encoding="utf-8")
    assert added(gj("import short.db --json")) == (3, 0, 1)
    gj("do note Entre uma e outra.")
    assert added(gj("import messages.db --json")) == (4, 2, 2)
    seal = gj("verify --json").json
    assert added(gj("import messages.db --json")) == added(gj("import short.db --json")) == (0, 0, 0)
    assert gj("verify --json").json == seal
    gj("init -j once.db")
    gj("import messages.db -j once.db")
    assert story(gj) == story(gj, "-j once.db")
    assert gj("recap").out.count("## Session 1") == 1


def test_taking_back_the_shorter_export_leaves_the_rest_a_session_of_its_own(table, gj):
    (table / "short.db").write_text(foundry(PUBLIC[:2]), encoding="utf-8")
    gj("import short.db")
    gj("import messages.db")
    assert gj("import --undo short.db").status == 0
    assert [session for session, _ in story(gj, "--view players")] == [1, 2]
    assert gj("verify").status == gj("export --format text").status == 0


@pytest.mark.parametrize("command", ["import --undo", "import --undo messages.db", "do undo", "do undo 3"])
def test_one_command_takes_it_all_back_and_it_can_be_imported_again(table, gj, command):
    before = [gj(f"{view} --view mesa").out for view in ("replay", "recap", "stats", "search balsa")]
    gj("import messages.db --map zefa_77=Iara")
    assert "The import from Foundry VTT is undone" in gj(command).out
    assert [gj(f"{view} --view mesa").out for view in ("replay", "recap", "stats", "search balsa")] == before
    assert "balsa" not in gj("history").out + gj("replay --as-recorded").out
    assert added(gj("import messages.db --json")) == (7, 2, 3)
    assert gj("verify").status == 0


def test_the_undo_can_be_undone_unless_the_log_has_been_imported_again(table, gj):
    gj("import messages.db --map zefa_77=Iara")
    gj("do undo 7")
    whole = story(gj)
    gj("import --undo")
    assert gj("do undo 13").status == 0
    assert (story(gj), gj("verify").status) == (whole, 0)
    for line in ("import --undo", "import messages.db"):
        gj(line)
    assert "import it again" in gj("do undo 15").err


def test_a_portuguese_journal_gets_portuguese_lines(table, gj):
    for line in ("do contrato idioma pt-BR", "import messages.db --map zefa_77=Iara"):
        gj(line)
    lines = [it["line"] for it in gj("history --json").json if not it["source"]]
    assert lines[3:6] == [
        'importado de "Foundry VTT"',
        'falante "zefa_77" como "Iara"',
        "importado sessão 2024-03-09 Foundry VTT",
    ]
    assert gj("import --undo --json").json["undone"][0]["line"] == "desfazer 12 cascata"


def test_what_stood_before_the_undo_is_still_there_at_that_entry(table, gj):
    gj("import messages.db")
    whole, last = story(gj), gj("status --json").json["entries"]
    gj("import --undo")
    assert story(gj, f"--at {last}") == whole


def test_a_star_blocks_a_plain_undo_and_goes_with_the_import_when_asked(table, gj):
    gj("import messages.db")
    gj("do star 6")
    assert "undo 10 cascade" in gj("do undo 10").err
    assert "Entry 11 no longer counts" in gj("import --undo").out


def test_a_message_undone_by_itself_never_comes_back(table, gj):
    gj("import messages.db")
    gj("do undo 6")
    assert added(gj("import messages.db --json")) == (0, 0, 0)
    gj("import --undo")
    assert "import it again" in gj("do undo 11").err
    assert story(gj) == []


def test_a_log_that_marks_no_whispers_is_secret_until_it_is_made_public(table, gj):
    assert "does not say who may read" in gj("import log.txt --map Inês=Ana").out
    assert story(gj, "--view players") == []
    assert "Inês" not in gj("history --view players").out
    told = story(gj)
    assert [session for session, _ in told] == [1, 1, 2]
    assert added(gj("import log.txt --public --json")) == (3, 0, 0)
    assert story(gj) == story(gj, "--view players") == told
    assert added(gj("import log.txt --public --json")) == added(gj("import log.txt --json")) == (0, 0, 0)
    assert gj("verify").status == 0


def test_what_the_mesa_took_out_or_left_out_is_not_made_public(table, gj):
    (table / "long.txt").write_text(foundry_text([*TALK, (WEEK + 1, "Zé", "Só nós.")]), encoding="utf-8")
    for line in ("import long.txt", "do undo s1", "do amend s3 note Riscado."):
        gj(line)
    assert added(gj("import log.txt --public --json")) == (1, 0, 0)
    assert added(gj("import log.txt --public --json")) == (0, 0, 0)
    assert story(gj, "--view players") == [(1, "Inês: “Não confio — ação!”")]
    assert story(gj) == [(1, "Inês: “Não confio — ação!”"), (2, "Zé: “Só nós.”")]
    assert "Riscado." in gj("replay").out


def test_a_whisper_can_be_revealed(table, gj):
    gj("import messages.db")
    gj("do reveal s2")
    gj("do reveal s3")
    seen = gj("replay --view players").out
    assert "Mestra: “O barqueiro mente.”" in seen
    assert "Mestra: 4df + 2 [+ 0 - +] → 3" in seen


def test_speakers_can_be_named_afterwards_and_follow_a_renaming(table, gj):
    gj("import messages.db")
    assert added(gj("import messages.db --map u7Hq2mX0aa41Zk9c=Ana --json")) == (0, 0, 0)
    gj("do speaker zefa_77 as iara")
    gj("do rename Iara to Jaci")
    told = [text for _, text in story(gj)]
    assert {"Ana: “A névoa subiu.”", "Jaci: “Quem vem lá?”"} <= set(told)
    assert "Quem vem lá?" in gj("recap Jaci").out


@pytest.mark.parametrize(("gap", "sessions"), [("0,025", 3), ("6", 2), ("200h", 1)])
def test_the_gap_between_sessions_can_be_chosen(table, gj, gap, sessions):
    assert len(gj(f"import messages.db --gap {gap} --json").json["sessions"]) == sessions


def test_a_dry_run_says_the_same_and_records_nothing(table, gj):
    before = (table / "campaign.db").read_bytes()
    preview = gj("import messages.db --map zefa_77=Iara --dry-run --json").json
    assert "Iara: “Quem vem lá?”" in gj("import messages.db --map zefa_77=Iara --dry-run").out
    assert (table / "campaign.db").read_bytes() == before
    assert preview | {"dry_run": False} == gj("import messages.db --map zefa_77=Iara --json").json
    assert added(gj("import messages.db --dry-run --json -j none.db")) == (7, 2, 3)
    assert not (table / "none.db").exists()


def test_every_export_carries_it(table, gj):
    for line in ("import messages.db --map zefa_77=Iara", "import log.txt", "import log.txt --public"):
        gj(line)
    for kind in ("text", "jsonl"):
        assert gj(f"export --format {kind} -o copy.{kind}").status == 0
    for line in ("restore copy.jsonl -j jsonl.db", "init -j text.db", "load copy.text -j text.db"):
        assert gj(line).status == 0
    messages = [it for it in gj("history --json").json if it["source"]]
    for copy in ("text.db", "jsonl.db"):
        assert [it for it in gj(f"history --json -j {copy}").json if it["source"]] == messages
        assert added(gj(f"import messages.db --json -j {copy}")) == (0, 0, 0)
    assert "already holds" in gj("load copy.text -j text.db").err
    for shared in ("--format html", "--format text --view players"):
        page = gj(f"export {shared}").out
        assert "Quem vem lá?" in page
        assert "barqueiro" not in page


SAVED = {
    "Windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old Mac": lambda text: text.replace("\n", "\r").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, bare": lambda text: text.encode("utf-16-be"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
}
WRITERS = [lambda talk: foundry(record(*it) for it in talk), foundry_text, discord, roll20_page, roll20_data]


@pytest.mark.parametrize("write", WRITERS)
def test_however_a_log_was_saved_it_gives_the_same_entries(folder, write):
    def entries(data):
        (folder / "log").write_bytes(data)
        with Journal.in_memory() as journal:
            assert journal.import_log(folder / "log").messages == 3
            return [(step.number, step.line, step.events) for step in journal.read().steps()]

    clean = entries(write(TALK).encode())
    assert {way: entries(saved(write(TALK))) for way, saved in SAVED.items()} == dict.fromkeys(SAVED, clean)


def test_odd_and_overlong_messages_are_kept_whole_and_stay_text(table, gj):
    words = [f'"w{n}\\' for n in range(4_000)]
    handful = {"formula": "9000d6", "total": 9000, "terms": [{"faces": 6, "results": [{"result": 1}] * 9000}]}
    records = [
        record(0, 'O "Tal"\x1b[2J', "\x1b]0;x\x07 um\u202e z" + "\u0301" * 99),
        record(1, "Zé", " ".join(words), rolls=[json.dumps(FUDGE_ROLL), json.dumps(handful)]),
        record(2, "Zé", "<p> </p>"),
    ]
    (table / "odd.db").write_text(foundry(records), encoding="utf-8")
    answer = gj("import odd.db --json --map 'O \"Tal\" [2J=Ana'")
    assert (added(answer), answer.json["unread_rolls"]) == ((2, 1, 0), 1)
    assert [(it["reason"], it["count"]) for it in answer.json["skipped"]] == [("empty", 1)]
    told = " ".join(text for _, text in story(gj))
    assert told.startswith("Ana: “]0;x um ź")
    assert set(words) <= set(told.replace("“", " ").replace("”", " ").split())
    assert gj("export --format text").status == 0


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"player Ana\n", "use gj load"),
        (b"<!doctype html><p>Bom dia</p>", "not a chat log"),
        (b"%PDF-1.7", "is a PDF"),
        (b"PK\x03\x04", "unpack it"),
        (b"\x89PNG\0\0\0\x01" * 9, "not a text file"),
        (foundry(PUBLIC).encode()[:-40], "Foundry"),
        (discord(TALK).encode()[:-40], "DiscordChatExporter"),
        (roll20_page(TALK).encode()[:-40], "Chat Archive"),
        (foundry_text(TALK).encode().rpartition(b"\x89")[0], "cut off"),
    ],
)
def test_an_unknown_or_cut_file_is_named_with_the_way_to_export(table, gj, content, cause):
    (table / "log").write_bytes(content)
    answer = gj("import log")
    assert (answer.status, gj("status --json").json["entries"]) == (1, 2)
    assert "Nothing was imported from log" in answer.err
    assert cause in answer.err
    assert any(way in answer.err for way in ("messages.db", "Chat Archive", "DiscordChatExporter"))


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ("", 2, "FILE is missing"),
        ("nowhere.db", 1, "There is no file nowhere.db"),
        ("messages.db --map zefa=Iara", 1, "Did you mean “zefa_77”?"),
        ("messages.db --map Iara", 2, "--map takes a speaker"),
        ("messages.db --map 'zefa_77=\"'", 2, "--map takes a speaker"),
        ("messages.db --gap 0", 2, "--gap takes a number"),
        ("--undo --public", 2, "no other option"),
        ("--undo", 1, "no import to take back"),
        ("--undo messages.db", 1, "no import of messages.db to take back"),
    ],
)
def test_a_wrong_request_records_nothing(table, gj, words, status, said):
    answer = gj(f"import {words}")
    assert (answer.status, gj("status --json").json["entries"]) == (status, 2)
    assert said in answer.err


@pytest.mark.parametrize(
    ("limit", "said"), [("LOG_BYTES", "is larger than"), ("LOG_MESSAGES", "more than 5")]
)
def test_a_log_past_a_limit_is_refused(table, gj, monkeypatch, limit, said):
    monkeypatch.setattr(limits, limit, 5)
    assert said in gj("import messages.db").err


def test_a_write_that_fails_half_way_leaves_nothing(table, gj):
    with closing(sqlite3.connect(table / "campaign.db")) as database:
        database.execute(
            "CREATE TRIGGER full AFTER INSERT ON stored_events WHEN new.originator_version = 8 "
            "BEGIN SELECT abs(-9223372036854775807 - 1); END"
        )
    assert gj("import messages.db").status == 1
    assert verify(table / "campaign.db").entries == 2


@pytest.mark.parametrize("line", ["imported message {", 'imported message {"tool":"x","message":{"id":"1"}}'])
def test_a_damaged_line_of_an_export_is_pointed_out(table, gj, line):
    assert "not a message as a text export writes it" in gj(f"do '{line}'").err
