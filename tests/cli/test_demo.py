"""The demo shows all three jobs, and never costs anybody a journal."""

import datetime as dt
import re

import pytest

from genesys_journal.core.messages import LANGUAGES


@pytest.mark.parametrize("language", LANGUAGES)
def test_it_fits_two_screens_and_every_command_that_it_names_works(gj, language):
    shown = gj(f"demo --lang {language}").out
    assert len(shown.splitlines()) <= 80
    assert max(map(len, shown.splitlines())) <= 80
    commands = re.findall(r"(?:^  |══ +)gj (.+?)(?:  |$)", shown, re.MULTILINE)
    assert {command.split()[0] for command in commands} == {"replay", "audit", "recap", "sheet", "init"}
    for command in commands:
        answer = gj(command)
        assert (answer.status, answer.err) == (0, "")


def test_it_is_safe_to_run_twice_and_leaves_the_users_journal_alone(gj, folder, monkeypatch):
    gj("init Mine")
    monkeypatch.setenv("GENESYS_JOURNAL", "campaign.db")
    first = gj("demo")
    files = {path.name: path.read_bytes() for path in folder.iterdir()}
    tomorrow = dt.datetime.now().astimezone() + dt.timedelta(days=1)
    monkeypatch.setattr("genesys_journal.journal.journal.local_time", lambda: tomorrow)
    assert gj("-j campaign.db demo") == first
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == files
    assert set(files) == {"campaign.db", "demo.db"}
    assert gj("status --json").json["entries"] == 1


def test_an_untouched_sample_gives_way_to_the_other_languages(gj):
    gj("demo")
    english = gj("status -j demo.db --json").json["campaign"]
    shown = gj("demo --lang pt-BR").out
    portuguese = gj("status -j demo.db --json").json["campaign"]
    assert portuguese != english
    assert portuguese in shown


@pytest.mark.parametrize(
    "lines",
    [
        ["demo", "do note Mine -j demo.db"],
        ["demo", "do secret note Mine -j demo.db"],
        ["init -j demo.db"],
        [],
    ],
)
def test_a_demo_db_with_anything_of_the_users_is_left_alone(gj, folder, lines):
    assert all(gj(line).status == 0 for line in lines)
    if not lines:
        (folder / "demo.db").write_text("my shopping list")
    before = (folder / "demo.db").read_bytes()
    answer = gj("demo")
    assert answer.status == 0
    assert "was left alone" in " ".join(answer.out.split())
    assert "-j demo.db" not in answer.out
    assert (folder / "demo.db").read_bytes() == before
