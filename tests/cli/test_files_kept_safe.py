"""Who may read the files that are made, and what may lie beside them."""

import os
import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from forking import GJ, Forked
from genesys_journal import Journal
from genesys_journal.store.sqlite import uri_of
from terminals import Console

pytestmark = pytest.mark.skipif(os.name == "nt", reason="reads POSIX modes")


@pytest.fixture(autouse=True)
def campaign(gj):
    umask = os.umask(0o022)
    gj("init")
    gj("load @08")
    yield
    os.umask(umask)


def mode(name):
    return stat.S_IMODE(Path(name).stat().st_mode)


@pytest.mark.parametrize(
    ("command", "name", "expected"),
    [
        ("init -j new.db", "new.db", 0o600),
        ("demo", "demo.db", 0o600),
        ("backup copy.db", "copy.db", 0o600),
        ("restore campaign.db -j again.db", "again.db", 0o600),
        ("export -o all.jsonl", "all.jsonl", 0o600),
        ("export -o all.txt", "all.txt", 0o600),
        ("export --view mesa -o all.html", "all.html", 0o600),
        ("recap -j @10 --view mesa -o all.md", "all.md", 0o600),
        ("export -o page.html", "page.html", 0o644),
        ("recap -j @10 -o story.md", "story.md", 0o644),
    ],
)
def test_what_may_hold_secrets_is_its_owners_alone(gj, command, name, expected):
    assert (gj(command).status, mode(name)) == (0, expected)
    if command.startswith(("backup", "export", "recap")):
        for before in (0o600, 0o644):
            Path(name).chmod(before)
            assert (gj(f"{command} --force").status, mode(name)) == (0, expected & before)


@pytest.mark.parametrize(
    ("command", "expected"),
    [("export --format jsonl", 0o600), ("audit --csv", 0o600), ("history --view players", 0o644)],
)
def test_so_is_a_file_that_the_shell_made(command, expected):
    with Path(os.devnull).open() as nothing, Path("out").open("wb") as out:
        assert Forked(GJ, command.split(), (nothing.fileno(), out.fileno(), 2)).wait() == 0
    assert mode("out") == expected and Path("out").read_bytes()


@pytest.mark.parametrize(
    ("before", "after"), [(0o644, 0o600), (0o664, 0o600), (0o444, 0o400), (0o660, 0o660)]
)
def test_a_journal_that_everyone_may_read_is_made_private_but_a_groups_stays(gj, before, after):
    Path("campaign.db").chmod(before)
    Journal.open("campaign.db", read_only=True).close()
    assert mode("campaign.db") == before
    assert (gj("status").status, mode("campaign.db")) == (0, after)


def test_a_commit_is_fully_flushed_and_its_rollback_file_is_private(gj, monkeypatch):
    connect, seen = sqlite3.connect, []

    class Watched(sqlite3.Connection):
        def __exit__(self, *exception):
            settings = [self.execute(f"PRAGMA {name}").fetchone()[0] for name in ("fullfsync", "synchronous")]
            if self.total_changes:
                seen.append((*settings, mode("campaign.db-journal")))
            return super().__exit__(*exception)

    monkeypatch.setattr(
        sqlite3, "connect", lambda *words, **options: connect(*words, **options, factory=Watched)
    )
    gj("do note Rain.")
    assert set(seen) == {(1, 3, 0o600)}


def test_a_windows_network_path_is_one_that_sqlite_takes(folder):
    assert uri_of(PureWindowsPath(r"\\nas\mesa\a b.db"), "mode=ro") == "file:////nas/mesa/a%20b.db?mode=ro"
    assert uri_of(PureWindowsPath(r"C:\mesa\a.db"), "mode=rw") == "file:///C:/mesa/a.db?mode=rw"
    as_a_share = PureWindowsPath(f"/{folder}/campaign.db")
    with closing(sqlite3.connect(uri_of(as_a_share, "mode=ro"), uri=True)) as database:
        assert database.execute("SELECT count(*) FROM stored_events").fetchone()[0]


@pytest.mark.parametrize("leftover", ["x.db-journal", "x.db-wal"])
@pytest.mark.parametrize(
    "command", ["init -j x.db", "backup x.db", "backup x.db --force", "restore campaign.db -j x.db"]
)
def test_no_journal_is_made_beside_anothers_recovery_file(gj, command, leftover):
    Path(leftover).write_bytes(b"the old journal's pages")
    if "--force" in command:
        shutil.copy("campaign.db", "x.db")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    answer = gj(command)
    assert (answer.status, answer.out) == (1, "") and f"{leftover} is left over" in answer.err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_the_demo_and_a_dated_backup_go_round_a_recovery_file(gj):
    first = Path(gj("backup . --json").json["saved"])
    first.rename(f"{first}-journal")
    assert gj("backup . --json").json["saved"] == f"{first.stem}-2.db"
    Path("demo.db-journal").write_bytes(b"the old journal's pages")
    assert gj("demo").status == 0
    assert [path.name for path in Path().glob("demo*")] == ["demo.db-journal"]


def test_a_damaged_journals_export_never_replaces_a_whole_one(gj):
    gj("export -o all.jsonl")
    whole = Path("all.jsonl").read_bytes()
    with closing(sqlite3.connect("campaign.db")) as database:
        database.executescript(
            "DROP TRIGGER no_delete; DELETE FROM stored_events WHERE originator_version = 4"
        )
    assert "all.jsonl was left alone" in gj("export -o all.jsonl --force").err
    assert Path("all.jsonl").read_bytes() == whole


def test_the_prompt_says_at_once_that_its_journal_was_replaced_and_its_advice_works(gj):
    shutil.copy("campaign.db", "other.db")
    gj("do -j other.db note Theirs.")
    console = Console("play", "--lang", "en", size=(160, 40))
    try:
        console.press("", "PCN")
        console.press("player Zeca\r", "· Zeca 3")
        shutil.move("other.db", "campaign.db")
        console.press("", "The journal was replaced", "gj play -j", "Leave with Ctrl-D")
        assert "· Zeca 3" not in console.text
        [advice] = [row.strip() for row in console.screen.display if row.strip().startswith("gj load")]
        console.press("note Lost?\r", "Mend the line")
        console.press("\x03\x04")
        assert console.status() == 0 and "Everything is saved" not in console.child.before
    finally:
        console.close()
    assert gj(advice.removeprefix("gj ")).status == 0
    with Journal.open("campaign.db") as journal:
        assert [step.line for step in journal.read().steps()][-2:] == ["note Theirs.", "player Zeca"]
