"""The books of a game with two currencies, whose accounts are the characters'."""

import re

import pytest

from serving import Served, next_message

CAMPAIGN = """
contract game 3det
player Ana, Rui
character Luna of Ana
attribute Luna: P3 H2 R3
character Bento of Rui
attribute Bento: P2 H1 R2
npc Orc: P1 H1 R1
secret npc Shade: P2 H3 R1
session One
secret test Shade P spend 1 AP dice 1 2
secret damage Shade 2
grant all 2 MP
transfer Luna 1 to Bento
charge Orc 1 PM
"""


@pytest.fixture
def do(gj, folder):
    (folder / "game.txt").write_text(CAMPAIGN, encoding="utf-8")
    assert gj("init").status == gj("load game.txt").status == 0

    def record(*lines):
        for line in lines:
            assert gj(f"do '{line}'").status == 0, line

    return record


def test_each_currency_balances_by_itself_in_both_views(gj, do):
    public = gj("audit --json --view players").json
    assert public["pa"] == public["balances"] == {"Luna": 2, "Bento": 3, "Orc": 1}
    assert public["pm"] == {"Luna": 12, "Bento": 7, "Orc": 4}
    known = gj("audit --json --view mesa").json
    assert (known["pa"]["Shade"], known["pm"]["Shade"]) == (1, 15)
    assert public["balanced"] and known["balanced"]
    assert gj("verify").status == 0


@pytest.mark.parametrize("command", ["status", "audit", "audit --csv", "sheet", "export --format html"])
def test_only_the_mesa_sees_a_secret_account(gj, do, command):
    assert "Shade" in gj(f"{command} --view mesa").out
    assert "Shade" not in gj(f"{command} --view players").out


def test_points_never_pass_between_a_secret_account_and_a_public_one(gj, do):
    for line in ("transfer Shade 1 to Luna", "secret transfer Shade 1 to Luna", "secret grant Luna 1"):
        assert gj(f"do '{line}'").status == 1


def test_a_revealed_character_keeps_what_it_had_left(gj, do):
    do("reveal Shade", "expect AP Shade 1", "expect MP Shade 15", "expect HP Shade 3")
    books = gj("audit --json --view mesa").json
    assert books["balanced"] and books["pa"]["Shade"] == 1
    assert [a["holder"] for a in books["accounts"] if a.get("closed")] == ["Shade", "Shade"]
    assert gj("verify").status == 0


def test_an_account_outlives_its_character_and_its_dispute_can_be_settled(gj, do):
    do("tally Orc 1, Orc 5 MP", "remove Orc", "session Two", "settle", "expect disputes 0")
    books = gj("audit --json").json
    assert [(t["currency"], t["counted"], t["booked"]) for t in books["tallies"]] == [
        ("PA", 1, 1),
        ("PM", 5, 4),
    ]
    assert "Orc" not in books["pm"]
    assert books["balanced"] and gj("audit --json --session 2").json["balanced"]
    assert "Orc counted 5 MP in hand, but the ledger said 4" in gj("audit Orc").out


def test_a_statement_is_found_by_the_character_or_its_player(gj, do):
    assert gj("audit Ana").out == gj("audit Luna").out
    assert "Luna has 2 AP and 12 MP" in gj("audit Luna").out
    assert "Did you mean Luna?" in gj("audit Lnua").err


def test_a_payment_counts_for_the_characters_player(gj, do):
    light = gj("stats --view players").out.partition("Spotlight")[2]
    assert "Ana" in light and "Luna" not in light


@pytest.mark.parametrize("command", ["status", "audit", "audit 9", "sheet Luna", "stats", "replay --print"])
def test_currencies_are_said_in_the_readers_language(gj, do, command):
    english, portuguese = (gj(f"{command} --lang {language}").out for language in ("en", "pt-BR"))
    assert "MP" in english and "PM" not in english
    assert "PM" in portuguese


def test_the_live_table_shows_a_player_the_characters_points(tmp_path):
    with Served(tmp_path, campaign=CAMPAIGN) as table, table.open("Ana", "stream") as stream:
        lists = next_message(stream)[1]["lists"]
    assert "Shade" not in str(lists)
    chips = re.findall(r'<li class="(mine)?[^>]*>(.*)</li>', lists["balances"]["items"]["all"])
    assert [(mine, re.sub("<[^>]*>", "", text)) for mine, text in chips] == [
        ("mine", "Luna 2 AP 12 MP"),
        ("", "Bento 3 AP 7 MP"),
    ]
