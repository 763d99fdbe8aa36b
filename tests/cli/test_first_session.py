"""What a newcomer types at the shell before reading the manual."""

import io
import re
import sys

import pytest

from genesys_journal_cli.terminal.names import COMMANDS


@pytest.fixture
def table(gj):
    gj("init")
    for line in ("player Ana", 'character "Old Tom" of Ana', 'skill "Old Tom": Rowing Fair', "session One"):
        assert gj(f"do '{line}'").status == 0


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_answers_to_its_portuguese_name(gj, name):
    assert gj(f"{COMMANDS[name].portuguese.upper()} --help") == gj(f"{name} --help")


def test_a_portuguese_name_is_a_command_only_in_first_place(gj, table):
    assert gj("--lang en ficha old").out == gj("sheet old").out
    assert gj("do note ficha").out.split() == ["5", "ficha"]
    assert gj("ajuda auditoria").out == gj("audit --help").out


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("teste Tom.Rowing bom", "after do: gj do teste …"),
        ("undo", "after do: gj do undo …"),
        ("resumos", "Did you mean resumo?"),
        ("stats 1", "Did you mean to put --at or --session before it?"),
        ("verify 4-9f3a07c1d2b84e6650ab", "Did you mean to put --seal before it?"),
        ("status now", "takes only options, and “now” is none. See"),
        ("serve --revoke tv --port 0", "Nothing was revoked"),
    ],
)
def test_a_likely_mistake_is_told_its_cure(gj, table, typed, said):
    answer = gj(typed)
    assert answer.status == 2
    assert said in answer.err


def test_a_missing_journal_names_those_beside_it(gj):
    assert "Check the path" in gj("status").err
    gj("init -j 'last friday.db'")
    assert "this folder has last friday.db. Name one with -j, as in -j 'last friday.db'" in gj("status").err
    assert "Check the path" in gj("status -j other.db").err


def test_a_quoted_owner_keeps_its_dot_through_the_shell(gj, table):
    gj("do element Boat: Hull Good")
    gj("do 'minutia \"Old Tom\": Strength Great'")
    answer = gj('do test Boat.Hull vs Fair evoke "Old Tom".Strength +1 dice 0000')
    assert "evokes Old Tom's Strength" in answer.out
    assert "named “Wits”" in gj('do test Boat.Hull vs Fair evoke "Old Tom".Wits +1 dice 0000').err


def test_verify_says_why_it_counts_more_than_the_seal(gj, table):
    assert "4 entries, " in gj("verify").out
    gj("do secret note Psst.")
    assert "5 entries (1 secret), " in gj("verify").out
    assert "secret" not in gj("verify --view players").out


def test_the_prompt_suggests_a_view_for_a_misspelt_one(gj, table, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("fixha Tom\n"))
    assert "a consulta “ficha”" in gj("play --lang pt").err


def test_a_date_without_its_year_gets_one(gj, table):
    assert re.search(r"begins on 26 December 20\d\d: Full moon", gj("do session 26/12 Full moon").out)


def test_what_the_program_adds_to_a_line_is_in_the_lines_language(gj, table):
    for line in ("segredo rolar 2d6", "roll 2d6", "criar Ana evento Chove", "vetar"):
        gj(f"do {line}")
    secret, public, _, veto = gj("export --format text").out.splitlines()[-4:]
    assert (secret.split()[3], public.split()[2], veto) == ("rolados", "rolled", "vetar em 6")
