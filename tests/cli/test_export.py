"""`export`: what it writes, where, and what it refuses to replace."""

import errno
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from genesys_journal import JournalError
from genesys_journal.store.files import save
from genesys_journal_cli.html.page import page
from genesys_journal_projections.status import LATELY
from playing import play


def test_it_prints_what_it_would_save(gj, folder):
    assert gj("export --format html -j @10 --lang en -o game.html") == (0, "Saved game.html.\n", "")
    assert gj("export --format html -j @10 --lang en").out == Path("game.html").read_text(encoding="utf-8")
    assert [path.name for path in folder.iterdir()] == ["game.html"]


def test_a_file_is_replaced_only_when_asked(gj):
    Path("game.html").write_text("mine")
    refused = gj("export --format html -j @04 -o game.html")
    assert (refused.status, Path("game.html").read_text()) == (1, "mine")
    assert "--force" in refused.err
    assert gj("export --format html -j @04 -o game.html --force").status == 0
    assert Path("game.html").read_text(encoding="utf-8").startswith("<!doctype html>")


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        ("--format html -o campaign.db --force", 1, "is the journal itself"),
        ("--format html -o . --force", 1, "is a folder"),
        ("--format html -o nowhere/game.html", 1, "could not be saved"),
        ("--format html -o game.html --session 4", 1, "There is no session 4"),
        ("--format html -o game.html --at 9", 1, "9"),
        ("--format pdf", 2, "not “pdf”"),
        ("-o game.pdf", 2, "Say which format"),
        ("", 2, "Say which format"),
    ],
)
def test_a_refusal_leaves_the_folder_as_it_was(gj, folder, options, status, cause):
    gj("init")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    answer = gj(f"export {options}")
    assert (answer.status, answer.out) == (status, "")
    assert cause in answer.err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def failing(number):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    return fail


def test_a_full_disk_leaves_the_old_file_whole(gj, folder, monkeypatch):
    Path("game.html").write_text("mine")
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    assert gj("export --format html -j @04 -o game.html --force").status == 1
    assert [path.read_text() for path in folder.iterdir()] == ["mine"]


@pytest.mark.parametrize("has_links", [True, False])
def test_a_name_taken_meanwhile_is_not_replaced(folder, monkeypatch, has_links):
    if not has_links:
        monkeypatch.setattr(os, "link", failing(errno.EPERM))
    save(folder / "a", b"first", overwrite=False)
    with pytest.raises(JournalError, match="already exists"):
        save(folder / "a", b"second", overwrite=False)
    assert [path.read_bytes() for path in folder.iterdir()] == [b"first"]


def test_secrets_are_only_in_the_mesas_file_which_says_so(gj):
    players, mesa = (
        gj(f"export --format html -j @08 {view}").out for view in ("--as-recorded", "--view mesa")
    )
    for secret in ("Veneno", "O guia é o traidor", 'id="es1"', "With the Mesa&#39;s secrets"):
        assert secret in mesa
        assert secret not in players


def test_session_and_at_narrow_every_part(gj):
    whole, second, early = (
        gj(f"export --format html -j @10 {o}").out for o in ("", "--session 2", "--at 61")
    )
    first_night, second_night = "A forja da vila ainda tem carvão seco", "A escada da torre"
    assert [first_night in text for text in (whole, second, early)] == [True, False, True]
    assert [second_night in text for text in (whole, second, early)] == [True, True, False]


def test_a_sheet_that_keeps_growing_does_not_make_the_file_grow_faster():
    def size(entries):
        lines = "".join(f'predicate Iara: "Lesson {n}" 1\n' for n in range(entries))
        return len(page(play(f"character Iara\n{lines}").read(), "en"))

    empty, short, long = size(0), size(20), size(80)
    assert long - empty < 4.2 * (short - empty)


def test_a_scene_opens_on_the_characters_in_play_and_not_on_every_former_one():
    cast = "player Ana\ncharacter Old of Ana\ncharacter Twin of Ana\ncharacter New of Ana\n"
    moment = play(cast + "note Rain.\n" * LATELY + "skill Twin: Oars Fair\nscene Dawn\n").read()
    data = re.search('id="frames">(.*?)</script>', page(moment, "en"))[1]
    assert [moment.state.owners[key].name for key in json.loads(data)["involved"][-1]] == ["Twin", "New"]


def test_no_other_command_waits_for_jinja():
    code = "import sys; from genesys_journal_cli.main import run; run(['export', '-h']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.split()
    assert b"genesys_journal_cli.terminal.commands.export" in loaded
    assert b"jinja2" not in loaded


@pytest.mark.parametrize(("form", "advice"), [("jsonl", "gj restore game"), ("html", "a web page")])
@pytest.mark.parametrize("command", ["load game", "status -j game"])
def test_an_export_taken_for_notation_is_named_for_what_it_is(gj, form, advice, command):
    assert gj("init").status == gj(f"export --format {form} -j @04 -o game").status == 0
    answer = gj(command)
    assert answer.status == 1
    assert advice in " ".join(answer.err.split())


@pytest.mark.parametrize("name", ["S1", "s07", "½"])
def test_a_name_that_reads_like_an_entry_or_a_number_loads_back(gj, name):
    lines = f'secret character "{name}"\nreveal "{name}"\nroll "{name}" 2d6 dice 3 4\n'
    Path("night.txt").write_text(lines, encoding="utf-8")
    assert gj("export --format text -j night.txt -o again.txt").status == 0
    assert gj("sheet -j again.txt --view players").out.startswith(name)


@pytest.mark.parametrize(("name", "format"), [("a.txt", "text"), ("a.JSONL", "jsonl"), ("a.html", "html")])
def test_the_name_of_the_file_says_the_format(gj, folder, name, format):
    gj("init Salt")
    assert gj(f"export -o {name}").status == 0
    assert (folder / name).read_text(encoding="utf-8") == gj(f"export --format {format}").out
