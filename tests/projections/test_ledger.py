import csv
import io
import random
from contextlib import suppress
from pathlib import Path

import pytest

import playing
from genesys_journal import Journal, JournalError, LineError, Voice
from genesys_journal.core.names import MESA, Handle
from genesys_journal_projections.common import plain
from genesys_journal_projections.ledger.bookkeeping import books_from, books_of, with_accounts
from genesys_journal_projections.ledger.books import Account, Books
from genesys_journal_projections.ledger.cases import case_of, statement_of
from genesys_journal_projections.ledger.formats import as_csv, as_json
from genesys_journal_projections.ledger.posting import Ledger

EXAMPLES = Path(__file__).parents[1] / "examples"


def played(text):
    journal = Journal.in_memory()
    journal.record_all(text)
    return journal


def example(number, **reading):
    return playing.example(next(EXAMPLES.glob(f"{number}-*"))).read(**reading)


def audited(moment, subject=None, session=None):
    if subject is None:
        found = books_of(moment, session)
    else:
        found = case_of(moment, subject) if subject[-1].isdigit() else statement_of(moment, subject, session)
    voice = Voice("en", moment.state)
    return plain(as_json(found, voice), voice)


def picked(rows, *keys):
    return [tuple(row.get(key) for key in keys) for row in rows]


def test_starting_pcns_are_moves_from_the_mesa():
    audit = audited(played("player Ana, Beto").read())
    assert audit["balances"] == {"Ana": 3, "Beto": 3}
    assert picked(audit["moves"], "entry", "from", "to", "amount", "cause", "undone") == [
        ("1", "Mesa", "Ana", 3, "start", False),
        ("1", "Mesa", "Beto", 3, "start", False),
    ]


def test_a_contest_says_who_paid_what_net_and_how_it_ended():
    assert picked(
        audited(example("04"))["contests"], "entry", "creator", "contesters", "outcome", "paid"
    ) == [
        ("5", "Pedro", [], "vetoed", {}),
        ("7", "Pedro", ["Paulo", "Mariana"], "overruled", {"Pedro": 3, "Paulo": 2, "Mariana": 1}),
        ("11", "Pedro", ["Mariana"], "withdrawn", {}),
        ("16", "Mariana", ["Paulo"], "vetoed", {}),
    ]


def test_contesters_are_in_the_order_they_joined_and_an_undone_step_does_not_count():
    journal = played('player A, B, C\ncreate A event "Rain"\ncontest C\ncontest B\ninsist\nundo')
    assert picked(audited(journal.read())["contests"], "contesters", "outcome", "paid") == [
        (["C", "B"], "contested", {"A": 1})
    ]


def test_a_replaced_move_stays_as_undone_beside_its_replacement():
    journal = played("player Ana\ngrant Ana 1\namend 2 grant Ana 2\namend 2 grant Ana 5")
    audit = audited(journal.read())
    assert picked(audit["moves"][1:], "entry", "amount", "undone", "corrected_by", "undone_by") == [
        ("2", 1, True, None, "3"),
        ("2", 2, True, "3", "4"),
        ("2", 5, False, "4", None),
    ]
    assert audit["balances"] == {"Ana": 8}
    assert picked(audited(journal.read(at=2))["moves"][1:], "amount", "undone") == [(1, False)]


def test_an_undone_move_stays_with_its_player_when_the_list_of_players_is_amended():
    moment = played("player Ana, Beto\ngrant Beto 2\nundo\namend 1 player Ana, Caio, Beto").read()
    assert picked(audited(moment, "Caio")["moves"], "entry", "undone") == [("1", False)]
    assert picked(audited(moment, "Beto")["moves"], "entry", "undone") == [
        ("1", True),
        ("1", False),
        ("2", True),
    ]
    assert [(player.name, n) for (player, _), n in books_of(moment).corrections[-1].changes.items()] == [
        ("Caio", 3)
    ]


def test_a_correction_is_late_once_the_game_has_gone_on():
    journal = played("player Ana\ngrant Ana 1\nundo\ngrant Ana 2\nnote Rain.\namend 4 charge Ana 1")
    prompt, late = books_of(journal.read()).corrections
    assert (prompt.is_late, list(prompt.changes.values())) == (False, [-1])
    assert (late.is_late, list(late.changes.values())) == (True, [-3])


def test_disputes_come_from_tallies_and_questions():
    assert picked(audited(example("09"))["disputes"], "entry", "player", "settled", "settled_by") == [
        ("18", "Beto", True, "22"),
        ("19", "Ana", True, "20"),
        ("24", "Beto", False, None),
    ]


def test_a_ruling_and_the_negative_balance_that_it_allowed_are_listed():
    audit = audited(played("player Ana\nruling charge Ana 5\ngrant Ana 1").read())
    assert picked(audit["rulings"], "entry", "line") == [("2", "ruling charge Ana 5")]
    assert picked(audit["overdrafts"], "entry", "player", "balance") == [("2", "Ana", -2)]


def test_a_statement_shows_a_refusal_as_two_movements():
    moves = audited(example("10"), "caio")["moves"]
    assert [(move["entry"], move["cause"], move["balances"]["Caio"]) for move in moves] == [
        ("3", "start", 3),
        ("38", "evocation", 2),
        ("42", "compulsion", 3),
        ("43", "refusal_return", 2),
        ("43", "refusal", 1),
        ("69", "creation", 0),
        ("99", "grant", 1),
    ]


def test_a_session_opens_with_what_the_one_before_left():
    moment = example("10")
    first, second = (
        next(it for it in books.accounts if it.holder == books.holder)
        for books in (statement_of(moment, "Caio", session) for session in (1, 2))
    )
    assert (first.opening, first.closing, second.opening, second.closing) == (0, 1, 1, 1)
    assert books_of(moment, 1).is_balanced and books_of(moment, 2).is_balanced
    assert audited(moment, session=3)["moves"] == []


def test_a_session_shows_how_its_dispute_was_settled_later():
    moment = played("player Ana\nsession One\ndispute Ana\nsession Two\nsettle -- no\nsession Three").read()
    found = [picked(audited(moment, session=k)["disputes"], "entry", "settled") for k in (1, 2, 3)]
    assert found == [[("3", True)], [("3", True)], []]


def test_a_statement_is_found_by_a_players_former_name_or_character():
    moment = played("player Ana, Anabela, Beto\ncharacter Iara of Beto\nrename Beto to Roberto").read()
    names = [audited(moment, typed)["player"] for typed in ("ana", "beto", "iara", "mesa")]
    assert names == ["Ana", "Roberto", "Roberto", "Mesa"]
    with pytest.raises(JournalError, match="could be Ana or Anabela"):
        statement_of(moment, "an")
    with pytest.raises(JournalError, match="Did you mean Roberto"):
        statement_of(moment, "Robreto")


@pytest.mark.parametrize("entry", ["7", "8", "9", "10"])
def test_any_step_of_a_contest_opens_the_whole_case(entry):
    assert [line["entry"] for line in audited(example("04"), entry)["lines"]] == ["7", "8", "9", "10"]


def test_a_case_gathers_refusal_dispute_and_decision():
    assert [line["entry"] for line in audited(example("09"), "15")["lines"]] == ["15", "16", "19", "20"]


def test_the_players_audit_knows_no_secret_entry():
    public = "player Ana\n{}grant Ana 1\n{}undo 2\ndispute Ana on 2"
    with_secrets = played(public.format("secret ruling note Hush.\n", "secret note Hush.\n"))
    without = played(public.format("", ""))
    assert audited(with_secrets.read("players")) == audited(without.read())
    assert picked(audited(with_secrets.read())["rulings"], "entry") == [("s1",)]
    with pytest.raises(JournalError):
        case_of(with_secrets.read("players"), "s1")


def test_the_books_do_not_balance_if_a_move_is_missing():
    moment = played("player Ana\ngrant Ana 1\ngrant Ana 2").read()
    postings, start = list(Ledger(moment).rows()), next(moment.steps()).before
    assert with_accounts(books_from(moment.state, postings), start, moment.state).is_balanced
    del postings[1]
    assert not with_accounts(books_from(moment.state, postings), start, moment.state).is_balanced


def test_one_currency_never_covers_for_another():
    ana = Handle("1.1", "Ana")
    accounts = [Account(ana, "Luck", 0, 1, 0, 1), Account(MESA, "Bennies", 0, 0, 1, -1)]
    assert not Books(("Luck", "Bennies"), accounts=accounts).is_balanced


def test_each_currency_has_a_running_balance_of_its_own():
    lines = "contract game 3det\ncharacter Orc\ngrant Orc 3 AP\ngrant Orc 1 MP\ngrant Orc 2 AP"
    moves = books_of(played(lines).read()).moves[-3:]
    assert [move.balances[move.payee] for move in moves] == [3, 1, 5]


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("pt-BR", ";")])
def test_no_cell_of_the_spreadsheet_is_a_formula(language, separator):
    moment = played(
        'player "=Téo", "@Bia"\nscene +1 ao pé\ngrant "=Téo" 1 -- -2+3;=cmd|x, =A1\nruling charge "@Bia" 4'
    ).read()
    content = as_csv(books_of(moment), Voice(language, moment.state))
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=separator))
    assert {len(row) for row in rows} == {17}
    assert rows[3][5:8] == ["Mesa", "'=Téo", "1"]
    for guess in ",;":
        cells = [c for row in csv.reader(io.StringIO(content.decode()), delimiter=guess) for c in row]
        assert {cell for cell in cells if cell.strip().startswith(tuple("=+-@"))} <= {"-1"}


def random_line(rng, entries):
    one, other = rng.sample(["Ana", "Beto", "Caio"], 2)
    entry, amount = rng.randint(1, entries), rng.randint(1, 3)
    return rng.choice(
        [
            *(f"grant {one} {amount}", f"ruling charge {one} {amount}", f"transfer {one} 1 to {other}"),
            *(f'create {one} event "Rain"', f"contest {one}", "insist", "withdraw", "veto"),
            *(f"overrule {one} 2", f"tally {one} {amount}", f"dispute {one} on {entry}", "settle"),
            *("undo", f"undo {entry} cascade", f"amend {entry} grant {one} {amount}", "session Next"),
            *("evoke Iara.Remo with Força", "compel Iara.Remo with Sono", "refuse", "scene Next"),
            *("test Iara.Remo vs Good dice 0000", f"compel Iara.Remo with Força by {other}"),
        ]
    )


@pytest.mark.parametrize("seed", range(8))
def test_the_moves_that_stand_add_up_to_the_balances_in_any_game(seed):
    rng = random.Random(seed)
    journal = played(
        "player Ana, Beto, Caio\ncharacter Iara of Ana\nskill Iara: Remo Fair, Força Good, Sono Poor"
    )
    for _ in range(90):
        with suppress(LineError):
            journal.record(random_line(rng, journal.read().entries))
    moment = journal.read()
    audit = audited(moment)
    standing = [move for move in audit["moves"] if not move["undone"]]
    for player in moment.state.players.values():
        changes = (m["amount"] * ((m["to"] == player.name) - (m["from"] == player.name)) for m in standing)
        assert sum(changes) == moment.state.balance(player.handle) == audit["balances"][player.name]
    assert sum(not dispute["settled"] for dispute in audit["disputes"]) == len(moment.state.disputes)
    assert all(books_of(moment, session).is_balanced for session in (None, 1, 2))
    for entry in {move["entry"] for move in audit["moves"]}:
        in_case = [move for move in audited(moment, entry)["moves"] if move["entry"] == entry]
        assert in_case == [move for move in audit["moves"] if move["entry"] == entry]
