"""Where an imported session ends, and which import is taken back."""

from pathlib import Path

import pytest

from chat_logs import foundry, record

SIX_HOURS = 6 * 60


def bring_in(gj, *minutes):
    Path("log").write_text(foundry(record(at, "Mestra", f"Minuto {at}.") for at in minutes), encoding="utf-8")
    assert gj("import log").status == 0


def standing(gj, field):
    return [it[field] for it in gj("history --json").json if it["source"] and not it["undone_by"]]


@pytest.mark.parametrize(("silence", "sessions"), [(SIX_HOURS, [1, 1]), (SIX_HOURS + 1, [1, 2])])
def test_only_a_silence_of_more_than_six_hours_starts_a_session(gj, silence, sessions):
    gj("init")
    bring_in(gj, 0, silence)
    assert standing(gj, "session") == sessions


def test_undo_with_no_file_takes_back_the_latest_import(gj):
    gj("init")
    bring_in(gj, 0)
    bring_in(gj, 9000)
    assert gj("import --undo").status == 0
    assert standing(gj, "text") == ["Mestra: “Minuto 0.”"]
