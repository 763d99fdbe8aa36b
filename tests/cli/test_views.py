"""`status`, `sheet`, `experience`, `history` and `replay`, on the worked examples."""

import pytest

from genesys_journal import Journal
from genesys_journal.core.messages import LANGUAGES

VIEWS = ("status", "sheet", "experience", "history", "replay")


def test_status_shows_what_awaits_an_answer(transcript, gj):
    transcript("""
        $ gj status -j @10 --at 43
        O Sino de Água Funda · 43 entries
        Session 1: A torre fora d'água · 8 May 2026 · A sacristia alagada

        Players
          Bia    3 PCN  Jurema
          Caio   1 PCN  Firmino
          Duda   2 PCN  Zefa
          Téo    3 PCN  Anacelto

        Tracks and conditions
          Jurema   Vitality □ □ □ □ □ □ ■
          Goblin1  defeated

        Awaiting an answer
          Firmino may defend...

        Open threads
          26  Por que o Coronel tem medo do sino?
    """)
    status = gj("status -j @10 --json").json
    assert (status["entries"], status["pcn"]) == (102, {"Bia": 2, "Caio": 1, "Duda": 2, "Téo": 2})


def test_a_sheet_says_why_a_level_differs(transcript):
    transcript("""
        $ gj sheet caio -j @10 --at 45
        Firmino · played by Caio                                                   1 PCN
        vaqueiro sem boiada

        Attributes
          Exist           Fair
            Saúde         Fair
          Interact        Good
            Força         Good

        Skills
          Briga           Good  Decent on the sheet; Força +1 (entry 38)
          Esquiva         Mediocre

        Predicates
          “Nunca recuei de boi nem de homem”  |2|  conceptual

        Tracks
          Vitality        □ □ □ ■ □ □  up to Fair; marked at Poor

        Elements
          Facão
            Dano          Decent
        $ gj sheet gob -j @10
        gj: “gob” could be Goblin1, Goblin2, Goblin3, Goblin4 or Goblin5...
        [1]
        $ gj sheet Jurena -j @10
        gj: ...Did you mean “Jurema”?
        [1]
    """)


def test_a_sheet_in_json_has_values_in_no_language(gj):
    (sheet,) = gj("sheet firmino -j @10 --at 45 --json --lang pt").json
    rows = {row["name"]: row for row in sheet["rows"]}
    assert (rows["Briga"]["text"], rows["Briga"]["level"], rows["Força"]["under"]) == (
        "Boa",
        "Good",
        "Interagir",
    )
    assert (sheet["pcn"], [element["name"] for element in sheet["elements"]]) == (1, ["Facão"])


def test_experience_tells_each_predicates_life(transcript, gj):
    transcript("""
        $ gj experience wil -j @07
        Wilson · “O véu no bosque”                                            struck out
              Session 1 · A aparição
           7  Wilson earns the Experience “O véu no bosque” |1|
              Session 1 · A festa
           9  Wilson evokes “O véu no bosque” (+1): Investigação Mediocre → Fair
                Wilson tests Investigação Fair [0 0 0 0] → Fair against Fair: succeeds
              Session 1 · O navio
          11  Wilson consolidates “O véu no bosque” into Investigação          |1| → |0|
                Wilson's Investigação rises to Fair, for good

        Wilson · “Roger resgatado”                                          Relevância 2
              Session 1 · O navio
          12  Wilson earns the Experience “Roger resgatado” |1|
          13  Wilson deepens “Roger resgatado”                                 |1| → |2|
              For 1 PCN it can be deepened to |3|.
              For 1 PCN it can drop to |1|, and give ...
    """)
    (life,) = gj("experience Bia -j @10 --json").json
    episodes = [(e["kind"], e["descriptor"], e["relevance"]) for e in life["life"]]
    assert episodes == [("earned", None, 1), ("deepened", None, 2), ("consolidated", "Percepção", 1)]


def test_history_keeps_what_was_corrected_and_replay_does_not(transcript, gj):
    for line in ("init", "do note Rain", "do note Snow", "do undo", "do amend 1 note Hail"):
        gj(line)
    transcript("""
        $ gj history
           1  note Hail (corrected by 4) ...
                was: note Rain
           2  note Snow (undone by 3)...
           3  undo...
           4  amend 1 note Hail...
        $ gj replay
           1  Hail (corrected by 4)
        $ gj replay --at 2
           1  Rain
           2  Snow
        $ gj replay --session 1
        There is no session 1: the journal has 0 sessions.
    """)
    told = [(e["entry"], e["text"], e["undone_by"]) for e in gj("history --json").json[:2]]
    assert told == [("1", "Hail", None), ("2", "Snow", "3")]


def test_replay_shows_an_exchange_with_its_dice_its_costs_and_its_marks(transcript):
    transcript("""
        $ gj replay -j @10 --session 1
          19  ══ Session 1: A torre fora d'água · 8 May 2026
        ...
          36  ── A sacristia alagada
          37  Goblin1 to Goblin5 enter
        ...
          41  Goblin3 attacks Firmino
                Mordida Fair [0 0 0 0] → Fair against Mediocre: on target
          42  The Mesa compels Firmino with ...: Esquiva Mediocre → Small  Caio 2 → 3
                ele não sai da frente
          43  Caio refuses the compulsion ...  Caio 3 → 2 → 1
                de goblin eu recuo
                Firmino · Esquiva  Small → Mediocre
          44  Firmino defends
                Esquiva Mediocre [0 0 0 0] → Mediocre against Fair: fails by 1
              Firmino takes Poor damage  Vitality □ □ □ ■ □ □
              PCN  Bia 3 · Caio 1 · Duda 2 · Téo 3
        ...
          61  The session ends
              PCN  Bia 3 · Caio 1 · Duda 2 · Téo 1
    """)


@pytest.mark.parametrize("number", [f"{number:02}" for number in range(1, 11)])
def test_every_view_of_every_example_fits_a_screen_in_both_languages(gj, monkeypatch, number):
    gj("init")
    gj(f"load @{number}")
    monkeypatch.setenv("COLUMNS", "80")
    for view in VIEWS:
        english, portuguese = (gj(f"{view} --lang {language}") for language in LANGUAGES)
        assert (english.err, portuguese.err) == ("", "")
        assert english.out != portuguese.out or view == "history"
        assert max(map(len, (english.out + portuguese.out).splitlines())) <= 80


def test_players_see_what_they_would_had_the_secrets_never_been(gj):
    lines = [
        "player Ana",
        "character Iara of Ana",
        "secret npc Spy: Stealth Good",
        "skill Iara: Oars Good",
        'secret experience Iara: "Marked by the river" 2',
        "secret thread Who pays the spy?",
        "secret test Iara.Oars vs Good dice 0000",
        "note The river rises.",
    ]
    for name, kept in (("with.db", lines), ("without.db", [x for x in lines if not x.startswith("secret")])):
        with Journal.create(name) as journal:
            now = journal.clock().replace(year=2026, month=1, day=1, hour=20, minute=0, second=0)
            journal.clock = lambda now=now: now
            journal.record_all("\n".join(kept))
    for view in (*VIEWS, *(f"{view} --json" for view in VIEWS), "sheet Spy", "status --at s1"):
        unaware = gj(f"{view} -j without.db")
        assert gj(f"{view} -j with.db --view players") == unaware
        assert gj(f"{view} -j with.db") != unaware
