"""`init`, `do`, `load` and `check`, as transcripts."""

import pytest

from genesys_journal import Journal

TABLE = """
contract vitality Health
player Ana, Ben
character "Old Tom" of Ana -- a sailor
quale old exist: Health Fair
skill old: Driving Good, "Heavy Guns" Poor
predicate old: "Never look back" 2
npc Rat: Bite Good, Damage Great
session The chase
scene Docks
"""


@pytest.fixture
def table(folder):
    with Journal.create("campaign.db") as journal:
        journal.record_all(TABLE)


def test_a_first_journal(transcript):
    transcript("""
        $ gj init The Bell
        Started the journal campaign.db.
        Next, open the prompt: gj play
        $ gj do player Ana, Ben
           2  Ana joins the table                                              Ana 0 → 3
              Ben joins the table                                              Ben 0 → 3
        $ gj do expect pcn Ana 3
        That is so. Nothing was recorded.
        $ gj init Another
        gj: campaign.db already exists...
        [1]
        $ gj status
        The Bell · 2 entries
        ...
    """)


def test_init_records_only_what_it_is_given_and_leaves_nothing_if_refused(gj, folder):
    gj("init -j bare.db")
    gj("init 'O Sino' --lang pt -j sino.db")
    assert gj("history -j bare.db --json").json == []
    lines = [entry["line"] for entry in gj("history -j sino.db --json").json]
    assert lines == ["campanha O Sino", "contrato idioma pt-BR"]
    assert gj("init 'Two\nplayer Lines' -j never.db").status == 1
    assert sorted(path.name for path in folder.iterdir()) == ["bare.db", "sino.db"]


@pytest.mark.usefixtures("table")
@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("'t old.dri fair -000 -- cuts across'", "t old.dri fair -000 -- cuts across"),
        ("t old.dri fair c never -1 ---- -- at -1 --json", "t old.dri fair c never -1 ---- -- at -1"),
        ("-- note --json is an option", "note --json is an option"),
        ("'t old.dri fair 0000' -- 'cuts across'", "t old.dri fair 0000 -- cuts across"),
        ('create Ben event "The bridge falls"', 'create Ben event "The bridge falls"'),
        ('t "Old Tom"."Heavy Guns" fair 0000', 't "Old Tom"."Heavy Guns" fair 0000'),
        ('predicate "Old Tom": "No fear. None" 2', 'predicate "Old Tom": "No fear. None" 2'),
        ('element "Sword of Dawn" of old', 'element "Sword of Dawn" of old'),
        ("secret 'npc Spy: Stealth Good'", "secret npc Spy: Stealth Good"),
    ],
)
def test_a_line_may_be_one_argument_or_the_words_that_a_shell_leaves(gj, typed, line):
    assert gj(f"do {typed}").err == ""
    assert gj("history --json").json[-1]["line"] == line


@pytest.mark.usefixtures("table")
@pytest.mark.parametrize("typed", ['create Ben event "Flood"', 'amend 9 create Ben event "Flood"'])
def test_a_word_whose_quotes_the_shell_took_is_still_a_phrase(gj, typed):
    assert "Ben creates the Event “Flood”" in gj(f"do {typed}").out


@pytest.mark.usefixtures("table")
def test_the_answer_tells_what_happened_what_it_cost_and_what_changed(transcript):
    transcript("""
        $ gj do compel old.dri with never -1 -- he looks back
          10  The Mesa compels Old Tom with “Never look back” (-1): Driving Good → Decent  Ana 3 → 4
                he looks back
        $ gj do refuse
          11  Ana refuses the compulsion of Old Tom with “Never look back”  Ana 4 → 3 → 2
                Old Tom · Driving  Decent → Good
        $ gj do a rat.bite on old fair direct 0000
          12  Rat attacks Old Tom with Bite Good [0 0 0 0] → Good against Fair: on target
              Old Tom takes Great damage
              Old Tom is defeated
              To stay standing, ...
        $ gj do amend 12 a rat.bite on old fair damage Poor direct
          13  Entry 12 ...: a rat.bite on old fair damage Poor direct
                Rat attacks Old Tom with Bite Good [0 0 0 0] → Good against Fair: on target
                Old Tom takes Poor damage
                Old Tom  defeated → —
                Old Tom · Vitality  □ □ □ ■ □ □
        $ gj do undo 11
          14  Entry 11 is undone: refuse                                       Ana 2 → 4
                Old Tom · Driving  Good → Decent
    """)


@pytest.mark.usefixtures("table")
def test_end_prints_the_balances_and_the_seal(gj):
    answer = gj("do end").out
    with Journal.open("campaign.db") as journal:
        assert f"PCN  Ana 3 · Ben 3\n      Seal  {journal.seal()}\n" in answer


@pytest.mark.usefixtures("table")
def test_the_answer_in_json(gj):
    answer = gj("do transfer Ana 2 to Ben --json").json
    assert (answer["entry"], answer["pcn"], answer["seal"]) == ("10", {"Ana": 1, "Ben": 5}, None)
    assert [(b["player"], b["before"], b["after"]) for b in answer["balances"]] == [
        ("Ana", 3, 1),
        ("Ben", 3, 5),
    ]


@pytest.mark.usefixtures("table")
def test_a_refusal_points_at_its_word_and_only_the_mesa_is_told_what_to_reveal(transcript, gj):
    gj("do secret npc Spy: Stealth Good")
    transcript("""
        $ gj do test Spy.Stealth vs Fair
        There is no character or Element named “Spy”. Choose from: Old Tom, Rat.
            test Spy.Stealth vs Fair
                 ^^^
            For the Mesa alone...reveal Spy.Stealth...
        [1]
    """)
    assert "reveal" not in gj("do test Spy.Stealth vs Fair --view players").err
    assert gj("status --json").json["entries"] == 9


def test_files_report_every_error_and_load_all_or_nothing(transcript, gj, folder):
    (folder / "good.txt").write_text("player Ana\n")
    (folder / "bad.txt").write_text("player Ben\ntset x\n\n  grant Benn 1\n")
    gj("init")
    transcript("""
        $ gj check good.txt good.txt @04
        $ gj check bad.txt good.txt missing.txt
        bad.txt:2:1: ...Did you mean test?...
            tset x
            ^^^^

        bad.txt:4:9: There is no player named “Benn”. Did you mean “Ben”?
              grant Benn 1
                    ^^^^

        gj: There is no file missing.txt...
        gj: The check failed for bad.txt and missing.txt.
        [1]
        $ gj load good.txt bad.txt
        bad.txt:2:1: ...
        gj: Nothing was recorded: 2 lines need fixing.
        [1]
        $ gj history
        Nothing has happened yet.
        $ gj load good.txt
        Recorded 1 entry in campaign.db.
    """)
    errors = gj("check bad.txt --json").json[0]["errors"]
    assert [(error["line"], error["column"]) for error in errors] == [(2, 1), (4, 9)]


@pytest.mark.parametrize("mistake", ["conceder Ana 1", "tsete"])
def test_a_files_errors_are_in_the_language_of_its_own_contract(gj, folder, mistake):
    (folder / "noite.txt").write_text(f"contrato idioma pt-BR\n{mistake}\n")
    assert gj("check noite.txt").err == gj("check noite.txt --lang pt-BR").err


@pytest.mark.parametrize(
    "line",
    [
        "undo",
        "undo 1 cascade",
        "amend 1 note x",
        "reveal Nobody",
        "expect level Bob.Traitor Poor",
        "secret n x",
    ],
)
def test_the_players_view_takes_no_line_whose_answer_could_tell_a_secret(gj, line):
    for setup in (
        "init",
        "do character Bob",
        "do secret minutia Bob: Traitor Good",
        "do secret character Spy",
    ):
        assert gj(setup).status == 0
    before = gj("history").out
    answer = gj(f"do {line} --view players")
    assert (answer.status, answer.out) == (2, "")
    assert "for the Mesa alone" in answer.err
    assert gj("history").out == before
    assert gj("do note Rain --view players").out.split() == ["2", "Rain"]


def test_a_phrase_of_one_word_survives_the_shell(gj):
    gj("init")
    lines = [
        "player Ana",
        "npc Bob: Luck Good",
        "test Bob.Luck vs Great dice 0",
        'consequence Bob: "Bruised" 1 on Luck',
        'create Ana event "Rain"',
        'predicate Bob: "Proud" 2, "Never lies" 1, "Loyal" 1',
    ]
    assert [gj(f"do {line}").status for line in lines] == [0] * len(lines)
    assert gj("export --format text --view mesa").out.splitlines()[-1] == lines[-1]
    assert "the Event “It rains”" in gj("do create Ana event It rains").out
