"""A world's folder or zip, and the files that are taken for something else."""

import datetime as dt
import json
import shutil
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from chat.foundry_records import NOON, USER, lines, record
from chat.leveldb_files import batch, database, log, table
from genesys_journal import Journal
from genesys_journal.core import LANGUAGES, JournalError, limits
from genesys_journal.importers.files import read_log
from genesys_journal.importers.foundry.world import is_a_world

ANA = {"_id": USER, "name": "Ana", "password": "5ecre7"}
FIRST = record("z", content="Quem vem lá?", speaker={})
LAST = record("b", content="Remo!", timestamp=NOON + 1000)
WHEN = dt.datetime.fromtimestamp(NOON / 1000)
STORY = [("Ana", "Quem vem lá?"), ("Iara", "Remo!")]


def put(it, kind="messages"):
    return f"!{kind}!{it['_id']}".encode(), json.dumps(it, ensure_ascii=False).encode()


def under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


CHAT = database(
    [put(FIRST), put({**LAST, "content": "draft"}), put(record("gone"))],
    [put(LAST), (b"!messages!gone", None)],
)
WORLD = {
    "world.json": '{"title": "Várzea"}'.encode(),
    "data/messages.db": lines(record("stale")).encode(),
    **under("data/messages", CHAT),
    **under("data/users", database(newer=[put(ANA, "users")])),
}
OLD_WORLD = {"data/messages.db": lines(FIRST, LAST).encode(), "data/users.db": lines(ANA).encode()}


def saved(path, files):
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content)
    return path


def zipped(path, files):
    with ZipFile(path / "world.zip", "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path / "world.zip"


def story(log):
    return [(it.speaker, it.text) for it in log.messages]


def refusal(path):
    with pytest.raises(JournalError) as caught:
        read_log(path)
    assert all("{" not in caught.value.explain(language) for language in LANGUAGES)
    return caught.value.explain("en")


def contents(path):
    return {it: (it.stat().st_mtime_ns, it.is_file() and it.read_bytes()) for it in path.rglob("*")}


@pytest.mark.parametrize(
    "part", ["..", "", "data", "data/messages", "data/messages/000005.ldb", "data/messages/000006.log"]
)
def test_any_part_of_a_world_gives_its_chat_and_is_left_as_it_was(tmp_path, part):
    before = contents(world := saved(tmp_path / "rio", WORLD))
    found = read_log(world / part)
    assert (story(found), found.title, found.warnings) == (STORY, "Várzea", [])
    assert "5ecre7" not in repr(found)
    assert contents(world) == before


def test_a_world_is_read_from_within_it_and_as_a_renamed_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(saved(tmp_path, WORLD) / "data")
    shutil.copytree("messages", "messages (1)")
    assert story(read_log(Path())) == story(read_log(Path("messages (1)"))) == STORY


@pytest.mark.parametrize("start", ["", "rio/", "Data/worlds/rio/", "rio\\", "../../", "/"])
def test_a_zip_is_read_without_unpacking_it(tmp_path, start):
    (place := tmp_path / "a" / "b").mkdir(parents=True)
    files = {start + name.replace("/", start[-1:] or "/"): content for name, content in WORLD.items()}
    path = zipped(place, files | {"__MACOSX/data/messages/._CURRENT": b""})
    before = contents(tmp_path)
    assert story(read_log(path)) == STORY
    assert contents(tmp_path) == before


@pytest.mark.parametrize("pack", [saved, zipped])
def test_a_world_from_before_v11_names_its_users_too(tmp_path, pack):
    assert story(read_log(pack(tmp_path, OLD_WORLD))) == STORY


@pytest.mark.parametrize("pack", [saved, zipped])
@pytest.mark.parametrize("files", [CHAT, under("messages", CHAT), WORLD | {"data/users/CURRENT": b"x"}])
def test_without_the_users_it_says_why_a_speaker_is_an_id(tmp_path, pack, files):
    found = read_log(pack(tmp_path, files))
    assert (found.messages[0].speaker, [it.key for it in found.warnings]) == (USER, ["foundry.no_users"])


@pytest.mark.parametrize("pack", [saved, zipped])
def test_several_worlds_are_listed(tmp_path, pack):
    said = refusal(pack(tmp_path, under("worlds/rio", WORLD) | under("worlds/serra", OLD_WORLD)))
    assert all(words in said for words in ("2 Foundry VTT worlds", "worlds/rio", "worlds/serra"))


@pytest.mark.parametrize("files", [under("data/messages", database()), {"data/messages.db": b""}])
def test_an_empty_world_is_called_so(tmp_path, files):
    assert "never played" in refusal(saved(tmp_path, files))


def test_leftover_files_bring_back_no_deleted_message(tmp_path):
    ghost = put(record("ghost"))
    leftovers = {"000004.ldb": table([(1, ghost)]), "000003.log": log([batch(1, *ghost)])}
    assert story(read_log(saved(tmp_path, WORLD | under("data/messages", leftovers)))) == STORY


@pytest.mark.parametrize("size", [*range(32_570, 32_600), 100_000])
def test_messages_may_end_anywhere_in_a_block_of_the_log(tmp_path, size):
    files = database(newer=[put(record("a", flags="x" * size)), put(LAST)])
    found = read_log(saved(tmp_path, files))
    assert (story(found), found.warnings) == ([("Iara", "Row!"), STORY[1]], [])


@pytest.mark.parametrize("name", ["CURRENT", "MANIFEST-000002", "000005.ldb", "000006.log"])
def test_no_changed_byte_goes_unnoticed(tmp_path, name):
    saved(tmp_path, WORLD)
    for at in range(0, len(CHAT[name]), 3):
        changed = bytearray(CHAT[name])
        changed[at] ^= 0x11
        (tmp_path / "data/messages" / name).write_bytes(changed)
        try:
            found = read_log(tmp_path / "data/messages")
        except JournalError as error:
            assert "missing, cut off or damaged" in error.explain("en")
        else:
            assert story(found) == STORY or found.warnings[0].key == "foundry.unfinished_world"


@pytest.mark.parametrize("name", ["CURRENT", "MANIFEST-000002", "000005.ldb"])
def test_a_missing_file_is_named(tmp_path, name):
    (saved(tmp_path, WORLD) / "data/messages" / name).unlink()
    assert f"messages/{name} is missing" in refusal(tmp_path)


def test_a_cut_table_is_named(tmp_path):
    cut = {"data/messages/000005.ldb": CHAT["000005.ldb"][:-60]}
    assert "messages/000005.ldb is missing, cut off" in refusal(saved(tmp_path, WORLD | cut))


def test_a_world_caught_in_a_write_gives_what_is_whole_and_says_so(tmp_path):
    files = database([put(FIRST)], [put(LAST), put(record("half"))])
    files["000006.log"] = files["000006.log"][:-9]
    found = read_log(saved(tmp_path, WORLD | under("data/messages", files)))
    assert (story(found), [it.key for it in found.warnings]) == (STORY, ["foundry.unfinished_world"])
    (tmp_path / "data/messages/000006.log").unlink()
    assert read_log(tmp_path).warnings == found.warnings
    (tmp_path / "data/messages/000005.ldb").write_bytes(table([]))
    assert ".log file is absent" in refusal(tmp_path)


def test_a_damaged_or_cut_zip_is_called_so(tmp_path):
    whole = (path := zipped(tmp_path, WORLD)).read_bytes()
    at = whole.index(b"000005.ldb") + 30
    path.write_bytes(whole[:at] + bytes(9) + whole[at + 9 :])
    assert "zip is damaged" in refusal(path)
    path.write_bytes(whole[:at])
    assert "zip that is cut off" in refusal(path)


@pytest.mark.parametrize("part", ["older", "newer"])
def test_what_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch, part):
    monkeypatch.setattr(limits, "LOG_BYTES", 20_000)
    files = database(**{part: [put(record(content="a" * 30_000))]})
    assert "MB unpacked" in refusal(zipped(tmp_path, files))


@pytest.mark.parametrize("earlier", [json.dumps([FIRST]), f"[{WHEN:%m/%d/%Y, %H:%M:%S}] Ana\nQuem vem lá?"])
def test_a_world_adds_only_what_an_earlier_export_lacks_and_can_be_taken_back(tmp_path, earlier):
    saved(tmp_path, under("rio", WORLD) | {"earlier": earlier.encode()})
    with Journal.in_memory() as journal:
        added = [journal.import_log(tmp_path / it).messages for it in ("earlier", "rio", "rio/data")]
        journal.undo_import(tmp_path / "rio")
        assert added == [1, 1, 0]
        assert journal.import_log(tmp_path / "rio").messages > 0


def test_the_stale_file_leads_to_the_folder(tmp_path):
    (warning,) = read_log(saved(tmp_path, WORLD) / "data/messages.db").warnings
    assert warning.params == {"folder": tmp_path / "data/messages"}


@pytest.mark.parametrize(("version", "warnings"), [("0.7.9", 0), ("10.291", 0), ("12.331", 1)])
def test_a_copy_of_a_newer_world_with_only_the_stale_file_is_pointed_out(tmp_path, version, warnings):
    files = OLD_WORLD | {"world.json": json.dumps({"coreVersion": version}).encode()}
    assert [it.key for it in read_log(saved(tmp_path, files)).warnings] == ["foundry.stale_file"] * warnings


def test_other_things_are_no_worlds(tmp_path):
    saved(tmp_path, {"messages/a.md": b"a", "202401.log": b"a", "world.json": b"{}"})
    paths = [tmp_path, tmp_path / "202401.log", tmp_path / "none", zipped(tmp_path, {"a": b""}), Path("\0")]
    assert not any(map(is_a_world, paths))
    assert "folder with no Foundry VTT chat" in refusal(tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("text", "what", "instead"),
    [
        ('AuthorID,Author,Date,Content,Attachments,Reactions\n"1","Zé","2024","Oi","",""', "CSV", "-f Json"),
        ("Author;Date;Content;Attachments;\nZé;2024;Oi;;", "CSV", "-f Json"),
        (f"{'=' * 62}\nGuild: Várzea\nChannel: mesa\n", "plain text", "-f Json"),
        ('<!DOCTYPE html><div class="chatlog__message">Oi</div>', "HTML", "-f Json"),
        ("March 09, 2024 8:00PM\nZé:Oi", "Roll20 chat pasted", "Chat Archive"),
        ("Zé:Oi\nInês (GM):Quem vem lá?", "Roll20 chat pasted", "Chat Archive"),
        ("Zé:rolling 4dF+2\n(\n+\n0\n-\n+\n)+2\n=3", "Roll20 chat pasted", "Chat Archive"),
    ],
)
def test_another_export_of_a_tool_is_named_with_the_right_one(tmp_path, text, what, instead, encoding):
    (path := tmp_path / "log").write_text(text, encoding=encoding)
    said = refusal(path)
    assert what in said and instead in said and "Foundry" not in said
    if what == "CSV":  # Under its usual name, it is not taken for a spreadsheet of characters.
        with Journal.in_memory() as journal, pytest.raises(JournalError, match="DiscordChatExporter's CSV"):
            journal.import_file(path.rename(tmp_path / "log.csv"))
