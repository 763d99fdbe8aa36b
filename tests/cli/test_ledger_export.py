"""hledger, which we did not write, reads the exported books and finds what `gj audit` finds."""

import csv
import datetime as dt
import io
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from genesys_journal import Journal, backup
from genesys_journal.core.registry import GAMES
from properties.random_games import play


@pytest.fixture
def hledger(gj):
    if not shutil.which("hledger"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("hledger is not on PATH")

    def run(*words):
        settings = os.environ | {"LC_ALL": "C.UTF-8"}
        command = ["hledger", "-f", "books.ledger", *words]
        return subprocess.run(command, capture_output=True, encoding="utf-8", env=settings, check=False)

    return run


def rows(done):
    assert done.returncode == 0, done.stderr
    return list(csv.DictReader(io.StringIO(done.stdout)))


def assert_agree(gj, hledger, options=""):
    assert gj(f"export -o books.ledger --force {options}").status == 0
    assert (checked := hledger("check", "--strict", "ordereddates")).returncode == 0, checked.stderr
    audit, found = gj(f"audit --json --lang en {options}").json, []
    for row in rows(hledger("balance", "--no-total", "--layout", "bare", "-O", "csv")):
        found.append((row["account"].split(":")[:2][-1], int(row["balance"])))
    lookalikes = str.maketrans(";:|", "；：｜")
    held = [(it["holder"].translate(lookalikes), it["closing"]) for it in audit["accounts"]]
    assert sorted(it for it in found if it[1]) == sorted(it for it in held if it[1])
    postings = [row for row in rows(hledger("print", "-O", "csv")) if row["code"]]
    assert [row["code"] for row in postings[::2]] == [
        it["entry"] for it in audit["moves"] if not it["undone"]
    ]
    return postings


@pytest.mark.parametrize("game", GAMES)
def test_it_checks_and_has_the_audits_balances(gj, hledger, game):
    backup(play(game, 0).journal, "campaign.db")
    with Journal.open("campaign.db") as journal:
        has_points = bool(journal.read().state.currencies)
    assert bool(assert_agree(gj, hledger, "--lang en")) == has_points
    assert_agree(gj, hledger, "--view players --lang en")


def test_one_session_opens_with_the_balances_of_its_start(gj, hledger):
    gj("init")
    gj("load @10")
    assert_agree(gj, hledger, "--session 2")
    assert "Balances at the start of session 2" in Path("books.ledger").read_text("utf-8")


def test_names_and_remarks_stay_text_and_a_clock_put_back_reorders_nothing(gj, hledger):
    names = ["Ana; x", "a:b", "(Zé)", "[Bia]", "*! Téo = 3 @ 2", "Caio | 2020-01-01"]
    remark = "x  ; date:2001-01-01, [2002/02/02] | include /nowhere"
    with Journal.create("campaign.db") as journal:
        journal.record("campaign A; b")
        for day, name in enumerate(names):
            journal.clock = lambda day=day: dt.datetime(2026, 5, 20 - day, tzinfo=dt.UTC)
            journal.record_all(f'player "{name}"\ngrant "{name}" {day + 1} -- {remark}')
    postings = assert_agree(gj, hledger)
    assert postings[2]["description"].endswith("x ； date：2001-01-01, [2002/02/02] ｜ include /nowhere")
    assert {row["date"] for row in postings} == {"2026-05-20"}
    assert postings[-1]["comment"] == "entry:13, cause:grant, recorded:2026-05-15"


def test_a_changed_amount_fails_the_check(gj, hledger):
    gj("export -j @10 -o books.ledger")
    text = (path := Path("books.ledger")).read_text("utf-8")
    path.write_text(text.replace("  3 PCN =", "  4 PCN =", 1).replace("  -3 PCN =", "  -4 PCN =", 1), "utf-8")
    assert "balance assertion" in hledger("check").stderr.lower()
