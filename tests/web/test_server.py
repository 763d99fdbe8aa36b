"""A real server on loopback: who gets in, what reaches them, and how it stops."""

import io
import json
import re
import socket
import sqlite3
import stat
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import ifaddr
import pytest

from forking import GJ
from genesys_journal import JournalError
from genesys_journal.guidance.seats import THE_MESA
from genesys_journal_cli.main import run
from genesys_journal_cli.terminal.commands.serve import _qr_rows
from genesys_journal_cli.web import network, server
from genesys_journal_cli.web.links import Links, links_file
from genesys_journal_cli.web.requests import RateLimit
from playing import play
from serving import ServedAfresh, next_message
from systems import needs_posix

TAP = {"form": "create", "answers": {"made": "A ford"}, "terms": None, "key": "12345678", "seen": 0}


@pytest.mark.parametrize(
    "path",
    [
        "/",
        "/t/",
        "/t/wrong",
        "/t/wrong/",
        "/t/%C3%A9/stream",
        "/t/x/audit",
        "/static/no",
        "/static/../links.py",
    ],
)
def test_without_a_token_nothing_of_the_campaign_is_shown(untouched, path):
    status, text = untouched.ask(path)
    assert status == 404 and "opens no table" in text and "Salt" not in text


@pytest.mark.parametrize(
    ("who", "path", "body", "headers", "status"),
    [
        ("Ana", "", None, {"Host": "elsewhere.test"}, 421),
        ("Ana", "tap", TAP, {"Origin": "http://elsewhere.test"}, 403),
        ("Ana", "tap", TAP, {"Origin": "null"}, 403),
        ("Ana", "audit", None, {"Sec-Fetch-Site": "cross-site"}, 403),
        ("Ana", "", None, {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200),
        ("TV", "", None, {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"}, 200),
        ("TV", "audit", None, {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "no-cors"}, 403),
        ("Ana", "tap", TAP, {"Content-Type": "text/plain"}, 415),
        ("Ana", "tap", b" " * 66_000, {}, 413),
        ("Ana", "tap", b"[" * 9_000, {}, 400),
        ("Ana", "tap", TAP | {"answers": {"text": 1}}, {}, 400),
        ("Ana", "tap", TAP | {"answers": {"text": "\ud800"}}, {}, 400),
        ("Ana", "tap", TAP | {"key": ""}, {}, 400),
        ("Ana", "tap", TAP | {"seen": "0"}, {}, 400),
        ("Ana", "tap", TAP | {"line": "grant Ana 9"}, {}, 400),
        ("Ana", "tap", TAP | {"form": "undo", "answers": {"entry": "13"}}, {}, 422),
        ("Ana", "line", {"line": "grant Ana 9", "key": "12345678", "seen": 0}, {}, 403),
        ("Ana", "complete", {"text": "reveal "}, {}, 403),
        ("Ana", "revoke", {"seat": "mesa"}, {}, 403),
        ("Ana", "audit?session=2", None, {}, 404),
        ("TV", "tap", TAP, {}, 403),
        *(("Ana", it, None, {}, 403) for it in ("preparation", "ending", "backup", "export")),
        ("Ana", "share", {"on": True, "address": ""}, {}, 403),
        ("Ana", "case?entry=s1", None, {}, 422),
        ("Ana", "sheets?name=Iara&at=s1", None, {}, 422),
    ],
    ids=lambda value: str(value)[:20],
)
def test_the_guards(untouched, who, path, body, headers, status):
    assert untouched.ask(who, path, body, headers)[0] == status
    assert untouched.journal.read().entries == 13


@pytest.mark.parametrize("path", ["", "audit", "recap", "replay", "replay?session=1&lang=pt-BR"])
def test_pages_carry_the_policy_and_no_secret_or_token(untouched, path):
    with untouched.open("Ana", path) as response:
        assert response.status == 200
        assert "default-src 'none'" in response.headers["content-security-policy"]
        assert (response.headers["referrer-policy"], response.headers["cache-control"]) == (
            "no-referrer",
            "no-store",
        )
        assert not re.search("ferryman|/t/", response.read().decode())
    assert "ferryman" in untouched.ask("Mesa", "replay")[1]


@pytest.mark.parametrize(("entry", "offered"), [("13", True), ("99", False), ("s7", False), ("x", False)])
def test_the_mesa_is_offered_the_line_that_it_amends(untouched, entry, offered):
    status, text = untouched.ask("Mesa", "complete", {"text": f"amend {entry} "})
    assert status == 200
    assert (f"amend {entry} scene The river" in [offer["text"] for offer in json.loads(text)]) == offered


def test_a_command_typed_on_the_page_is_told_where_to_look(untouched):
    status, text = untouched.ask("Mesa", "line", {"line": "status", "key": "12345678", "seen": 0})
    assert status == 422
    assert "use the tabs" in json.loads(text)["notices"][0]
    status, text = untouched.ask("Mesa", "line", {"line": "Ajuda attack", "key": "12345678", "seen": 0})
    assert (status, json.loads(text)["notices"][0].split()[0]) == (200, "attack")
    assert untouched.journal.read().entries == 13


def test_a_port_in_use_is_a_clear_error(untouched):
    out, err, status = untouched.gj("serve", "--port", str(untouched.port))
    assert (status, out) == (1, "")
    assert f"Port {untouched.port} is in use" in err


def test_a_secret_sends_players_no_message_and_a_retry_records_once(served):
    with served.open("Ben", "stream") as ben, served.open("Mesa", "stream") as mesa:
        assert next_message(ben)[1]["entries"] == next_message(mesa)[1]["entries"] == 13
        for _ in range(2):
            assert served.tap("Ana", "declare", "same-key", text="I hide", secret="yes") == (
                200,
                "Sent to the Mesa alone.",
            )
        assert (served.last().number, served.last().author) == ("s1", "Ana")
        assert "I hide" in json.dumps(next_message(mesa))
        served.record("secret npc Spy: Knife Good")
        assert "Spy" in json.dumps(next_message(mesa))
        assert "Spy" not in served.ask("Ben", "form", {"form": "compel", "answers": {}, "tapped": ""})[1]
        assert [served.ask(who, "sheets?name=spy")[0] for who in ("Ben", "Mesa")] == [422, 200]
        with ThreadPoolExecutor(4) as phones:
            replies = phones.map(lambda _: served.tap("Ana", "create", "one-intent", made="A ford"), range(4))
            assert list(replies) == [(200, "Recorded.")] * 4
        edited = served.tap("Ana", "create", "one-intent", made="A bridge")
        assert edited == (200, "Your first try had already gone in.")
        news = next_message(ben)[1]
        assert (news["entries"], list(news["lists"]["story"]["items"])) == (14, ["14"])
        assert served.balances() == [2, 3, 3]
    served.record("charge Cris 3")
    status, said = served.tap("Cris", "create", made="Gold")
    assert status == 422 and "Cris" in said and "ruling" not in said
    assert 429 in [served.tap("Ben", "nothing")[0] for _ in range(100)]


def test_links_outlive_a_restart_and_can_be_revoked(served, tmp_path):
    links = served.links
    (kept,) = (tmp_path / "state").rglob("*.json")
    assert stat.S_IMODE(kept.stat().st_mode) == 0o600
    assert not any(link.split("/")[-2].encode() in served.path.read_bytes() for link in links.values())
    with served.open("Ana", "stream") as page:
        next_message(page)
        assert served.stop() == (0, "")
    served.start()
    assert served.links == links
    with served.open("Ana", "stream") as ana, served.open("TV", "stream") as tv:
        next_message(ana), next_message(tv)
        new = re.search(r"http://\S+", served.gj("serve", "--revoke", "ana")[0])[0]
        assert next_message(ana)[0] == "revoked"
        assert served.ask("Mesa", "revoke", {"seat": "tv"})[0] == 200
        assert next_message(tv)[0] == "revoked"
    assert [served.ask(who)[0] for who in ("Ana", "TV", new, "Ben")] == [404, 404, 200, 200]


class Patient(ServedAfresh):
    """It would wait an hour for a locked journal."""

    program = f"from genesys_journal.store.sqlite import SECONDS_TO_WAIT as s; s['append'] = 3600; {GJ}"


def test_ctrl_c_does_not_wait_for_a_tap_that_waits_for_the_journal(tmp_path):
    served = Patient(tmp_path)
    with closing(sqlite3.connect(served.path)) as other, ThreadPoolExecutor() as phone:
        other.execute("BEGIN IMMEDIATE")
        tap = phone.submit(served.ask, "Ana", "tap", TAP)
        assert not wait([tap], 0.5).done
        assert served.stop() == (0, "")
    with served.journal as journal:
        assert journal.read().entries == 13


def test_a_link_ends_the_moment_that_its_player_is_undone(served):
    served.record("player Davi")
    with served.open("Mesa", "stream") as mesa:
        links = next_message(mesa)[1]["lists"]["links"]["items"].values()
    link = re.search(r'href="(.+?)/"', next(card for card in links if "Davi" in card))[1]
    assert [served.ask(link, end)[0] for end in ("", "/")] == [308, 200]
    served.record("undo")
    assert [served.ask(link, end)[0] for end in ("/", "")] == [404, 404]


def test_a_link_follows_its_player_and_its_campaign(tmp_path):
    journal, links = play("player Ana, Ben"), Links(tmp_path / "links.json")

    def tokens():
        return list(links.follow(journal.read("players")).values())

    first = tokens()
    journal.record("rename Ana to Anita")
    assert tokens() == first
    journal.record_all("undo\namend 1 player Ben, Ana")
    assert set(tokens()) & set(first) == {first[0], first[-1]}
    later = journal.clock().replace(year=2100, day=1)
    journal = play("")
    journal.clock = lambda: later
    journal.record("player Ben, Ana")
    assert links.seat_of(first[0]) == THE_MESA
    assert not set(tokens()) & set(first)


def test_a_damaged_file_of_links_lets_nobody_in(tmp_path):
    (tmp_path / "links.json").write_text('{"campaign": "", "seats": {"mesa": ["", ""]}}')
    with pytest.raises(JournalError, match="damaged"):
        Links(tmp_path / "links.json").follow(play("").read("players"))


@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_the_file_of_links_stays_where_earlier_releases_put_it(monkeypatch, tmp_path, platform):
    needs_posix("looks in the home folder of Linux and macOS")
    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_STATE_HOME", raising=False)
    assert links_file("/a.db") == tmp_path / ".local/state/genesys-journal/links-b640e8ca9fd8d0cadb92.json"


def have_interfaces(monkeypatch, **addresses):
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_sharing_prints_a_code_for_everyone_but_the_mesa(untouched, monkeypatch, capsys, tmp_path):
    answers_to, names = [], ("localhost", "127.0.0.1", "192.168.0.12", "10.0.0.4", "10.0.0.5")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    have_interfaces(monkeypatch, wlan0="192.168.0.12", eth0="10.0.0.4")
    monkeypatch.setattr(network.Door, "listen", lambda door: socket.create_server(("127.0.0.1", 0)))
    monkeypatch.setattr(
        server, "run", lambda live, *others: answers_to.extend(filter(live.table.door.answers_to, names))
    )
    assert run(["serve", "--share", "--lang", "en", "-j", str(untouched.path)]) == 0
    said = capsys.readouterr().out
    coded = re.findall(r"^(\w+).*\n  http://192.168.0.12:\d+/t/[\w-]{22}/\n(  █)?", said, re.MULTILINE)
    assert [who for who, code in coded if code] == ["Ana", "Ben", "Cris", "TV"]
    assert coded[-1] == ("Mesa", "") and "10.0.0.4" in said
    assert set(answers_to) == {"localhost", "127.0.0.1", "192.168.0.12", "10.0.0.4"}

    monkeypatch.setattr(sys, "stdout", console := io.TextIOWrapper(io.BytesIO(), "latin-1"))
    assert run(["serve", "--share", "--lang", "en", "-j", str(untouched.path)]) == 0
    console.flush()
    assert b"cannot draw QR codes" in console.buffer.getvalue() and b"??" not in console.buffer.getvalue()


def test_the_home_network_comes_first(monkeypatch):
    unusable = {"lo": "127.0.0.1", "eth0": "169.254.3.3", "eth2": ("fd00::1", 0, 0)}
    have_interfaces(monkeypatch, **unusable, docker0="172.17.0.1", eth1="10.0.0.4", wlan0="192.168.0.12")
    assert network.own_addresses() == ["192.168.0.12", "10.0.0.4", "172.17.0.1"]


@pytest.mark.parametrize(
    "virtual",
    [
        "bridge100",
        "vmnet8",
        "VirtualBox Host-Only Ethernet Adapter",
        "VMware Virtual Ethernet Adapter for VMnet8",
        "Hyper-V Virtual Ethernet Adapter",
        "TAP-Windows Adapter V9",
    ],
)
@pytest.mark.parametrize(
    "real", ["en0", "Intel(R) Wi-Fi 6 AX201", "Microsoft Wi-Fi Direct Virtual Adapter #2"]
)
def test_a_hotspot_comes_before_a_virtual_adapter(monkeypatch, virtual, real):
    have_interfaces(monkeypatch, **{virtual: "192.168.64.1", real: "172.20.10.2"})
    assert network.own_addresses() == ["172.20.10.2", "192.168.64.1"]


def test_addresses_are_found_without_connecting(monkeypatch):
    for name in ("connect", "connect_ex", "sendto"):
        monkeypatch.setattr(socket.socket, name, None)
    assert "127.0.0.1" in [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    assert "127.0.0.1" not in network.own_addresses()


def test_the_terminals_qr_code_has_every_module():
    import segno

    rows = [row.removeprefix("  ") for row in _qr_rows("http://mesa.test/t/abc/")]
    dark = [[int(cell in half) for cell in row] for row in rows for half in ("▄ ", "▀ ")]
    assert dark[:-1] == [list(row) for row in segno.make("http://mesa.test/t/abc/").matrix_iter(border=2)]


def test_one_caller_uses_up_only_their_own_allowance():
    allowance = RateLimit(burst=2, per_second=0)
    assert [allowance.take(caller) for caller in "aaab"] == [True, True, False, True]


def test_a_recap_of_nothing_but_names_says_what_would_fill_it(served):
    served.record("test Iara.Rowing vs Fair dice 0000")
    assert "little to tell" in served.ask("Ana", "recap")[1]
    served.record("note Fog rises.")
    assert "little to tell" not in served.ask("Ana", "recap")[1]
