"""A journal that an earlier release wrote opens whole, and shows what it showed."""

import gzip
import json
from collections import Counter
from hashlib import sha256
from pathlib import Path

import pytest

from genesys_journal import Journal, export_jsonl
from genesys_journal.core.entries import FORMAT
from genesys_journal.core.events import EVENT_TYPES, UPCASTS
from genesys_journal.games.common.story import Narrated

FORMATS = Path(__file__).parents[1] / "formats"
MOVE = ("entry", "from", "to", "amount", "cause", "undone")
TAKEN_BACK = {
    **{f"{number} struck": "…" for number in (35, 36, 119, 125, 138, 171, 212, 214, 229, 230, 231, 250)},
    "33 struck": "… [7]",
    "145 struck": "… [- 0 - 0]",
    "219 struck": "… [- - - -]",
    "49": "amend 48 …",
    "91": "amend 89 …",
    "37": "undo",
    "41": "desfazer 35",
    "141": "desfazer 138",
    "245": "undo 239 -- it's a trap - run",
}
"""The lines of format 1's journal that its own release showed to players whole."""


@pytest.fixture(params=range(1, FORMAT + 1))
def expected(request, folder):
    Path("campaign.db").write_bytes(gzip.decompress((FORMATS / f"{request.param}.db.gz").read_bytes()))
    return json.loads((FORMATS / f"{request.param}.json").read_bytes())


def shown(gj, view):
    """Only what was recorded and what is promised: no wording, and nothing that follows today's rules."""
    verified, status, audit = (
        gj(f"{name} --json --view {view}").json for name in ("verify", "status", "audit")
    )
    with Journal.open("campaign.db") as journal:
        moment = journal.read(view)
        return {
            "seal": verified["seal"],
            "events": verified["events"],
            "entries": status["entries"],
            "pcn": status["pcn"],
            "cast": [owner.name for owner in moment.state.owners.values()],
            "moves": [" ".join(str(move[key]) for key in MOVE) for move in audit["moves"]],
            "contests": [f"{c['entry']} {c['creator']} {c['outcome']}" for c in audit["contests"]],
            "disputes": [f"{d['entry']} {d['player']} {d['settled']}" for d in audit["disputes"]],
            "lines": [f"{s.number}{' struck' * s.is_struck}: {s.line}" for s in moment.steps()],
        }


def stored():
    rows = b"".join(export_jsonl("campaign.db"))
    entries = [json.loads(row)["entry"] for row in rows.splitlines()]
    events = [e for entry in entries for e in entry["events"] + (entry["aside"] or {"events": []})["events"]]
    return {
        "sha256": sha256(rows).hexdigest(),
        "topics": dict(sorted(Counter(e["topic"] for e in events).items())),
    }


def test_it_shows_what_it_showed(gj, expected):
    lines = dict(line.split(": ", 1) for line in expected["players"]["lines"]) | TAKEN_BACK
    expected["players"]["lines"] = [": ".join(line) for line in lines.items()]
    assert {"stored": stored(), "mesa": shown(gj, "mesa"), "players": shown(gj, "players")} == expected


def test_names_that_an_earlier_release_left_in_standing_entries_are_gone(gj):
    assert gj(f"restore '{FORMATS / '1-names-taken-back.jsonl'}'").status == 0
    for command in ("history --json", "replay --as-recorded", "audit --csv", "recap", "replay --at 5"):
        shown = gj(f"{command} --view players").out
        assert shown
        assert "MURDERER" not in shown
        assert "POISONER" not in shown
    assert "2  Ana gains 1 PCN" in (story := gj("replay").out)
    assert "Ben gains 1 PCN" in story


def test_every_view_tells_it_and_it_can_be_played_on(gj, expected):
    for command in ("replay --as-recorded", "recap", "sheet", "stats", "experience", "do note Years later."):
        answer = gj(command)
        assert (answer.status, answer.err) == (0, ""), command
    assert gj(f"verify --seal {expected['mesa']['seal']}").status == 0


def test_a_release_that_changed_an_event_twice_upcasts_it_and_keeps_its_bytes(gj, expected, monkeypatch):
    monkeypatch.setitem(EVENT_TYPES, "core.narrated.v3", Narrated)
    monkeypatch.delitem(EVENT_TYPES, Narrated.topic)
    assert "Upgrade" in gj("verify").err
    monkeypatch.setitem(UPCASTS, Narrated.topic, ("core.narrated.v2", lambda data: {"words": data["text"]}))
    monkeypatch.setitem(
        UPCASTS, "core.narrated.v2", ("core.narrated.v3", lambda old: {"text": old["words"] + " v3"})
    )
    assert gj("backup copy.db").status == gj("restore copy.db -j again.db").status == 0
    with Journal.open("again.db") as journal:
        notes = [e.text for step in journal.read().steps() for e in step.events if isinstance(e, Narrated)]
    assert {note[-3:] for note in notes} == {" v3"}
    assert (stored(), gj("verify -j again.db --json").json["seal"]) == (
        expected["stored"],
        expected["mesa"]["seal"],
    )
