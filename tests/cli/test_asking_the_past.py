"""Late lines, `whatif`, the case file's "what if not?", and a settlement with its remedy."""

import datetime as dt
import json

import pytest

from genesys_journal import Journal, JournalError, LineError, Refused, Voice, export_text, verify
from genesys_journal_cli.terminal.prompt.views import view_in
from genesys_journal_projections import what_if
from genesys_journal_projections.ledger import case_of
from playing import play
from properties.outputs import printed

FIGHT = """
player Ana, Ben
character Iara of Ana
skill Iara: Rowing Decent, Dodge Fair
quale Iara Interact: Strength Great, Health Fair
track Iara.Vitality from Health
npc Bandit: Knife Good, Health Fair
session 2026-03-14 The ford
scene The river
test Iara.Rowing vs Good evoke Strength +1 dice 0000 -- clears the rapids
attack Bandit.Knife on Iara vs Fair damage Decent dice 0000
defend Iara.Dodge dice 0000
consequence Iara: "Cut arm" 1 on Rowing
test Iara.Dodge vs Poor dice 0000
session 2026-03-21 The mill
note Rain.
"""


@pytest.fixture
def journal():
    return play(after=FIGHT)


def said(journal, command, view="mesa", language="en", at=None, **arguments):
    return " ".join(" ".join(printed(journal, command, view, language, False, at, **arguments)).split())


def data(journal, command, view="mesa", at=None, **arguments):
    return json.loads("".join(printed(journal, command, view, "en", True, at, **arguments)))


def order(moment):
    return [step.number for step in moment.steps()]


def test_a_late_line_stands_where_it_happened_and_changes_no_number(journal):
    seal = journal.seal()
    assert journal.record("depois de 8 conceder Ana 2").step.number == "16"
    moment = journal.read()
    assert order(moment)[7:10] == ["8", "16", "9"]
    assert order(moment.as_recorded()) == [str(number) for number in range(1, 17)]
    assert "16" in [step.number for step in moment.steps(1)]
    assert [step.number for step in moment.steps(2)] == ["14", "15"]
    assert [move["balances"]["Ana"] for move in data(journal, "audit", subject="Ana")["moves"]] == [
        3,
        5,
        4,
        3,
    ]
    assert "just after entry 8" in data(journal, "history")[-1]["text"]
    assert verify(journal, seal).entries == 16


@pytest.mark.parametrize("view", ["mesa", "players"])
def test_the_table_did_not_know_of_it_then(journal, view):
    before = [data(journal, command, view, "13") for command in ("status", "sheet", "replay")]
    journal.record("after 8 skill Iara: Cooking Good")
    journal.record("after 8 grant Ana 2")
    assert [data(journal, command, view, "13") for command in ("status", "sheet", "replay")] == before
    assert said(journal, "replay", view, as_recorded=True).index("Cooking") > said(
        journal, "replay", view, as_recorded=True
    ).index("Rain")


def test_the_audit_gives_both_times(journal):
    journal.clock = lambda: dt.datetime(2031, 1, 1, tzinfo=dt.UTC)
    journal.record("after 8 grant Ana 2")
    [late] = data(journal, "audit")["corrections"]
    assert (late["late"], late["about"], late["recorded"][:4]) == (True, "8", "2031")
    assert late["happened"][:4] != "2031"
    assert "happened just after entry 8" in said(journal, "audit")


def test_it_is_refused_on_an_amendments_terms(journal):
    with pytest.raises(Refused, match="12"):
        journal.record("after 9 charge Ana 2")
    with pytest.raises(Refused, match="9"):
        journal.record("after 8 skill Iara: Rowing Poor")
    with pytest.raises(Refused, match="line of play"):
        journal.record("after 8 undo 3")
    assert journal.read().entries == 15


def test_it_can_be_amended_undone_and_brought_back(journal):
    journal.record_all(
        "after 8 grant Ana 2\namend 16 grant Ana 4\nexpect pcn Ana 5\nundo 16\nexpect pcn Ana 1"
    )
    journal.record_all("undo 18\nexpect pcn Ana 5\nafter 16 charge Ana 1")
    assert order(journal.read())[7:11] == ["8", "16", "20", "9"]
    assert list(export_text(play("".join(export_text(journal))))) == list(export_text(journal))


def test_a_second_one_after_the_same_entry_says_that_it_goes_first(journal):
    journal.record("after 8 note First.")
    [notice] = journal.record("after 8 note Second.").notices
    assert "before 16" in Voice().text(notice)


def test_players_learn_nothing_of_a_secret_one_or_of_the_secret_that_one_follows(journal):
    seen = said(journal, "replay", "players", as_recorded=True)
    journal.record("after 8 secret npc Ghoul: Claws Good")
    assert said(journal, "replay", "players", as_recorded=True) == seen
    assert "Ghoul" in said(journal, "sheet", at="s1")
    journal.record("after s1 note A twig snaps.")
    assert order(journal.read())[7:11] == ["8", "s1", "16", "9"]
    for command in ("audit", "history", "replay"):
        assert "s1" not in json.dumps(data(journal, command, "players"))
    assert order(play("".join(export_text(journal))).read()) == order(journal.read())


def test_what_if_goes_on_where_a_correction_is_refused(journal):
    found = data(journal, "whatif", words=["after 9 charge Ana 2"])
    assert found["answer"] == "In that case, Iara would have fallen in entry 12."
    assert [it["entry"] for it in found["impossible"]] == ["12", "13"]
    assert found["balances"][0] == {"player": "Ana", "currency": "PCN", "real": 1, "supposed": 0}
    assert "From entry 12 on, the story can no longer be followed" in found["notes"][0]
    assert journal.read().entries == 15


def test_what_if_tells_the_rolls_that_turn(journal):
    found = data(journal, "whatif", words=["amend 3 skill Iara: Rowing Decent, Dodge Great"])
    assert found["answer"].startswith("In that case, the roll by Iara in entry 11 would have succeeded")
    assert [it["entry"] for it in found["changed"] if it["turns"]] == ["11"]
    assert said(journal, "whatif", language="pt-BR", words=["desfazer", "15"]).startswith(
        "Nada mais teria mudado."
    )


def test_no_secret_has_a_hand_in_the_players_answer(journal):
    asked = {"words": ["undo 6"]}
    seen = data(journal, "whatif", "players", **asked)
    journal.record_all("secret skill Bandit: Sneaking Good\nnote The mayor did it.\nundo")
    assert data(journal, "whatif", "players", **asked) == seen != data(journal, "whatif", **asked)
    for line in ("undo s1", "after s1 note x", "after 8 secret note x", "after 8 reveal Bandit", "undo 17"):
        with pytest.raises(JournalError, match="Mesa"):
            what_if(journal.read("players"), line)


@pytest.mark.parametrize("line", ["note x", "undo", "undo 99", "after 8 tset"])
def test_what_cannot_be_supposed_is_refused(journal, line):
    with pytest.raises(JournalError):
        what_if(journal.read(), line)


def test_what_if_needs_no_right_to_write(tmp_path):
    with Journal.create(path := tmp_path / "c.db") as journal:
        journal.record_all(FIGHT)
    stored = path.read_bytes()
    with Journal.open(path, read_only=True) as journal:
        assert what_if(journal.read(), "undo 12").fates[0].falls
    assert path.read_bytes() == stored


def test_the_prompt_keeps_the_line_whole(journal):
    state = journal.read().state
    assert view_in('e se depois 8 nota "Olá", disse?', state) == ["whatif", 'depois 8 nota "Olá", disse']
    assert view_in("whatif 'undo 9' --view players", state) == ["whatif", "undo 9", "--view", "players"]


@pytest.mark.parametrize(
    ("campaign", "entry", "answer"),
    [
        (FIGHT, "9", "the roll by Iara in entry 9 would have failed"),
        (FIGHT, "12", "Iara would have fallen"),
        (
            "contract game 3det\nnpc Boto: P1 H1 R1\ntest Boto Power vs 9 spend 1 AP dice 4 5",
            "3",
            "entry 3 would have failed",
        ),
        (
            "contract game ludosystem\nplayer Ana\ncharacter Iara of Ana\nattribute Iara: Will d4\n"
            "grant Ana 9\ntest Iara.Will vs 12 d20 Will dice 17",
            "6",
            "entry 6 would have failed",
        ),
    ],
)
def test_a_case_file_says_what_would_have_followed_without_the_spend(campaign, entry, answer):
    assert answer in case_of(play(campaign).read(), entry, language="en").without.answer


@pytest.mark.parametrize(
    ("remedy", "balance", "shown"),
    [
        ("refund -- fair", 2, "With it, the spend was refunded."),
        ('"fair" after 8 grant Ana 2 -- the ferry', 3, "With it, in entry 17: grant Ana 2"),
        ("undo -- fair", 2, "With it, in entry 17: undo 9"),
    ],
)
def test_a_dispute_ends_in_one_step(journal, remedy, balance, shown):
    journal.record_all(f"dispute Ana on 9\nsettle {remedy}\nexpect disputes 0\nexpect pcn Ana {balance}")
    for entry in ("9", "16"):
        assert f"The Mesa settled Ana's dispute: fair {shown}" in said(journal, "audit", subject=entry)
    again = play("".join(export_text(journal)))
    assert data(again, "status") == data(journal, "status")


def test_a_remedy_that_is_refused_settles_nothing(journal):
    journal.record_all("dispute Ana on 9\nsettle refund\ndispute Ana on 9\ndispute Ben")
    for line in (
        "settle 18 refund",
        "settle 19 undo",
        "settle 18 after 9 charge Ana 2",
        "settle 18 after 9 secret note x",
    ):
        with pytest.raises(LineError):
            journal.record(line)
    assert len(journal.read().state.disputes) == 2


def test_a_public_line_cannot_go_before_every_public_entry():
    with pytest.raises(Refused, match="before every public entry"):
        play("secret note Hush.\nnote Rain.").record("after s1 note Sun.")


def test_a_late_line_may_be_said_loosely(journal):
    assert journal.record("depois de 8 iara testa rowing contra bom 0000").step.number == "16"


def test_somebody_who_is_said_late_to_have_left_before_playing_was_away(journal):
    journal.record("after 8 absent Ana by Ben")
    assert "Away from the table: Ana" in said(journal, "recap", sessions="1")


def test_whatif_puts_back_the_quotes_that_a_shell_took_from_one_word(gj):
    for line in ("init", "do player Ana", "do session", "do 'create Ana event \"Rain\"'"):
        assert gj(line).status == 0
    split = gj('whatif amend 3 create Ana event "Snow"')
    assert (split.status, split.err) == (0, "") and "Snow" in split.out
    assert split == gj("whatif 'amend 3 create Ana event \"Snow\"'")
