import csv
import io
from pathlib import Path

import pytest

from genesys_journal import Journal
from genesys_journal.core.messages import LANGUAGES
from genesys_journal_cli.terminal.app import execute
from genesys_journal_cli.terminal.invocation import Invocation
from genesys_journal_cli.terminal.layout import cells
from genesys_journal_projections.ledger import books_of

EXAMPLES = sorted((Path(__file__).parents[1] / "examples").glob("*.txt"))


@pytest.fixture(autouse=True)
def eighty_columns(folder, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")


def test_a_statement_shows_where_a_wrong_memory_comes_from(transcript):
    transcript("""
        $ gj audit Caio -j @10 --at 80 --lang pt-BR
        Caio tem 0 PCN.

        entrada  o que houve                                                  PCN  saldo
        Preparação
              3  saldo inicial                                                 +3      3
        Sessão 1 · 8 de maio de 2026 · A torre fora d'água
          A sacristia alagada
             38  evocou Força: Briga de Decente para Boa (Firmino)             -1      2
             42  a Mesa compeliu “Nunca recuei de boi nem de homem”: Esquiva   +1      3
                 de Medíocre para Pequena (Firmino) — ele não sai da frente
             43  recusou a 42: devolveu o PCN — de goblin eu recuo             -1      2
             43  pagou a recusa da 42                                          -1      1
          A forja afogada
             60  contou 1 na mão, e confere                                            1
        ...
             79  Caio questionou o saldo: “eu tinha 2, não 1”
                 A última contagem que conferiu deu 1, na entrada 60.
                 Regra da 43 (do livro): quem recusa uma Compulsão paga 1 PCN em vez de
                 recebê-lo.
                 Decisão da Mesa (80): a recusa devolve 1 e custa 1

        Nenhum movimento de Caio foi desfeito, corrigido ou arbitrado. As contas fecham.
    """)


def test_a_case_file_says_whether_the_spend_made_the_difference(transcript):
    transcript("""
        $ gj audit 15 -j @09
        Entry 15 · A corredeira
        Preparation

             15  test Iara.Remo vs Boa compel Rio.Calma -2 dice 0000
                 recorded by Mesa on ...
             16  refuse
        ...
                 refused entry 15: gave its PCN back                       Ana 4 → 3 PCN
                 paid for refusing entry 15                                Ana 3 → 2 PCN

             19  dispute Ana on 16 -- achei que recusar custava só 1
        ...
                 Without the refusal it would have failed: Fair against Good.
             20  The Mesa settled Ana's dispute: devolve 1 e paga 1
        ...
          the book's  whoever refuses a compulsion pays 1 PCN instead of gaining it
        $ gj audit 9 -j @09
        ...
                 evoked Fôlego: Remo from Decent to Good (Iara)             Ana (-1 PCN)
                 Replaced by entry 11 with:
              9  test Iara.Remo vs Razoável
                 Worked out again by entry 12.
        ...
    """)


def test_what_needs_attention_comes_first_and_what_is_open_before_all(gj):
    Path("night.txt").write_text(
        'player Ana, Beto\ncreate Ana event "Rain"\nveto\ndispute Ana\nsettle\nruling charge Beto 4\n'
        'create Ana event "Snow"\ncontest Beto\ntally Ana 9\nundo 5\nsettle 4',
        encoding="utf-8",
    )
    paragraphs = gj("audit -j night.txt").out.split("\n\n")
    assert [paragraph.splitlines()[0] for paragraph in paragraphs] == [
        "PCN: Ana 2 · Beto -1",
        "Awaiting an answer",
        "Contests and vetoes",
        "Disputes",
        "Rulings",
        "Late corrections",
        "Negative balances",
        "Movements",
        "Accounts",
        "The books balance. For a closer look: audit PLAYER, or audit ENTRY.",
    ]
    assert "Snow" in paragraphs[1] and "counted 9" in paragraphs[1]


def test_json_and_csv_follow_the_same_options(gj):
    options = "Caio -j @10 --session 1"
    audit = gj(f"audit {options} --json").json
    rows = list(csv.DictReader(io.StringIO(gj(f"audit {options} --csv").out.removeprefix("\ufeff"))))
    assert audit["balances"] == {"Bia": 3, "Caio": 1, "Duda": 2, "Téo": 1}
    entries = ["3", "38", "42", "43", "43"]
    assert [row["entry"] for row in rows] == [m["entry"] for m in audit["moves"]] == entries
    assert rows[1]["text"] == "evoked Força: Briga from Decent to Good (Firmino)"


def test_finding_nothing_is_no_error_and_a_wrong_name_is(transcript):
    transcript("""
        $ gj audit -j @10 --session 9
        There is nothing to audit in session 9.
        $ gj audit 1 -j @10
        ...
        This entry moved no PCN.
        $ gj audit Ciao -j @10
        gj: No player is called “Ciao”. Did you mean Caio?
        [1]
        $ gj audit 999 -j @10
        ...999...
        [1]
        $ gj audit s1 -j @10 --view players
        ...s1...
        [1]
        $ gj audit -j @10 --csv --json
        gj: --csv and --json are two formats. Pick one.
        [2]
    """)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_every_audit_of_every_example_can_be_told_in_eighty_columns(example, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    journal = Journal.from_notation(example)
    moment = journal.read()
    found = books_of(moment)
    players = [player.name for player in moment.state.players.values()]
    entries = {each.at.entry for each in (*found.moves, *found.disputes, *found.corrections)}
    for language in LANGUAGES:
        for subject in ([], ["Mesa"], *([it] for it in (*players, *entries))):
            assert execute(Invocation(asked_language=language, borrowed=journal), ["audit", *subject]) == 0
            rows = capsys.readouterr().out.splitlines()
            assert rows and max(map(cells, rows)) <= 80
            assert not any("None" in row or "Message(" in row for row in rows)
