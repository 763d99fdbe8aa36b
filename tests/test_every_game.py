"""What holds whichever game a campaign plays."""

import os
import pkgutil
import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from genesys_journal import export_text
from genesys_journal.core.registry import DEFAULT_GAME, GAMES, package_of
from genesys_journal.games.game import Command, load_game, title_of
from genesys_journal_cli.main import run
from playing import play
from serving import Served, next_message

ROOT = Path(__file__).parents[1]
OTHERS = [game for game in GAMES if game != DEFAULT_GAME]
WATCHED = """
import sys
from genesys_journal_cli.main import run
touched = set()
reads = ("open", "os.scandir", "os.listdir")
sys.addaudithook(lambda event, args: event in reads and touched.add(str(args[0])))
for command in (["load", sys.argv[1]], ["do", "note", "Rain"], ["status"], ["recap"]):
    assert run(command) == 0
print(*touched, *sys.modules, sep="\\n", file=sys.stderr)
"""


def sample(game):
    return next((ROOT / "sample_sessions").glob(f"{'en' if game == DEFAULT_GAME else game}-*.txt"))


@pytest.fixture
def gj(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GENESYS_JOURNAL", raising=False)
    return lambda *words: (run([*map(str, words), "--lang", "en"]), "".join(capsys.readouterr()))


def test_a_genesys_campaign_neither_imports_nor_reads_another_game(gj):
    gj("init")
    done = subprocess.run(
        [sys.executable, "-c", WATCHED, sample(DEFAULT_GAME)], capture_output=True, text=True, check=True
    )
    assert "genesys_journal.games.genesys.model.state" in done.stderr.splitlines()
    others = "|".join(["sheetkit", *map(package_of, OTHERS)])
    assert re.findall(rf"genesys_journal\S*[./\\](?:{others})\b.*", done.stderr) == []


@pytest.mark.parametrize("game", OTHERS)
def test_a_sample_checks_itself_and_every_view_tells_it(gj, game):
    text = sample(game).read_text(encoding="utf-8")
    assert len(re.findall(r"^(expect|conferir) ", text, re.MULTILINE)) >= 10
    assert gj("check", sample(game)) == (0, "")
    for view in (
        "status",
        "sheet",
        "replay --print",
        "audit",
        "audit 9",
        "recap",
        "stats",
        "export --format html",
    ):
        status, said = gj(*view.split(), "-j", sample(game))
        assert status == 0 and said.strip(), (view, said)


@pytest.mark.parametrize("game", OTHERS)
def test_a_new_journal_of_a_game_says_which_commands_are_only_genesys(gj, game):
    assert gj("init", "Friday", "--game", game)[0] == 0
    for command in (["odds", "Ana.Rowing", "vs", "Good"], ["validate"], ["experience"]):
        status, said = gj(*command)
        assert status == 1
        assert f"rules of GeneSys, and this campaign plays {title_of(game)}." in " ".join(said.split())


@pytest.mark.parametrize("game", OTHERS)
def test_a_game_has_every_verb_that_its_subjects_define(game):
    rules, subjects = load_game(game), import_module(GAMES[game])
    modules = [
        import_module(it.name) for it in pkgutil.walk_packages(subjects.__path__, f"{subjects.__name__}.")
    ]
    defined = {
        it
        for module in modules
        for it in vars(module).values()
        if isinstance(it, type) and issubclass(it, Command) and hasattr(it, "verb")
    }
    listed = {*rules.verbs, *rules.settings, *rules.facts}

    def own(commands):
        return {command for command in commands if command.__module__.startswith(GAMES[game])}

    # A row of a table makes a command that has no name in a module.
    assert own(defined) == own(listed) - {row for row in listed if row.__module__ == GAMES[game]}


def test_an_unknown_game_starts_no_journal(gj):
    status, said = gj("init", "--game", "chess")
    assert status == 2 and all(game in said for game in GAMES)
    assert not Path("campaign.db").exists()


def test_a_game_without_a_currency_shows_no_accounts(gj):
    cthulhu = ("-j", sample("cthulhu"))
    assert gj("audit", *cthulhu) == (0, "This game has no currency, so there are no accounts to audit.\n")
    assert "moved no" not in gj("audit", "9", *cthulhu)[1]
    assert "payments" not in gj("stats", *cthulhu)[1]
    assert "grant" not in gj("help", *cthulhu)[1]
    assert "   1. Hattie 17\n   2. Lucian 17" in gj("status", "--at", "24", *cthulhu)[1]


@pytest.mark.parametrize("game", GAMES)
def test_the_live_table_serves_the_sample(tmp_path, game):
    with Served(tmp_path, campaign=sample(game).read_text(encoding="utf-8")) as table:
        state = table.journal.read("players").state
        hero = next(owner for owner in state.owners.values() if owner.keeper in state.players)
        for seat in ("Mesa", state.players[hero.keeper].name.split()[0]):
            for part in ("", "audit", "recap", "replay"):
                assert table.ask(seat, part)[0] == 200, (seat, part)
            with table.open(seat, "stream") as stream:
                lists = next_message(stream)[1]["lists"]
                assert hero.name in lists["sheets"]["items"][hero.id]
                assert lists["story"]["items"]


def test_the_example_of_adding_a_game_works_as_the_page_says(tmp_path):
    page = (ROOT / "docs" / "adding-a-game.md").read_text(encoding="utf-8")
    for package in ("genesys_journal", "projections"):
        shutil.copytree(ROOT / package, tmp_path / package)
    files = dict(re.findall(r"^`(\S+)`:\n\n```\w+\n(.*?)^```", page, re.MULTILINE | re.DOTALL))
    *game, view = files

    def write(name):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(files[name], encoding="utf-8")

    def printed(command):
        # The folder that it runs in comes first on the path, so the copy is the library.
        words = [sys.executable, "-X", "utf8", "-m", "genesys_journal_cli", *command.split()]
        env = os.environ | {"PYTHONPATH": str(tmp_path / "projections")}
        done = subprocess.run(words, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")
        assert done.stderr == ""
        return done.stdout

    for name in game:
        write(name)
    table = tmp_path / "genesys_journal" / "core" / "registry.py"
    (row,) = re.findall(r'`("\w+": "[\w.]+",)`', page)
    table.write_text(
        table.read_text(encoding="utf-8").replace("GAMES = {", "GAMES = {" + row), encoding="utf-8"
    )
    shown = page.partition("$ gj ")[2].partition("```")[0].split("$ gj ")
    assert len(shown) == 2
    for command, _, expected in (part.partition("\n") for part in shown):
        assert printed(command) == expected
    write(view)
    assert "Wil dares to open the cellar" in printed("recap -j cellar.txt --lang en")


@pytest.mark.parametrize("first", OTHERS)
def test_which_names_need_quotes_does_not_depend_on_the_games_that_are_loaded(first):
    script = f"""
import genesys_journal.journal.recording.grammar
from genesys_journal.core.registry import GAMES
from genesys_journal.core.names import RESERVED
from genesys_journal.games import load_game
from genesys_journal.notation import quote
load_game({first!r})
alone = set(RESERVED)
for game in GAMES:
    load_game(game)
print(RESERVED - alone, *map(quote, ["Ace", "Elf", "Ready", "Vigour", "Evoke", "All"]))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout == 'set() Ace Elf Ready Vigour "Evoke" "All"\n'


@pytest.mark.parametrize(
    ("game", "name", "lines"),
    [
        *(("savage-worlds", name, "draw {} 7H") for name in ("Joker", "Curinga", "Cards", "Drawn")),
        (
            "savage-worlds",
            "None",
            "npc Rui: Agility d6\ntrait {0}: Agility d6\nchase {0}.Agility vs Rui.Agility\nround {0} 7H",
        ),
    ],
)
def test_a_name_keeps_its_quotes_where_a_games_own_word_could_stand(game, name, lines):
    *before, last = lines.format(f'"{name}"').splitlines()
    journal = play("\n".join([f"contract game {game}", f'npc "{name}"', *before]))
    journal.record(last)
    assert f'"{name}"' in list(export_text(journal))[-1].splitlines()[-1]


@pytest.mark.parametrize(("game", "holder"), [("3det", "CHARACTER"), (DEFAULT_GAME, "PLAYER")])
def test_the_audit_offers_a_statement_of_whoever_holds_the_accounts(gj, game, holder):
    assert f"audit {holder}," in " ".join(gj("audit", "-j", sample(game))[1].split())
