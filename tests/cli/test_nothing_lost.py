"""Real processes that are killed, run out of room, may not write, find the file locked, or race."""

import json
import os
import sqlite3
import subprocess
import sys
from collections import defaultdict
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from forking import Piped
from genesys_journal import Journal, StoreError
from genesys_journal.journal.timeline.timeline import Timeline
from genesys_journal.store.sqlite import SECONDS_TO_WAIT
from terminals import Console

resource = pytest.importorskip("resource")

TABLE = "player Ana, Ben\n" + "note Rain.\n" * 6
PLAIN = """
from genesys_journal_cli.main import main
main()
"""
# Root may write anywhere. The child gives up that right and stays root, since another user may be unable to
# reach the checkout or its Python.
UNPRIVILEGED = f"""
import ctypes, os
if os.getuid() == 0:
    VERSION_3, CAP_DAC_READ_SEARCH = 0x20080522, 1 << 2
    libc, header, sets = ctypes.CDLL(None), (ctypes.c_uint32 * 2)(VERSION_3, 0), (ctypes.c_uint32 * 6)()
    assert libc.capget(header, sets) == 0
    sets[:] = [held & CAP_DAC_READ_SEARCH for held in sets]
    assert libc.capset(header, sets) == 0
{PLAIN}"""
WITH_LITTLE_ROOM = """
import resource, sys
from genesys_journal_cli.main import main
sys.dont_write_bytecode = True
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv.pop(1)), resource.RLIM_INFINITY))
main()
"""
# It decides its line, says so, and waits for the others before its first try to append.
RACER = """
import sys
from genesys_journal.store.base import Store
from genesys_journal_cli.main import main
append = Store.append
def together(store, rows):
    Store.append = append
    print("decided", flush=True)
    sys.stdin.read()
    append(store, rows)
Store.append = together
main()
"""


@pytest.fixture
def path(folder):
    with Journal.create(path := folder / "campaign.db") as journal:
        journal.record_all(TABLE)
    yield path
    folder.chmod(0o700)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("genesys_journal.store.sqlite.SECONDS_TO_WAIT", defaultdict(lambda: 0.01))


def ran(program, *words):
    return Piped(program, *words).finish()


def added(path):
    with Journal.open(path) as journal:
        return [step.line for step in journal.read().steps()][len(TABLE.splitlines()) :]


@contextmanager
def held(path, begin):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute(begin)
        other.execute("SELECT count(*) FROM stored_events").fetchall()
        yield


@contextmanager
def prompt(program, *words):
    console = Console(*words, "play", size=(200, 40), program=program)
    try:
        console.press("", "PCN Ana 3")
        yield console
    finally:
        console.close()


def test_killed_writers_lose_nothing_that_was_answered_and_leave_nothing_half_done():
    script = Path(__file__).parents[2] / "scripts" / "kill_writers.py"
    done = subprocess.run([sys.executable, script, "--kills", "30"], capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode()
    figures = json.loads(done.stdout).values()
    assert sum(work["kills"] for work in figures) == 30
    assert sum(work["in_a_transaction"] for work in figures) > 0


def test_a_full_disk_refuses_plainly_and_keeps_what_was_there(path):
    before = path.read_bytes()
    Path("long.txt").write_text("".join(f"note {n} {'rain ' * 100}\n" for n in range(100)))
    # No room for the rollback file, and then none for the database to grow in the middle of a commit.
    for room, *words in ((0, "do", "grant Ana 1"), (len(before) + 5000, "load", "long.txt")):
        out, err, status = ran(WITH_LITTLE_ROOM, room, *words)
        assert (out, status) == ("", 1)
        assert err.startswith("gj: campaign.db could not be written, so nothing was recorded. Its disk may")
        assert (added(path), path.read_bytes()) == ([], before)
    assert "could not be written" in ran(WITH_LITTLE_ROOM, 5000, "init", "-j", "new.db")[1]
    assert sorted(file.name for file in Path().iterdir()) == ["campaign.db", "long.txt"]


def test_sqlites_own_word_for_a_full_disk_is_told_plainly(path, monkeypatch):
    connect = sqlite3.connect

    def with_no_room(*arguments, **options):
        return connect(*arguments, **options).execute("PRAGMA max_page_count = 1").connection

    monkeypatch.setattr(sqlite3, "connect", with_no_room)
    with Journal.open(path) as journal, pytest.raises(StoreError, match="is full, so nothing was recorded"):
        journal.record(f"note {'rain ' * 1900}")
    assert added(path) == []


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="lifts another process's limit")
def test_at_the_prompt_the_line_comes_back_until_there_is_room(path):
    with prompt(WITH_LITTLE_ROOM, "0") as console:
        console.press("grant Ana 1\r", "could not be written", "Mend the line")
        resource.prlimit(console.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        console.press("\r", "Ana 4")
    assert added(path) == ["grant Ana 1"]


@pytest.mark.parametrize("what", ["file", "folder"])
def test_a_read_only_journal_is_read_and_takes_the_line_once_writing_is_allowed(path, what):
    locked = path if what == "file" else path.parent
    locked.chmod(0o500)
    out, err, status = ran(UNPRIVILEGED, "do", "grant Ana 1")
    assert (out, status) == ("", 1)
    assert err.startswith("gj: campaign.db or its folder is read-only, so nothing was recorded.")
    assert json.loads(ran(UNPRIVILEGED, "status", "--json")[0])["pcn"] == {"Ana": 3, "Ben": 3}
    with prompt(UNPRIVILEGED) as console:
        console.press("grant Ana 1\r", "is read-only", "Mend the line")
        locked.chmod(0o700)
        console.press("\r", "Ana 4")
    assert added(path) == ["grant Ana 1"]


@pytest.mark.usefixtures("impatient")
@pytest.mark.parametrize("begin", ["BEGIN", "BEGIN IMMEDIATE", "BEGIN EXCLUSIVE"])
def test_a_line_that_met_a_lock_is_gone_and_leaves_no_lock_of_its_own(path, gj, begin):
    with Journal.open(path) as journal:
        with held(path, begin):
            assert gj("do grant Ben 1").err.startswith("gj: Another program is holding campaign.db")
            for _ in range(2):
                with pytest.raises(StoreError, match="Another program is holding"):
                    journal.record("grant Ben 2")
        assert gj("do note Free.").status == 0
        journal.record("grant Ana 1")
    assert added(path) == ["note Free.", "grant Ana 1"]


def test_at_the_prompt_the_line_comes_back_until_the_lock_is_gone(path):
    quick = "from genesys_journal.store.sqlite import SECONDS_TO_WAIT as s; s['append'] = 0.1" + PLAIN
    with prompt(quick) as console:
        with held(path, "BEGIN"):
            console.press("grant Ana 1\r", "Another program is holding", "Mend the line")
        console.press("\r", "Ana 4")
    assert added(path) == ["grant Ana 1"]


@pytest.mark.parametrize("begin", ["BEGIN", "BEGIN IMMEDIATE"])
def test_a_reader_does_not_wait_to_save_a_snapshot(path, gj, monkeypatch, begin):
    with closing(sqlite3.connect(path)) as database, database:
        assert database.execute("DELETE FROM stored_snapshots").rowcount
    # Were it to wait as a writer does, this would not end.
    monkeypatch.setitem(SECONDS_TO_WAIT, "read", 3600)
    monkeypatch.setitem(SECONDS_TO_WAIT, "append", 3600)
    with held(path, begin):
        assert gj("status --json").json["entries"] == 7


@pytest.mark.parametrize("command", ["do grant Ana 1", "load one.txt", "play"])
def test_a_lock_taken_just_after_the_commit_does_not_deny_it(path, gj, monkeypatch, impatient, command):
    Path("one.txt").write_text("grant Ana 1\n")
    write, other = Timeline.save, sqlite3.connect(path, isolation_level=None)

    def then_locked(*arguments):
        result = write(*arguments)
        other.execute("BEGIN EXCLUSIVE")
        return result

    monkeypatch.setattr(Timeline, "save", then_locked)
    with closing(other), Path("one.txt").open() as typed:
        monkeypatch.setattr(sys, "stdin", typed)
        answer = gj(command)
    assert (answer.status, answer.err, added(path)) == (0, "", ["grant Ana 1"])


@pytest.mark.skipif(os.name == "nt", reason="waits on pipes")
def test_of_writers_that_race_for_the_last_pcn_one_gets_it(path, gj):
    gj("do charge Ana 2")
    lines = ["transfer Ana 1 to Ben", 'create Ana event "Rain"', "charge Ana 1"]
    racers = [Piped(RACER, "do", line) for line in lines]
    assert [racer.stdout.readline() for racer in racers] == ["decided\n"] * 3
    for racer in racers:
        racer.stdin.close()
    _, errors, statuses = zip(*(racer.finish() for racer in racers), strict=True)
    assert sorted(statuses) == [0, 1, 1]
    assert sum("Ana has 0" in error for error in errors) == 2
    assert added(path) == ["charge Ana 2", lines[errors.index("")]]
    assert gj("status --json").json["pcn"]["Ana"] == 0
