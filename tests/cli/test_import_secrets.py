"""What an import must not tell the players."""

import json

import pytest

from chat.roll20_archives import archive
from chat.roll20_archives import record as roll20_record
from chat_logs import discord, foundry, record


@pytest.fixture
def imported(gj, folder):
    gj("init")

    def bring_in(log, options=""):
        (folder / "log").write_text(log, encoding="utf-8")
        assert gj(f"import log {options}").status == 0

    return bring_in


def views_with(gj, text):
    return [view for view in ("mesa", "players") if text in gj(f"history --view {view}").out]


def test_a_speaker_who_is_a_secret_character_keeps_the_logs_name_for_players(gj, imported):
    gj("do secret npc Conde")
    imported(foundry([record(0, "Encapuzado", "Boa noite.")]), "--map Encapuzado=Conde")
    assert views_with(gj, "Conde") == ["mesa"]
    assert "Encapuzado: “Boa noite.”" in gj("history --view players").out


@pytest.mark.parametrize(("kind", "is_told"), [("GuildTextChat", True), ("DirectTextChat", False)])
def test_the_title_of_a_secret_log_is_not_told(gj, imported, kind, is_told):
    log = json.loads(discord([(0, "Mestra", "Boa noite.")]))
    imported(json.dumps(log | {"channel": {"name": "traidores", "type": kind}}))
    assert ("traidores" in gj("history --view players").out) == is_told


def test_a_roll20_message_that_has_a_target_is_secret_whatever_its_type(gj, imported):
    imported(archive(roll20_record("Boa noite."), roll20_record("Ele mente.", target="gm")))
    assert views_with(gj, "Boa noite.") == ["mesa", "players"]
    assert views_with(gj, "Ele mente.") == ["mesa"]


def test_a_whisper_in_one_export_does_not_carry_its_session_into_the_next(gj, imported):
    first = [record(0, "Mestra", "Boa noite."), record(5 * 60, "Mestra", "Ele mente.", whisper=["u1"])]
    imported(foundry(first))
    imported(foundry([*first, record(10 * 60, "Mestra", "Bom dia.")]))
    assert [it["session"] for it in gj("history --json --view players").json if it["source"]] == [1, 2]


def test_a_speaker_whom_players_have_heard_is_named_for_them_at_a_later_import(gj, imported):
    log = foundry([record(0, "zefa_77", "Quem vem lá?")])
    imported(log)
    imported(log, "--map zefa_77=Iara")
    assert views_with(gj, "Iara: “Quem vem lá?”") == ["mesa", "players"]
