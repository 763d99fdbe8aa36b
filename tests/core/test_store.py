import hashlib
import json
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from answers import balances, numbers, standing
from databases import connect, drop_guards, only_sqlite, sql
from genesys_journal import Journal, LinesRejected, Refused, StoreError
from genesys_journal.core.dice import Throw
from genesys_journal.core.entries import Row
from genesys_journal.core.events import UPCASTS
from genesys_journal.store.opening import create_store, open_store


@pytest.fixture
def path(place):
    """A file, then a URL."""
    with Journal.create(place) as journal:
        journal.record_all("player Ana, Beto\nnote Chove em São Luís.\ngrant Ana 2")
    return place


def rows(path):
    return [state for (state,) in sql(path, "SELECT state FROM stored_events ORDER BY originator_version")]


def tamper(path, statement, *values):
    drop_guards(path)
    sql(path, statement, *values)


def reseal(path, position, old, new):
    row = Row.sealing(position, Row(position, rows(path)[position - 1]).body.replace(old, new))
    tamper(path, "UPDATE stored_events SET state = ? WHERE originator_version = ?", row.data, position)


def failure(action, path):
    with pytest.raises(StoreError) as caught, action(path) as journal:
        journal.read()
    assert caught.value.explain("pt-BR") != caught.value.explain("en")
    return caught.value


def folder(path):
    return {file.name: (file.read_bytes(), file.stat().st_mtime_ns) for file in path.parent.iterdir()}


@only_sqlite
def test_a_journal_is_one_file_that_holds_each_line_once_it_is_acknowledged(path):
    with Journal.open(path) as journal:
        journal.record("charge Beto 1")
        assert list(path.parent.iterdir()) == [path]
        copy = path.with_name("copy.db")
        copy.write_bytes(path.read_bytes())
    with Journal.open(copy) as journal:
        assert balances(journal) == {"Ana": 5, "Beto": 2}


@pytest.mark.parametrize("name", ["a b?c#d%20e.db", "sessão.db", ":memory:", "mode=memory.db"])
def test_any_file_name_is_a_file(tmp_path, name):
    with Journal.create(tmp_path / name) as journal:
        journal.record("note Um.")
    with Journal.open(tmp_path / name) as journal:
        assert standing(journal) == ["note Um."]
    assert [file.name for file in tmp_path.iterdir()] == [name]


INSERT = "INTO stored_events (originator_id, originator_version, topic, state)"
UPSERT = "ON CONFLICT (originator_id, originator_version) DO UPDATE SET state = excluded.state"


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE stored_events SET state = 'x' WHERE originator_version = 3",
        "DELETE FROM stored_events WHERE originator_version = 3",
        "DELETE FROM stored_events",
        f"INSERT {INSERT} VALUES ('campaign', 3, 'entry.v1', 'x') {UPSERT}",
        f"INSERT {INSERT} VALUES ('campaign', 5, 'entry.v1', 'x')",
        f"INSERT {INSERT} VALUES ('campaign', 0, 'entry.v1', 'x')",
    ],
)
def test_the_database_itself_refuses_all_but_the_next_row(path, statement):
    before = rows(path)
    with closing(connect(path)) as connection, pytest.raises(connection.IntegrityError, match="append-only"):
        connection.execute(statement)
    assert rows(path) == before


@pytest.mark.parametrize(
    ("place", "statement"),
    [
        ("sqlite", f"INSERT OR REPLACE {INSERT} VALUES ('campaign', 3, 'entry.v1', 'x')"),
        ("sqlite", f"REPLACE {INSERT.replace('(', '(rowid, ')} VALUES (1, 'campaign', 4, 'entry.v1', 'x')"),
        ("postgres", "TRUNCATE stored_events"),
        ("postgres", "TRUNCATE campaigns CASCADE"),
    ],
    indirect=["place"],
)
def test_nor_does_a_databases_own_dialect_get_past(path, statement):
    test_the_database_itself_refuses_all_but_the_next_row(path, statement)


def test_a_journal_is_made_with_its_first_rows_or_not_at_all(place, monkeypatch):
    monkeypatch.setattr("genesys_journal.store.base.PAGE", 1)
    first = [Row.sealing(position, b"{}") for position in range(1, 26)]

    def failing():
        yield from first
        raise EOFError

    with pytest.raises(EOFError):
        create_store(place, failing())
    assert failure(Journal.open, place).message.key.endswith(".missing")
    create_store(place, iter(first)).close()
    assert failure(Journal.create, place).message.key.endswith(".exists")
    with closing(open_store(place)) as store:
        assert list(store.read()) == first


def test_rows_are_plain_json_chained_by_their_hashes(path):
    previous = "0" * 64
    for position, data in enumerate(rows(path), 1):
        row = json.loads(data)
        body = data[data.index(b'"entry":') + len(b'"entry":') : -1]
        assert row["sha256"] == hashlib.sha256(body).hexdigest()
        assert [row["entry"][key] for key in ("format", "position", "previous")] == [1, position, previous]
        previous = row["sha256"]
    assert "São Luís".encode() in rows(path)[1]
    assert json.loads(rows(path)[1])["entry"]["events"] == [
        {"topic": "core.narrated.v1", "data": {"text": "Chove em São Luís."}}
    ]
    marked = "PRAGMA user_version" if isinstance(path, Path) else "SELECT format FROM campaigns"
    assert sql(path, marked) == [(1,)]
    with Journal.open(path) as journal:
        assert journal.seal() == f"3-{previous[:20]}"


def test_an_edited_row_is_noticed(path):
    edited = rows(path)[1].replace(b"Chove", b"Neva")
    tamper(path, "UPDATE stored_events SET state = ? WHERE originator_version = 2", edited)
    error = failure(Journal.open, path)
    assert (error.message.key, error.message.params) == ("store.damaged_entry", {"position": 2})


def test_an_edited_row_with_a_fresh_hash_breaks_the_chain(path):
    reseal(path, 2, b"Chove", b"Neva")
    error = failure(Journal.open, path)
    assert (error.message.key, error.message.params) == ("store.broken_chain", {"position": 3})


def test_a_lost_row_is_noticed(path):
    tamper(path, "DELETE FROM stored_events WHERE originator_version = 2")
    error = failure(Journal.open, path)
    assert (error.message.key, error.message.params) == ("store.missing_entry", {"position": 2})


def test_an_unknown_event_is_an_error_and_never_skipped(path):
    reseal(path, 3, b".v1", b".v99")
    assert failure(Journal.open, path).message.key == "store.unreadable_entry"


def test_an_event_of_a_retired_topic_is_brought_up_to_date(path, monkeypatch):
    reseal(path, 3, b"pcn_transferred.v1", b"pcn_transferred.v0")
    upcast = ("genesys.pcn_transferred.v1", lambda data: data | {"amount": 10 * data["amount"]})
    monkeypatch.setitem(UPCASTS, "genesys.pcn_transferred.v0", upcast)
    with Journal.open(path) as journal:
        assert balances(journal)["Ana"] == 23


def test_a_journal_that_another_program_holds_says_so_and_works_afterwards(path):
    is_a_file = isinstance(path, Path)
    impatient = path if is_a_file else f"{path}&options=-c%20lock_timeout=100"
    with Journal.open(impatient) as journal, closing(connect(path)) as other:
        other.execute("BEGIN IMMEDIATE" if is_a_file else "BEGIN; LOCK stored_events IN EXCLUSIVE MODE")
        with pytest.raises(StoreError, match="Another program is holding"):
            journal.record("note Um.")
        other.rollback()
        assert journal.record("note Um.").step.number == "4"


def test_a_later_format_asks_for_an_upgrade(path):
    tamper(path, "UPDATE stored_events SET topic = 'entry.v2' WHERE originator_version = 3")
    assert failure(Journal.open, path).message.key == "store.later_entry"
    sql(path, "PRAGMA user_version = 2" if isinstance(path, Path) else "UPDATE campaigns SET format = 2")
    assert "format 2, and this release reads up to format 1" in str(failure(Journal.open, path))


@only_sqlite
def test_a_file_cut_short_is_damaged(path):
    path.write_bytes(path.read_bytes()[:5000])
    assert failure(Journal.open, path).message.key == "store.damaged_file"


def test_a_missing_journal_is_not_created(tmp_path):
    error = failure(Journal.open, tmp_path / "campain.db")
    assert error.message.key == "store.missing"
    assert "campain.db" in str(error)
    assert "Check that its folder exists" in str(failure(Journal.create, tmp_path / "no" / "campaign.db"))
    assert failure(Journal.open, tmp_path).message.key == "store.not_a_journal"
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("mode", ["DELETE", "WAL"])
def test_a_strangers_database_is_not_touched(tmp_path, mode):
    path = tmp_path / "recipes.db"
    sql(path, f"PRAGMA journal_mode = {mode}")
    sql(path, "CREATE TABLE recipes (name)")
    before = folder(path)
    assert failure(Journal.open, path).message.key == "store.not_a_journal"
    assert failure(Journal.create, path).message.key == "store.exists"
    assert folder(path) == before


@pytest.mark.parametrize("content", [b"", b"x", b"player Ana\n" * 100])
def test_what_is_no_database_is_not_touched(tmp_path, content):
    path = tmp_path / "notes.db"
    path.write_bytes(content)
    before = folder(path)
    assert failure(Journal.open, path).message.key == "store.not_a_journal"
    assert failure(Journal.create, path).message.key == "store.exists"
    assert folder(path) == before


@only_sqlite
def test_a_journal_cannot_be_made_inside_a_file(path):
    assert failure(Journal.create, path / "inner.db").message.key == "export.error.unwritable"


def test_a_line_is_recorded_whole_or_not_at_all(path):
    before = rows(path)
    with Journal.open(path) as journal:
        with pytest.raises(Refused):
            journal.record("charge all 4")
        assert balances(journal) == {"Ana": 5, "Beto": 3}
    assert rows(path) == before


def test_files_are_recorded_whole_or_not_at_all(path, tmp_path):
    good, bad = tmp_path / "good.txt", tmp_path / "bad.txt"
    good.write_text("grant Ana 1\nundo 2\nexpect disputes 0\n")
    bad.write_text("grant Beto 1\ngrant Caio 1\n")
    with Journal.open(path) as journal:
        with pytest.raises(LinesRejected):
            journal.load(good, bad)
        assert (len(standing(journal)), len(rows(path))) == (3, 3)
        assert journal.load(good) == 2
        assert balances(journal) == {"Ana": 6, "Beto": 3}


def test_a_write_that_fails_halfway_leaves_nothing(path):
    overflow = "abs(-9223372036854775803 - originator_version)"  # Only the fifth row overflows.
    if isinstance(path, Path):
        overflow = overflow.replace("originator", "NEW.originator")
        sql(path, f"CREATE TRIGGER failing BEFORE INSERT ON stored_events BEGIN SELECT {overflow}; END")
    else:
        sql(path, f"ALTER TABLE stored_events ADD CHECK ({overflow} > 0)")
    with Journal.open(path) as journal:
        with pytest.raises(StoreError, match=r"integer overflow|bigint out of range"):
            journal.record_all("grant Ana 1\ngrant Ana 1")
        assert (balances(journal)["Ana"], len(rows(path))) == (5, 3)
        assert journal.record("grant Ana 1").step.number == "4"


def interrupt(journal, rival, line):
    """Has the rival append just after the journal has decided its next line, when it reads the clock."""
    clock, pending = journal.clock, [line]

    def racing_clock():
        if pending:
            rival.record(pending.pop())
        return clock()

    journal.clock = racing_clock


def test_the_loser_of_a_race_decides_again_on_what_the_winner_left(path):
    with Journal.open(path) as journal, Journal.open(path) as rival:
        interrupt(journal, rival, "charge Beto 2")
        with pytest.raises(Refused, match="Beto has 1"):
            journal.record("charge Beto 2")
        assert balances(journal)["Beto"] == 1


def test_losing_a_race_is_never_a_second_roll(path):
    with Journal.open(path) as journal, Journal.open(path) as rival:
        faces = iter([3, 3, 2, 1])
        journal.dice = lambda sides: next(faces)
        interrupt(journal, rival, "note Primeiro.")
        step = journal.record("test Guarda.Faro=Bom vs Boa").step
    assert step.number == "5"
    assert {throw.faces for event in step.events for throw in event.mentions(Throw)} == {(1, 1, 0, -1)}


WRITER = """
import sys
from genesys_journal import Journal
with Journal.open(sys.argv[1]) as journal:
    print(flush=True)
    input()
    for _ in range(15):
        journal.record(f"grant {sys.argv[2]} 1")
"""


def test_two_processes_lose_no_line(path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [
        subprocess.Popen([sys.executable, "-c", WRITER, path, who], **pipes) for who in ("Ana", "Beto")
    ]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.write(b"\n")
        writer.stdin.flush()
    for writer in writers:
        writer.communicate(timeout=60)
    assert [writer.returncode for writer in writers] == [0, 0]
    with Journal.open(path) as journal:
        assert balances(journal) == {"Ana": 20, "Beto": 18}
        assert numbers(journal) == [str(number) for number in range(1, 34)]


@pytest.mark.parametrize("prefix", ["", "SQLITESTORE_", "STORED_"])
def test_the_environment_cannot_send_the_journal_elsewhere(path, monkeypatch, prefix):
    monkeypatch.setenv(f"{prefix}PERSISTENCE_MODULE", "eventsourcing.popo")
    monkeypatch.setenv(f"{prefix}SQLITE_DBNAME", ":memory:")
    monkeypatch.setenv(f"{prefix}POSTGRES_SCHEMA", "public")
    monkeypatch.setenv(f"{prefix}COMPRESSOR_TOPIC", "zlib")
    with Journal.open(path) as journal:
        journal.record("note Ainda aqui.")
    assert b"Ainda aqui." in rows(path)[3]


def test_journals_in_memory_share_nothing():
    with Journal.in_memory() as one, Journal.in_memory() as other:
        one.record("note Um.")
        assert (numbers(other), other.seal()) == ([], None)


def test_a_journal_longer_than_a_page_and_than_the_cache_reads_back(path, monkeypatch):
    monkeypatch.setattr("genesys_journal.store.base.PAGE", 4)
    monkeypatch.setattr("genesys_journal.journal.timeline.timeline.ENTRIES_KEPT", 3)
    monkeypatch.setattr("genesys_journal.journal.timeline.timeline.STATES_KEPT", 2)
    with Journal.open(path) as journal:
        journal.record_all("grant Beto 1\n" * 12 + "undo 3")
    with Journal.open(path) as journal:
        assert len(numbers(journal)) == 16
        assert balances(journal) == {"Ana": 3, "Beto": 15}
        assert balances(journal, at=8) == {"Ana": 5, "Beto": 8}
