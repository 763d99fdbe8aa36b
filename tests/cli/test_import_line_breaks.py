"""An imported message keeps its line breaks: "1⏎2 gold" is not "1 2 gold"."""

import re

import pytest

from chat_logs import discord, foundry, foundry_text, record, roll20_data, roll20_page

LOOT = "Loot:\n1\n2 gold"
AS_HTML = LOOT.replace("\n", "<br>")
LOGS = {
    "Foundry": foundry([record(0, "Iara", "<p>Loot:</p>\n<p>1<br>\n2\ngold</p>")]),
    "Foundry's text": foundry_text([(0, "Iara", LOOT)]),
    "Discord": discord([(0, "Iara", LOOT)]),
    "Roll20's page": roll20_page([(0, "Iara", AS_HTML)]),
    "Roll20's data": roll20_data([(0, "Iara", LOOT)]),
}


def bring_in(gj, folder, log):
    (folder / "log").write_text(log, encoding="utf-8")
    assert gj("init").status == gj("import log --public").status == 0


@pytest.mark.parametrize("tool", LOGS)
def test_they_are_stored_and_come_back_from_a_text_export(gj, folder, tool):
    bring_in(gj, folder, LOGS[tool])
    for line in ("export --format text -o copy.txt", "init -j copy.db", "load copy.txt -j copy.db"):
        assert gj(line).status == 0
    for journal in ("campaign.db", "copy.db"):
        (told,) = (it["text"] for it in gj(f"history --json -j {journal}").json if it["source"])
        assert told == f"Iara: “{LOOT}”"


@pytest.mark.parametrize("view", ["history", "replay", "search gold", "recap", "recap --short"])
def test_every_view_shows_them(gj, folder, view):
    bring_in(gj, folder, LOGS["Discord"])
    assert re.search(r"Loot:.*\n *1 *\n *2 «?gold", gj(view).out)


def test_in_markdown_a_later_line_opens_no_block(gj, folder):
    bring_in(gj, folder, foundry([record(0, "Iara", "Loot:<br>- rope<br>2. gold<br>===")]))
    assert "Loot:  \n\\- rope  \n2\\. gold  \n\\===" in gj("recap").out


def test_a_revealed_whisper_marks_them(gj, folder):
    bring_in(gj, folder, foundry([record(0, "Iara", AS_HTML, whisper=["u1"])]))
    assert "Loot:⏎1⏎2 gold" in gj("do reveal s2").out
