"""The exported page and a player's phone in WebKit, which is every iPhone's browser. It runs under Xvfb."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from genesys_journal_cli.html.page import page as exported
from playing import play
from serving import Served
from systems import lacks

EVENINGS = (Path(__file__).parents[1] / "examples" / "10-two-evenings.txt").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def webkit(tmp_path_factory):
    """Gives a function that sends one command of a WebDriver session."""
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        lacks("WebKitWebDriver or xvfb-run is not on the PATH.")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def send(path, **body):
        request = Request(f"http://127.0.0.1:{port}/session{path}", json.dumps(body).encode())
        try:
            with build_opener(ProxyHandler({})).open(request, timeout=60) as answer:
                return json.load(answer)["value"]
        except HTTPError as error:
            pytest.fail(error.read().decode())

    command = ["xvfb-run", "-a", "WebKitWebDriver", f"--port={port}"]
    with subprocess.Popen(
        command, env=os.environ | {"HOME": str(tmp_path_factory.mktemp("home"))}, start_new_session=True
    ) as driver:
        try:
            while driver.poll() is None and not is_open(port):
                time.sleep(0.1)
            session = send("", capabilities={})["sessionId"]
            send(f"/{session}/timeouts", implicit=20_000)
            yield lambda path, **body: send(f"/{session}/{path}", **body)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_it_steps_searches_and_remembers_from_a_file(webkit, tmp_path):
    def run(script):
        return webkit(
            "execute/sync", script=f"const $ = (it) => document.querySelector(it); {script}", args=[]
        )

    (file := tmp_path / "game.html").write_text(exported(play(EVENINGS).read("players"), "pt-BR"), "utf-8")
    webkit("url", url=f"{file.as_uri()}#x50")
    webkit("element", using="css selector", value="#x50.now")
    assert run("$('#forward').click(); return location.hash") == "#x51"
    run("$('#words').value = '\"puxa a corda\"'; $('#search button').click()")
    assert run("return $('.entry.now mark').textContent") == "Puxa a corda"
    place = run("$('#theme').click(); return $('.entry.now').id")
    webkit("url", url=f"{file.as_uri()}#recap")
    webkit("refresh")
    webkit("url", url=f"{file.as_uri()}#replay")
    webkit("element", using="css selector", value=f"html.dark #{place}.now")
    assert run("$('#pinned').selectedIndex = 1; return $('#pinned').options.length") > 5


def test_a_player_rolls_from_the_sheet_with_an_evocation_and_defends(webkit, tmp_path):
    def find(path):
        found = webkit("elements", using="xpath", value=path)
        assert found, (path, webkit("execute/sync", script="return document.body.innerText", args=[]))
        [element] = found[0].values()
        return element

    def tap(path):
        """WebDriver waits for an element to exist, but not for its panel to be shown."""
        webkit(f"element/{find(path + '[not(ancestor::*[@hidden])]')}/click")

    def press(name, within):
        tap(f"{within}//button[starts-with(normalize-space(), '{name}')]")

    form = "//dialog[@open][not(@data-edited)]"
    with Served(tmp_path) as table:
        webkit("window/rect", width=390, height=800)
        webkit("url", url=table.links["Ana"])
        find("//*[@id='where']//h1")  # The tabs move down when the heading comes.
        tap("//a[@href='#cast']")
        press("Rowing", "//*[@id='sheets']")
        for field, option in (("Difficulty", "Good"), ("Evoking", "Strength"), ("By how many levels", "+1")):
            press(option, f"{form}//fieldset[legend='{field}']")
        find(f"{form}//*[contains(., 'Ana 3 → 2')]")
        tap(f"{form}//button[@class='primary']")
        find("//*[@id='e14']")
        assert table.last().line == "test Iara.Rowing vs Good evoke Iara.Strength +1"
        table.record("attack Bandit.Knife on Iara vs Fair dice 0")
        press("Defend", "//*[@id='waiting']")
        press("Dodge", form)
        tap(f"{form}//button[@class='primary']")
        find("//*[@id='e16']")
        assert (table.last().line, table.last().author) == ("defend Iara.Dodge on 15", "Ana")
        assert table.balances() == [2, 3, 3]
        webkit("url", url="about:blank")
