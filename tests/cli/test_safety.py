"""`backup`, `restore`, `verify` and the exports that come back, on sound journals and on spoiled ones."""

import json
import re
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest

from genesys_journal import Journal, backup, export_jsonl
from genesys_journal.core.entries import NO_HASH, Row
from genesys_journal.journal.timeline.snapshots import packed, unpacked
from genesys_journal.store.opening import create_store

GAME = """
player Ana, Ben
character Íris of Ana
skill Íris: Remo Good
secret note O balseiro mente.
session Travessia
grant Ana 2
test Íris.Remo vs Fair dice +0-+
charge Ben 1
note Chove, e é noite.
note Amanhece.
note Venta.
undo 5
end
"""


@pytest.fixture
def seal(gj):
    with Journal.create("campaign.db") as journal:
        for line in GAME.strip().splitlines():
            journal.record(line)
            journal.read("mesa")
        return journal.seal()


def sql(statement, *parameters, path="campaign.db"):
    with closing(sqlite3.connect(path)) as database, database:
        for trigger in ("no_update", "no_delete"):
            database.execute(f"DROP TRIGGER IF EXISTS {trigger}")
        return database.execute(statement, parameters).fetchall()


def lines():
    return list(export_jsonl("campaign.db"))


def forge(old, new, keep=None):
    """Rewrites the whole journal, with every hash made good."""
    rows, previous = [], NO_HASH
    for position, line in enumerate(lines()[:keep], 1):
        body = Row(position, line[:-1]).body.replace(old.encode(), new.encode())
        body = body.replace(json.loads(body)["previous"].encode(), previous.encode())
        rows.append(Row.sealing(position, body))
        previous = rows[-1].hash
    Path("campaign.db").unlink()
    create_store("campaign.db", rows).close()


def spoil(position):
    sql(
        "UPDATE stored_events SET state = CAST(replace(state, 'Mesa', 'Mosa') AS BLOB) WHERE rowid = ?",
        position,
    )


def test_a_sound_journal_passes_with_its_seal(gj, seal):
    events = sum(len(json.loads(line)["entry"]["events"]) for line in lines())
    answer = gj(f"verify --json --seal {seal.upper()}")
    assert (answer.status, answer.json["events"], answer.json["seal"]) == (0, events, seal)
    assert gj("verify --json --view players").json == answer.json | {
        "entries": 12,
        "events": events - 1,
        "snapshots": 0,
    }
    gj("do note Later.")
    assert "The seal holds: nothing up to entry 12" in gj(f"verify --seal {seal}").out
    assert gj("verify --seal 12-abc").status == 2


@pytest.mark.parametrize(
    ("old", "new", "keep", "cause"), [("Chove", "Neva", None, "is not the one"), ("", "", 9, "cut off")]
)
def test_only_a_seal_finds_a_rewritten_history_or_a_cut_tail(gj, seal, old, new, keep, cause):
    forge(old, new, keep)
    assert gj("verify").status == 0
    answer = gj(f"verify --seal {seal}")
    assert (answer.status, cause in answer.err) == (1, True)


@pytest.mark.parametrize(
    ("harm", "said"),
    [
        (lambda: spoil(7), "is 6 (row 7): it does not match its hash"),
        (lambda: spoil(4), "is s1 (row 4)"),
        (lambda: spoil(13), "is 12 or s2 (row 13)"),
        (lambda: sql("DELETE FROM stored_events WHERE rowid = 3"), "is 3 (row 3): it is missing"),
        (lambda: forge('"number":"6"', '"number":"7"'), "is 6 (row 7): it is numbered '7'"),
        (lambda: forge('"amount":1,', '"amount":9,'), "is 7 (row 8): it leaves Ben with a balance of -"),
        (lambda: forge('"amount":1,', '"amount":-1,'), "is 7 (row 8): it moves a negative amount"),
        (lambda: forge('"entry":"5"', '"entry":"50"'), "is 11 (row 12): its events do not fit"),
    ],
)
def test_the_first_bad_entry_is_named(gj, seal, harm, said):
    harm()
    answer = gj("verify --json")
    assert (answer.status, answer.json["ok"]) == (1, False)
    assert said in answer.err
    assert "row" not in gj("verify --view players").err


def test_each_edited_snapshot_is_found_even_one_that_only_the_past_reads(gj, seal):
    snapshots = sql("SELECT originator_id, originator_version, state FROM stored_snapshots")
    assert gj("verify --json").json["snapshots"] == len(snapshots)
    assert len([name for name, at, _ in snapshots if at == 10 and "/mesa/" in name]) == 2
    shutil.copy("campaign.db", "sound.db")
    for name, position, data in snapshots:
        value = unpacked(data, name.split("/")[-2])
        value.secrets.clear() if "index" in name else value.balances.clear()
        shutil.copy("sound.db", "campaign.db")
        where = "originator_id = ? AND originator_version = ?"
        sql(f"UPDATE stored_snapshots SET state = ? WHERE {where}", packed(value), name, position)
        assert "--drop-snapshots" in gj("verify").err
        assert gj("verify --drop-snapshots").status == 0
        assert gj("audit --json --at 10").json == gj("audit --json --at 10 -j sound.db").json


SAVED = {
    "as it is": str.encode,
    "with a BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "without the last line end": lambda text: text.rstrip().encode(),
    "with blank lines": lambda text: text.replace("\n", "\n\n").encode(),
    "in Windows-1252": lambda text: text.encode("cp1252"),
    "in UTF-16": lambda text: text.encode("utf-16-be"),
    "in UTF-16 with a BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
}


@pytest.mark.parametrize("saved", SAVED)
def test_a_jsonl_is_restored_however_it_was_saved(gj, seal, saved):
    Path("copy").write_bytes(SAVED[saved](gj("export --format jsonl").out))
    assert gj("restore copy -j again.db --json").json == {"restored": 13, "seal": seal, "whole": True}
    assert list(export_jsonl("again.db")) == lines()


@pytest.mark.parametrize("code_page", ["cp850", "cp437"])
@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_a_jsonl_that_powershell_garbled_is_refused_with_its_cause(gj, seal, code_page, language):
    Path("copy").write_bytes(b"".join(lines()).decode(code_page).replace("\n", "\r\n").encode("utf-16"))
    answer = gj(f"restore copy -j again.db --up-to-damage --lang {language}")
    assert (answer.status, Path("again.db").exists()) == (1, False)
    assert "PowerShell" in answer.err
    assert "gj export -o" in answer.err


def test_a_jsonl_cut_within_a_letter_gives_the_entries_before_it(gj, seal):
    Path("cut.jsonl").write_bytes(b"".join(lines()).partition("e é".encode())[0] + b"e \xc3")
    assert gj("restore cut.jsonl -j again.db --up-to-damage --json").json["restored"] == 8


def test_a_cut_jsonl_restores_nothing_unless_asked(gj, seal, folder):
    Path("cut.jsonl").write_bytes(b"".join(lines())[:-40])
    refused = gj("restore cut.jsonl -j again.db")
    assert (refused.status, "line 13 stops half way" in refused.err) == (1, True)
    assert sorted(path.name for path in folder.iterdir()) == ["campaign.db", "cut.jsonl"]
    assert "left out" in gj("restore cut.jsonl -j again.db --up-to-damage").err
    assert list(export_jsonl("again.db")) == lines()[:12]


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("backup campaign.db --force", 1, "is the journal itself"),
        ("backup campaign.db-journal", 1, "is the journal itself"),
        ("export --format text -o campaign.db-wal", 1, "is the journal itself"),
        ("backup mine.txt", 1, "--force"),
        ("backup nowhere/copy.db", 1, "nowhere/copy.db could not be saved"),
        ("restore campaign.db", 1, "already exists"),
        ("restore campaign.db -j old.db", 1, "old.db-journal is left over"),
        ("restore mine.txt -j new.db", 1, "neither a jsonl export nor a backup"),
        ("restore . -j new.db", 1, "neither"),
        ("restore absent -j new.db", 1, "no file absent"),
        ("verify -j absent.db", 1, "no journal"),
        ("export --format jsonl --view players -o new", 1, "players have no jsonl"),
        ("export --format text --session 1 -o new", 2, "no --session"),
        ("export --format jsonl -o mine.txt", 1, "--force"),
    ],
)
def test_a_refusal_changes_no_file(gj, seal, folder, line, status, cause):
    for name in ("mine.txt", "old.db-journal"):
        Path(name).write_text("note Mine.")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    answer = gj(line)
    assert (answer.status, answer.out, cause in answer.err) == (status, "", True), answer.err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize(
    "line", ["verify --drop-snapshots", "backup a", "export --format jsonl -o a", "restore campaign.db -j a"]
)
def test_a_later_format_is_refused_untouched(gj, seal, folder, line):
    sql("PRAGMA user_version = 2")
    before = Path("campaign.db").read_bytes()
    assert "Upgrade" in gj(line).err
    assert [path.read_bytes() for path in folder.iterdir()] == [before]


def test_a_jsonl_of_a_later_format_is_refused(gj, seal):
    Path("later").write_bytes(Row.sealing(1, b'{"format":2}').data)
    assert "Upgrade" in gj("restore later -j a.db --up-to-damage").err
    assert not Path("a.db").exists()


def test_backups_made_while_another_writes_are_whole(gj, seal):
    def write():
        with Journal.open("campaign.db") as journal:
            for _ in range(20):
                journal.record_all("note One.\nnote Two.")

    writer = threading.Thread(target=write)
    writer.start()
    for number in range(5):
        backup("campaign.db", f"{number}.db")
    writer.join()
    for number in range(5):
        copy = list(export_jsonl(f"{number}.db"))
        assert (copy, len(copy) % 2) == (lines()[: len(copy)], 1)
    assert gj("backup 0.db --force").status == gj("restore 0.db -j again.db").status == 0
    assert list(export_jsonl("again.db")) == lines()


@pytest.mark.parametrize("options", ["jsonl", "text", "text --view players", "html"])
def test_every_export_gets_out_what_comes_before_a_bad_row(gj, seal, options):
    Path("start.jsonl").write_bytes(b"".join(lines()[:9]))
    gj("restore start.jsonl -j start.db")
    expected = gj(f"export --format {options} -j start.db").out
    spoil(10)
    answer = gj(f"export --format {options} -o rescued")
    assert (answer.status, "is damaged" in answer.err) == (1, True)
    assert Path("rescued").read_text("utf-8") == expected
    assert "gj export --format jsonl" in gj("history").err
    assert (gj("backup copy.db").status, Path("copy.db").exists()) == (1, False)


@pytest.mark.parametrize("harm", ["cut", "zeroed", "headless", "rootless"])
def test_every_whole_row_is_got_out_of_a_file_that_sqlite_gives_up_on(gj, folder, harm):
    with Journal.in_memory() as journal:
        journal.record_all("\n".join(f"note {n} {'chuva ' * (900 if n == 5 else 40)}" for n in range(200)))
        backup(journal, "campaign.db")
    whole, data = lines(), Path("campaign.db").read_bytes()
    middle = data.index(whole[120][:-1]) // 4096 * 4096
    spoiled = {
        "cut": data[: middle + 100],
        "zeroed": data[:middle] + bytes(4096) + data[middle + 4096 :],
        "headless": bytes(100) + data[100:],
        "rootless": data[:4096] + bytes(4096) + data[8192:],
    }[harm]
    Path("campaign.db").write_bytes(spoiled)
    kept = next((n for n in range(6, 200) if whole[n][:-1] not in spoiled), 200)
    answer = gj("export --format jsonl")
    assert (answer.status, answer.out.encode()) == (1, b"".join(whole[:kept]))
    assert kept > 110
    assert f"(row {kept + 1})" in gj("verify").err
    assert gj("restore campaign.db -j again.db --up-to-damage --json").json["restored"] == kept
    assert Path("campaign.db").read_bytes() == spoiled


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ('"canonical":"charge Ben 1"', '"canonical":"charge Ben 100"', "today's rules refuse entry 7"),
        ('"amount":1,', '"amount":2,', "today's rules decide entry 7 otherwise"),
    ],
)
def test_a_line_that_would_not_come_back_the_same_is_told_of(gj, seal, old, new, warning):
    forge(old, new)
    answer = gj("export --format text")
    assert (answer.status, "1 entry (7)" in answer.err) == (1, True)
    assert f"# WARNING: {warning}" in answer.out
    assert "# What was recorded:\n#   Ben" in answer.out
    assert answer.out.endswith("undo 5\nend\n")


def test_the_players_text_is_a_transcript_without_secrets(gj, seal):
    text = gj("export --format text --view players").out
    assert "\n5. … (undone by 11)\n    Something that was taken back" in text
    assert "balseiro" not in text
    assert "balseiro" in gj("export --format text").out


def test_a_backup_into_a_folder_takes_a_new_dated_name_each_time(gj, folder):
    gj("init Salt")
    (folder / "stick").mkdir()
    first, second = (gj("backup stick --json").json["saved"] for _ in range(2))
    assert re.fullmatch(r"stick.campaign-\d{4}-\d\d-\d\d\.db", first)
    assert second == first.replace(".db", "-2.db")
    assert "Salt" in gj(f"status -j {second}").out


def test_a_text_export_never_loads_with_its_numbers_shifted(gj):
    gj("init Salt")
    for line in ("session One", "note First.", "note Second.", "note Wrong."):
        gj(f"do {line}")
    gj("export -o plain.txt")
    gj("do undo")
    gj("export -o corrected.txt")

    gj("init Salt -j titled.db")
    refused = gj("load corrected.txt -j titled.db")
    assert (refused.status, gj("status --json -j titled.db").json["entries"]) == (1, 1)
    assert "Load it into an empty journal" in refused.err
    assert gj("load plain.txt -j titled.db").status == 0
    assert "Load it into an empty journal" in gj("load corrected.txt --new -j titled.db").err

    gj("init -j empty.db")
    gj("load plain.txt -j empty.db")
    assert gj("load corrected.txt --new -j empty.db").status == 0
    assert gj("recap -j empty.db").out == gj("recap").out
