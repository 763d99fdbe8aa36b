"""The slips that adding a verb invites, and the page that says how to add one."""

import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import pytest

import genesys_journal
from genesys_journal.core.events import Event
from genesys_journal.core.registry import GAMES
from genesys_journal.games.game import Command, load_game
from genesys_journal.journal.recording.grammar import verbs_of

ROOT = Path(__file__).parents[1]
TEST_AND_COMMAND = """
import runpy, sys
from genesys_journal_cli.main import run
runpy.run_path(sys.argv[1])[sys.argv[2]]()
sys.exit(run(sys.argv[3:]))
"""


def written_in_the_library(base):
    """Even in a file that nothing imports yet."""
    for name in ("games",):
        folder = Path(genesys_journal.__file__).parent / name
        for module in walk_packages([str(folder)], f"genesys_journal.{name}."):
            import_module(module.name)
    found = [base]
    for kind in found:
        found += kind.__subclasses__()
    return {kind for kind in found if kind.__module__.startswith("genesys_journal.")}


def menus(game):
    """Each list of commands from which one word picks."""
    return [verbs_of(game), *filter(None, (verb.subcommands(game) for verb in verbs_of(game)))]


def test_every_command_can_be_typed():
    commands = {command for command in written_in_the_library(Command) if hasattr(command, "verb")}
    listed = {command for name in GAMES for menu in menus(load_game(name)) for command in menu}
    listed |= {base for c in listed for base in c.__mro__ if getattr(base, "verb", None) is c.verb}
    assert commands & listed
    assert sorted(f"{command.__module__}.{command.__name__}" for command in commands - listed) == [], (
        "Add its file to its game's subjects, or add it to the list of verbs, settings or facts in its file."
    )


@pytest.mark.parametrize("name", GAMES)
def test_no_command_hides_another_that_is_spelt_alike(name):
    for menu in menus(load_game(name)):
        spellings = Counter(spelling for command in menu for spelling in command.verb.spellings)
        assert [spelling for spelling, count in spellings.items() if count > 1] == []


def test_no_two_events_share_a_topic():
    topics = Counter(event.topic for event in written_in_the_library(Event) if "topic" in vars(event))
    assert topics["genesys.evoked.v1"] == 1
    assert [topic for topic, count in topics.items() if count > 1] == []


def patched(text, diff):
    for hunk in diff.split("@@\n"):
        lines = hunk.splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] != other) for other in "+-")
        assert text.count(old) == 1, f"Update docs/adding-a-verb.md: the source no longer has, once,\n{old}"
        text = text.replace(old, new)
    return text


def test_the_example_works_as_the_page_says(tmp_path):
    page = (ROOT / "docs" / "adding-a-verb.md").read_text(encoding="utf-8")
    for package in ("genesys_journal", "projections"):
        shutil.copytree(ROOT / package, tmp_path / package)
    changes = dict(re.findall(r"^`(\S+)`:\n\n```diff\n(.*?)^```", page, re.MULTILINE | re.DOTALL))
    for name, diff in changes.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(patched((ROOT / name).read_text("utf-8"), diff), "utf-8")
    *sources, test_file = changes
    assert [Path(name).name for name in sources] == ["experience.py", "story.py", "en.toml", "pt-BR.toml"]
    (test,) = re.findall(r"^\+def (test_\w+)", changes[test_file], re.MULTILINE)
    command, _, expected = page.partition("$ gj ")[2].partition("```")[0].partition("\n")
    # The folder that it runs in comes first on the path, so the copy is the library.
    path = os.pathsep.join(map(str, (tmp_path / "projections", ROOT / "tests")))
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", TEST_AND_COMMAND, test_file, test, *command.split()],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": path, "COLUMNS": "80", "GENESYS_JOURNAL": ""},
        capture_output=True,
        encoding="utf-8",
    )
    assert (done.stderr, done.stdout) == ("", expected)
