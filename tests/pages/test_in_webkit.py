"""The exported page in WebKit, which is every iPhone's browser. WebDriver drives it, under Xvfb."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from genesys_journal_cli.html.page import page as exported
from playing import play

EVENINGS = (Path(__file__).parents[1] / "examples" / "10-two-evenings.txt").read_text(encoding="utf-8")


@pytest.fixture
def webkit(tmp_path):
    """Gives a function that sends one command of a WebDriver session."""
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "WebKitWebDriver or xvfb-run is not on the PATH."
        )
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def send(path, **body):
        request = Request(f"http://127.0.0.1:{port}/session{path}", json.dumps(body).encode())
        with build_opener(ProxyHandler({})).open(request, timeout=60) as answer:
            return json.load(answer)["value"]

    command = ["xvfb-run", "-a", "WebKitWebDriver", f"--port={port}"]
    with subprocess.Popen(
        command, env=os.environ | {"HOME": str(tmp_path)}, start_new_session=True
    ) as driver:
        try:
            while driver.poll() is None and not is_open(port):
                time.sleep(0.1)
            session = send("", capabilities={})["sessionId"]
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
    webkit("timeouts", implicit=10_000)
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
