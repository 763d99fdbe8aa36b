"""The live table, when its journal is replaced."""

import shutil

from playwright.sync_api import expect

from genesys_journal import Journal
from serving import Served


def test_no_seat_goes_on_showing_the_old_game_and_all_come_back_with_it(tmp_path, new_page):
    table, other, ours = Served(tmp_path), tmp_path / "other.db", tmp_path / "ours.db"
    try:
        shutil.copy(table.path, other)
        with Journal.open(other) as theirs:
            theirs.record("note A calm night.")
        table.record("note The ferry sinks.")
        shutil.copy(table.path, ours)
        pages = {who: new_page() for who in ("Mesa", "Ana", "TV")}
        for who, page in pages.items():
            page.goto(table.links[who])
            expect(page.locator("#story")).to_contain_text("The ferry sinks.", timeout=15_000)

        shutil.copyfile(other, table.path)
        for who, page in pages.items():
            said = "gj load" if who == "Mesa" else "The Mesa's page says why."
            expect(page.locator("#connection")).to_contain_text(said, timeout=15_000)
            assert not any(word in page.content() for word in ("ferry", "Iara"))
            for part in ("audit", "recap", "replay", "sheets?name=Iara"):
                status, text = table.ask(who, part)
                assert status < 500 and "ferry" not in text and "Rowing" not in text and "Ben" not in text
        assert table.ask("Mesa", "line", {"line": "note Lost?", "key": "k" * 8, "seen": 0})[0] == 503
        assert table.tap("Ana", "dispute", text="Why?")[0] == 503
        assert table.path.read_bytes() == other.read_bytes()

        shutil.move(ours, table.path)
        for page in pages.values():
            expect(page.locator("#story")).to_contain_text("The ferry sinks.", timeout=15_000)
            expect(page.locator("#connection")).to_be_empty()
            page.close()
    finally:
        table.journal.close()
        status, printed = table.stop()
    assert status == 0 and " ".join(printed.split()).count("is no longer the journal") == 1
