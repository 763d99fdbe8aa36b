"""Starting, sharing with phones, and what a bad network and a restart may not lose."""

import io
import json
import re
import socket
import time
from contextlib import closing
from urllib.parse import urlsplit

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from browser import NAME
from flaky import FAULTS, Flaky
from genesys_journal import Journal
from genesys_journal_cli.web.network import own_addresses
from serving import Served, ServedAfresh, next_message
from sitting import PHONE

START = {"what": "campaign", "title": "A Estrada", "game": "genesys", "players": "Ana e Zé Luís; Bia"}
# Pauses pass twenty times as fast, and `expire` ends the time limits of the requests under way.
HURRIED = """() => {
    const [go, limits] = [setTimeout, []];
    window.expire = () => limits.splice(0).forEach((abort) => abort());
    setTimeout = (then, ms) => (ms === 4000 && limits.push(then), go(then, ms < 4000 ? ms / 20 : ms));
}"""


def test_with_no_journal_the_browser_opens_on_the_first_page_which_is_the_mesas(tmp_path):
    with ServedAfresh(tmp_path, campaign=None) as table:
        while not table.opened.exists() or not table.opened.read_text():
            time.sleep(0.02)
        assert table.opened.read_text().strip() == table.links["Mesa"]
        assert "A new campaign" in table.ask("Mesa")[1] and "A new campaign" not in table.ask("TV")[1]
        assert table.ask("TV", "start", START)[0] == 403
        status, said = table.ask("Mesa", "start", START | {"players": "Ana, ana"})
        assert status == 422 and "Ana" in said and not table.path.exists()
        assert table.ask("Mesa", "start?lang=pt-BR", START)[0] == 200
        assert table.ask("Mesa", "start", START)[0] == 422
    with Journal.open(table.path) as journal:
        state = journal.read().state
    assert [player.name for player in state.players.values()] == ["Ana", "Zé Luís", "Bia"]
    assert (state.title, state.contract["language"], state.contract["vitality"]) == (
        "A Estrada",
        "pt-BR",
        "Saúde",
    )


def test_the_printed_links_outlast_the_sample_and_its_players_links_do_not(tmp_path):
    with Served(tmp_path, campaign=None) as table:
        assert table.ask("Mesa", "start", START | {"what": "sample"})[0] == 200
        with table.open("Mesa", "stream") as stream:
            cards = "".join(next_message(stream)[1]["lists"]["links"]["items"].values())
        of_players = set(re.findall(r"http://[^/]+/t/[\w-]+/", cards)) - set(table.links.values())
        assert [table.ask(link)[0] for link in of_players] == [200] * 3
        for what in ("", "campaign"):
            assert table.ask("Mesa", "start", START | {"what": what})[0] == 200
            assert [table.ask(who)[0] for who in ("TV", *of_players)] == [200, 404, 404, 404]


def test_the_sample_is_kept_apart_and_leads_back_to_the_first_page(tmp_path, sit_at):
    with ServedAfresh(tmp_path, campaign=None) as table:
        mesa = (
            sit_at(table.links["Mesa"])
            .go_to("English")
            .press("Or look at a sample")
            .sees("Keeper")
            .sees("fiction", ".prompts")
        )
        assert (tmp_path / "demo.db").exists() and not table.path.exists()
        mesa.go_to("Replay").page.get_by_label("Find any sheet").fill("Odile")
        mesa.page.keyboard.press("Enter")
        mesa.sees("Sailing", "#chosen").is_accessible().go_to("Case file").sees("Entry", "#reading")
        mesa.press("Close", "#reading").press("Start my own").sees("A new campaign", "main")
        assert "lang=en" in mesa.page.url
        mesa.page.close()


def scanned(card):
    picture = card.get_by_role("img", name="QR code for").screenshot()
    return zxingcpp.read_barcode(Image.open(io.BytesIO(picture))).text


def is_open_at(address, port):
    with closing(socket.socket()) as probe:
        return probe.connect_ex((address, port)) == 0


@pytest.mark.skipif(not own_addresses(), reason="This computer is on no network.")
@pytest.mark.parametrize("options", [(), ("--share",)], ids=["switch", "option"])
def test_a_phone_comes_in_by_its_code_only_while_the_table_is_shared(tmp_path, sit_at, options):
    address = own_addresses()[0]
    with Served(tmp_path, *options) as table:
        mesa = sit_at(table.links["Mesa"].replace(address, "127.0.0.1")).go_to("Phones").sees("Ana", "#links")
        switch = mesa.page.get_by_role("switch", name="Share with phones")
        if not options:
            assert not is_open_at(address, table.port)
            mesa.tap(switch)
        link = scanned(card := mesa.page.get_by_role("group", name="Ana"))
        assert (urlsplit(link).hostname, urlsplit(link).path) == (address, urlsplit(table.links["Ana"]).path)
        assert mesa.tap(card.get_by_role("button", name="Copy the link")).copied() == link
        while not is_open_at(address, table.port):
            time.sleep(0.02)
        ana = sit_at(link, PHONE).press("Say").type("What they say", "Hello").send().sees("Hello")
        assert ana.page.evaluate("isSecureContext") is False
        expect(card).to_contain_text("connected")
        mesa.is_accessible().tap(switch).sees("this computer only", "#sharing")
        ana.sees("Reconnecting", "#connection")
        assert not is_open_at(address, table.port)
        table.record("note Still here")
        mesa.go_to("Story").sees("Still here").page.close()
        ana.page.close()


@pytest.mark.skipif(not own_addresses(), reason="This computer is on no network.")
def test_the_mesa_picks_the_codes_address_and_sees_who_is_connected(tmp_path, sit_at):
    address = own_addresses()[0]
    with Served(tmp_path, "--share", "--address", NAME) as table:
        page = sit_at(table.links["Mesa"] + "#seats").sees(f"http://{NAME}:", "#links").page
        page.locator("#address").select_option(address)
        card = page.get_by_role("group", name="Ana")
        expect(card).to_contain_text(link := table.links["Ana"].replace(NAME, address))
        assert scanned(card) == link
        expect(page.locator("#address")).to_have_value(address)
        with table.open("Ana", "stream"):
            expect(card).to_contain_text("connected")
            expect(page.get_by_role("group", name="Ben")).not_to_contain_text("connected")
        expect(card).not_to_contain_text("connected")
        page.close()


def test_a_nod_a_pledge_and_a_sheet_outlast_a_restart(served):
    served.journal.record_all('create Ana event "A ford"\ncontest Ben, Cris\ninsist')
    assert served.tap("Ben", "pledge", creation="14", amount="2")[0] == 200
    assert served.tap("Ben", "accept", "an-event", made="The oar breaks")[0] == 200
    assert (
        served.tap("Cris", "sheet", "a-sheet-", name="Kit", exist="", skill="Stealth", level5="Good")[0]
        == 200
    )
    assert served.stop() == (0, "")
    served.start()
    for key in ("an-event", "a-sheet-"):
        assert json.loads(served.ask("Mesa", "nod", {"request": key, "yes": True})[1])["said"].startswith(
            "Recorded"
        )
    assert served.tap("Cris", "pledge", creation="14", amount="1")[0] == 200
    served.journal.record_all("expect creation overruled\nexpect pcn Ben 2\nexpect level Kit.Stealth Good")


def test_a_half_filled_form_outlasts_a_reload_and_an_absent_server(served, sit_at):
    ana, mesa = sit_at(served.links["Ana"], PHONE), sit_at(served.links["Mesa"]).sees("The river")
    ana.press("Test").pick("With", "Dodge").pick("Difficulty", "Good").type(
        "What they do, as in “leaps the wall”", "ducks"
    )
    ana.settled().page.reload()
    ana.expects("test Iara.Dodge vs Good -- ducks")
    assert served.stop() == (0, "")
    ana.sees("Reconnecting", "#asking .connection")
    line = mesa.sees("Reconnecting", "#connection").page.get_by_role("combobox", name="Command line")
    line.press_sequentially("note Rain\n")
    mesa.sees("Reconnecting", "#answer")
    assert line.input_value() == "note Rain"
    served.start()
    expect(ana.page.locator("#asking .connection")).to_be_empty()
    ana.send().sees("ducks").page.close()
    mesa.page.close()


def test_two_hundred_faults_lose_nothing_and_record_nothing_twice(tmp_path, sit_at):
    with Served(tmp_path, "--address", NAME) as table, closing(Flaky(table.port, seed=1)) as wifi:
        ana = sit_at(table.links["Ana"].replace(f":{table.port}/", f":{wifi.port}/"), PHONE).sees("The river")
        page, meant = ana.page, []
        page.evaluate(HURRIED)
        wifi.chance = 0.6

        def said_in_the_journal():
            return [step.line.rpartition(" ")[2] for step in table.journal.read().steps_after(13)]

        def insist(button, until):
            """As a person would, who taps again when nothing has come of it."""
            deadline = time.monotonic() + 60
            while not until():
                assert time.monotonic() < deadline, page.locator("body").inner_text()
                page.evaluate("(it) => document.querySelector(it)?.click()", button)
                while page.evaluate("document.querySelector('[aria-busy]') !== null"):
                    assert time.monotonic() < deadline
                    if wifi.stalled.wait(0.01):
                        wifi.stalled.clear()
                        page.evaluate("expire()")
                assert set(re.findall(r"word\d+", page.locator("#story").inner_text())) <= set(
                    said_in_the_journal()
                )

        while wifi.faults.total() <= 200:
            meant.append(word := f"word{len(meant)}")
            page.evaluate("dispatchEvent(new Event('online'))")  # So that the stream takes its chances too.
            insist("#bar [data-form=say]", ana.form.is_visible)
            ana.type("What they say", word)
            insist("#asking[open] button.primary", ana.form.is_hidden)
            assert said_in_the_journal() == meant
        wifi.chance = 0
        page.evaluate("dispatchEvent(new Event('online'))")
        ana.sees(word)
        assert re.findall(r"word\d+", page.locator("#story").inner_text()) == said_in_the_journal() == meant
        assert set(wifi.faults) == set(FAULTS)
        page.close()
