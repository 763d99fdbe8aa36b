"""An imported message's line breaks, as a browser draws them."""

from chat_logs import discord
from genesys_journal import Journal
from genesys_journal_cli.html.page import page as exported


def test_the_replay_and_the_recap_keep_them(new_page, tmp_path):
    (tmp_path / "log").write_text(discord([(0, "Iara", "Loot:\n1\n2 gold")]), encoding="utf-8")
    with Journal.in_memory() as journal:
        journal.import_log(tmp_path / "log", public=True)
        (tmp_path / "game.html").write_text(exported(journal.read("players"), "en"), encoding="utf-8")
    page = new_page(java_script_enabled=False)
    page.goto((tmp_path / "game.html").as_uri())
    for part in ("#story", "#recap"):
        assert "Loot:\n1\n2 gold" in page.inner_text(part)
