"""What belongs in one player's statement, in one session's audit, and in a dispute's evidence."""

import csv

import pytest


@pytest.fixture
def played(gj, folder):
    def record(lines):
        (folder / "night.txt").write_text(f"player Ana, Ben, Cris\n{lines}", encoding="utf-8")
        assert [gj(line).status for line in ("init", "load night.txt")] == [0, 0]

    return record


def who_has(gj, matters):
    return [name for name in ("Ana", "Ben", "Cris") if gj(f"audit {name} --json").json[matters]]


def test_a_contest_is_in_the_statements_of_its_creator_and_its_contesters(gj, played):
    played('create Ana event "A ford"\ncontest Ben')
    assert who_has(gj, "contests") == ["Ana", "Ben"]


def test_a_dispute_is_in_the_statements_of_who_raised_it_and_whose_spend_it_is(gj, played):
    played("charge Ana 1\ndispute Ben on 2")
    assert who_has(gj, "disputes") == ["Ana", "Ben"]


def test_a_correction_is_in_the_session_that_made_it_and_the_one_whose_move_it_struck(gj, played):
    played("session One\ncharge Ana 1\nsession Two\nsession Three\nundo 3")
    found = [gj(f"audit --session {session} --json").json["corrections"] for session in (1, 2, 3)]
    assert [[it["line"] for it in corrections] for corrections in found] == [["undo 3"], [], ["undo 3"]]


def test_a_disputed_count_is_traced_to_the_last_one_that_agreed(gj, played):
    played("tally Ana 3\ncharge Ana 1\ntally Ana 3\nsettle\ntally Ana 1")
    assert "The last count that agreed was 3, at entry 2." in gj("audit 6").out


@pytest.mark.parametrize("scope", ["", "--session {}"], ids=["campaign", "session"])
@pytest.mark.parametrize(("session", "is_cited"), [(2, True), (3, False)])
def test_a_disputed_balance_cites_a_refusal_only_until_the_next_session(gj, played, scope, session, is_cited):
    played(f"""
        character Iara of Ana
        skill Iara: Rowing Good, Dodge Poor
        session One
        compel Iara.Rowing with Dodge
        refuse
        {"session Two" if session == 3 else ""}
        session Tonight
        dispute Ana
    """)
    said = gj(f"audit {scope.format(session)}").out
    assert ("Rule of entry 6" in said) == is_cited


def test_what_moves_between_two_sessions_is_in_the_books_of_the_first(gj, played):
    played("session One\nend\ncharge Ana 1\nsession Two\nend")
    first, second = (gj(f"audit Ana --session {session}").out for session in (1, 2))
    assert "After session 1\n      4  charged by the Mesa" in first
    assert "Opening 0 + received 3 − paid 1 = closing 2 PCN" in first
    assert "Opening 2 + received 0 − paid 0 = closing 2 PCN" in second
    assert "charged by the Mesa" in gj("audit --session 1 --csv").out


def test_a_dispute_is_in_the_books_of_every_session_in_which_it_is_open(gj, played):
    played("session\nsession\nend\ndispute Ana\nsession\nsession\nsettle -- no\nsession")
    found = [len(gj(f"audit --session {session} --json").json["disputes"]) for session in range(1, 7)]
    assert found == [0, 1, 1, 1, 0, 0]


@pytest.mark.parametrize("end", ["", "settle -- no"])
def test_a_dispute_reads_the_same_however_long_it_stays_open(gj, played, end):
    played(f"session\ntally Ana 9 -- I counted\nsession\nsession\nsession\n{end}")
    first, third = (gj(f"audit --session {session} --json").json["disputes"] for session in (1, 3))
    assert first == third and third[0]["claim"] == "I counted"
    assert ("Settled by the Mesa" if end else "Still open") in gj("audit --session 3").out


def test_an_old_dispute_comes_with_its_evidence(gj, played):
    played("session\ntally Ana 9\ngrant Ana 1\nsession\nsession\nsession")
    assert "Ana counted 9" in gj("audit --session 4").out


@pytest.mark.parametrize("scope", ["", "Ben", "5", "--session 1"])
@pytest.mark.parametrize("correction", ["amend 3 grant Ben 5", "undo 3"])
def test_a_correction_that_was_undone_says_so(gj, played, correction, scope):
    played(f"session One\ngrant Ben 1\nnote Dawn.\n{correction}\nundo 5")
    said = gj(f"audit {scope}").out
    assert "Taken back by entry 6" in said
    assert "Ben +4" not in said and "Ben -1" not in said
    assert gj(f"audit {scope} --json").json["corrections"][0]["undone_by"] == "6"


def test_the_correction_of_a_secret_is_late_once_the_table_has_played_on(gj, played):
    played("secret note Hush.\nundo s1\nsecret note Psst.\nnote Dawn.\nundo s3")
    assert [it["late"] for it in gj("audit --view mesa --json").json["corrections"]] == [False, True]


def test_a_spreadsheet_adds_up_only_the_moves_that_stand(gj, played):
    played("grant Ana 5\namend 2 grant Ana 1")
    rows = csv.DictReader(gj("audit Ana --csv").out.splitlines())
    assert [(row["amount"], row["undone_amount"]) for row in rows] == [("3", ""), ("", "5"), ("1", "")]
