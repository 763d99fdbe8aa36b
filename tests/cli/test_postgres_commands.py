import datetime as dt
import subprocess
import sys
from urllib.parse import quote

import pytest

from databases import PASSWORD, drop_guards, sql
from serving import Served
from terminals import Console

VIEWS = ["status", "history", "replay", "audit", "recap", "stats", "experience", "validate", "search sino"]


def test_commands_answer_alike_on_both_stores(gj, postgres, folder, monkeypatch):
    now = dt.datetime.now().astimezone()
    monkeypatch.setattr(
        "genesys_journal.journal.journal.local_time", lambda: now
    )  # The views show the minute.
    url = f"{postgres.url()}&campaign=friday"
    shown = url.replace(f":{PASSWORD}", "")
    started = gj(f"init -j '{url}'").out
    assert f"Started the journal {shown}." in started
    assert f"gj play -j '{shown}'" in started
    assert shown in gj(f"load @10 -j '{url}'").out
    assert list(folder.iterdir()) == []
    gj("init")
    gj("load @10")
    for command in ["do undo", *VIEWS]:
        here, there = gj(f"{command} -j campaign.db"), gj(f"{command} -j '{url}'")
        assert (there, there.status) == (here, 0), command
    assert gj(f"export --format html -o page.html -j '{url}'").status == 0
    assert PASSWORD not in (folder / "page.html").read_text()


def test_a_campaign_moves_between_the_stores_with_its_seal(gj, postgres, folder):
    url = f"'{postgres.url()}&campaign=friday'"
    gj("init")
    gj("load @08")
    seal = gj("verify --json").json["seal"]
    gj("export --format jsonl -o out.jsonl")
    assert gj(f"restore out.jsonl -j {url} --json").json["seal"] == seal
    assert "already exists" in gj(f"restore out.jsonl -j {url}").err
    assert gj(f"verify -j {url} --seal {seal} --json").json["ok"]
    gj(f"export --format jsonl -o back.jsonl -j {url}")
    assert (folder / "back.jsonl").read_bytes() == (folder / "out.jsonl").read_bytes()
    assert gj("restore back.jsonl -j back.db --json").json["seal"] == seal
    assert gj(f"backup copy.db -j {url} --json").json["seal"] == seal
    assert (folder / "copy.db").read_bytes().startswith(b"SQLite format 3")
    assert gj("history -j copy.db") == gj("history -j back.db") == gj("history")
    assert not any(PASSWORD.encode() in file.read_bytes() for file in folder.iterdir())


def test_a_damaged_campaign_is_found_out_and_gives_up_what_is_sound(gj, postgres, folder):
    url = postgres.url()
    gj(f"init -j {url}")
    gj(f"load @08 -j {url}")
    drop_guards(url)
    sql(url, "UPDATE stored_events SET state = state || ' ' WHERE originator_version = 4")
    assert gj(f"verify -j {url} --json").json["ok"] is False
    assert gj(f"export --format jsonl -o sound.jsonl -j {url}").status == 1
    assert gj("restore sound.jsonl --json").json["restored"] == 3


def test_an_odd_password_opens_the_door_and_is_never_shown(gj, postgres, monkeypatch):
    password = 'QQ p@ss:/?#&=%é\\"ZZ'
    postgres.administer(f"CREATE ROLE odd LOGIN PASSWORD '{password}' IN ROLE ana")
    monkeypatch.setenv("GENESYS_JOURNAL", postgres.url("odd", quote(password, safe="")))
    answers = [
        gj(line) for line in ("status", "init", "init", "do player Ana", "do nonsense", "status --json")
    ]
    assert [answer.status for answer in answers] == [1, 0, 1, 0, 1, 0]
    monkeypatch.setenv("GENESYS_JOURNAL", postgres.url("odd", password))
    answers.append(gj("status"))
    assert "%2F for /" in answers[-1].err
    assert not any(part in repr(answers) for part in ("QQ", "ZZ"))


@pytest.mark.parametrize(
    "line",
    ["URL", "init URL", "status URL", "load URL", "status --at URL", "status --jornal=URL", "do -jURL"],
)
def test_a_url_in_the_wrong_place_is_not_repeated_or_recorded(gj, postgres, folder, line):
    answer = gj(line.replace("URL", postgres.url()))
    assert (answer.status, list(folder.iterdir())) == (2, [])
    assert "only after -j" in answer.err
    assert PASSWORD not in answer.out + answer.err


WITHOUT_THE_DRIVER = """
import sys
sys.modules["psycopg"] = None
from genesys_journal_cli.main import run
sys.exit([run(["init"]), run(["do", "player", "Ana"]), run(["status", "-j", sys.argv[1]])] != [0, 0, 1])
"""


def test_only_a_url_needs_the_driver(folder, postgres):
    command = [sys.executable, "-c", WITHOUT_THE_DRIVER, postgres.url()]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0
    assert done.stderr.startswith("gj: A journal in PostgreSQL needs the `postgres` extra.")


def test_the_prompt_goes_on_when_the_server_is_back(gj, relay, postgres):
    gj(f"init -j {relay.url}")
    gj(f"do -j {relay.url} player Ana")
    console = Console("play", "-j", relay.url, size=(200, 40))
    console.press("", "> ")
    relay.is_down = True
    relay.cut_all()
    console.press("grant Ana 1\r", "cannot be reached", "Mend the line")
    relay.is_down = False
    console.press("\r", "Ana 3 → 4")
    gj(f"do -j {postgres.url()} note From another machine.")
    console.press("", "From another machine.")
    console.press("history\r", "player Ana")
    console.press("quit\r", "postgresql://ana@127.0.0.1")
    assert (console.status(), PASSWORD in console.text) == (0, False)
    console.close()


def test_the_table_goes_on_when_the_server_is_back(folder, relay):
    with Served(folder, place=relay.url) as served:
        line = {"line": "grant Ana 1", "key": "123456789", "seen": 0}
        relay.is_down = True
        relay.cut_all()
        status, said = served.ask("Mesa", "line", line)
        assert (status, "cannot be reached" in said, PASSWORD in said) == (503, True, False)
        relay.is_down = False
        assert served.ask("Mesa", "line", line)[0] == 200
        assert served.balances() == [4, 3, 3]
    [links] = (folder / "state").rglob("*.json")
    assert PASSWORD not in links.name + links.read_text()
