"""`validate`, `odds` and `help`, as they are typed."""

import pytest

from genesys_journal import Voice
from genesys_journal.core.messages import LANGUAGES
from genesys_journal.games.game import load_game
from genesys_journal.journal.recording.grammar import verbs_of
from genesys_journal_cli.terminal.commands.start import verb_help
from genesys_journal_cli.terminal.layout import rows_for

SHEET = """
player Ana, Ben
character Max of Ben
character "Old Tom" of Ana
quale Tom exist: Vigour Good, Health Fair
attribute Tom: Move Decent, Think Poor Extraordinary
minutia Tom: Size Great Extraordinary
mirror Tom.Size as Smallness
skill Tom: Driving Fair, Fire Magic Poor class Extraordinary
test "Old Tom".Swimming=Good vs Fair dice 0
npc Guard: Sight Decent
"""


@pytest.fixture
def game(folder, monkeypatch):
    monkeypatch.setenv("GENESYS_JOURNAL", "game.txt")
    return lambda more="": (folder / "game.txt").write_text(SHEET + more, encoding="utf-8")


def test_validate_reports_and_does_not_block(game, transcript):
    game("""
        contract qualia-points 2
        contract skill-points 5
        contract skills 2
        contract quota scale Extraordinary max 1
        contract quota class Extraordinary min 2
        predicate Tom: "A blade" 4 conceptual, "Go north" 2 journey, "Orphan" 3 historical, "Tall" 1
    """)
    transcript("""
        $ gj validate tom
        Old Tom
          ✗ Attributes: lacks Interact
          ✗ Qualia and Minúcias: 10 of 8 points, 2 over (2 × the sheet's own 4 Qualia, as the Contrato ...
          ✗ Skills: 11 of 10 points, 1 over (5 × 2 Skills)
          ✓ Extraordinary Scale: 1 of at most 1 (Size)
          ✗ Extraordinary Class: 1 of at least 2 (Fire Magic)
          · Predicates: fit none of the optional models. The nearest is Dedicado, at Relevância 4; it ...
        add 1 historical |2| and 1 relational |1|; it has no place for 1 historical |3|
          · Without a type, and left out of the models: “Tall”
        $ gj validate tom --lang pt-BR
        Old Tom
          ✗ Atributos: sem Interagir
        ...
    """)


def test_a_sheet_at_its_budget_is_in_order(game, gj):
    game("attribute Tom: Interact Mediocre\ncontract qualia-points 2\ncontract qualia 5")
    found = gj("validate --json").json
    assert [(one["name"], one["in_order"]) for one in found] == [("Max", False), ("Old Tom", True)]
    assert found[1]["budgets"] == {
        "qualia": {"spent": 10, "budget": 10, "number": 5, "number_from": "contract", "met": True},
        "skills": {"spent": 11, "budget": None, "number": 2, "number_from": "sheet", "met": True},
    }


@pytest.mark.parametrize(
    ("singles", "relational", "model"),
    [
        ((3, 2, 2), (1,), "Dedicado"),
        ((2, 5, 2), (1,), "Predestinado"),
        ((1, 1, 2), (4, 2, 4), "Celebridade"),
        ((6, 2, 2), (1,), None),
        ((3, 2, 2), (1, 1), None),
        ((1, 2, 2), (4, 2, 4), None),
        ((1, 1, 2), (4, 2, 3), None),
    ],
)
def test_predicate_models(game, gj, singles, relational, model):
    places = [*zip(singles, ("conceptual", "journey", "historical"), strict=True)]
    places += [(relevance, "relational") for relevance in relational]
    items = ", ".join(f'"p{index}" {relevance} {kind}' for index, (relevance, kind) in enumerate(places))
    game(f'predicate Tom: {items}\nexperience Tom: "Learnt" 2')
    assert gj("validate Ana --json").json[0]["model"] == model


def test_players_validate_a_sheet_without_its_secrets(game, gj):
    game("secret skill Tom: Hexing Good")
    spent = (gj(f"validate Tom --json --view {view}").json[0] for view in ("mesa", "players"))
    assert [one["budgets"]["skills"]["spent"] for one in spent] == [32, 11]


def test_odds(game, transcript):
    game("element Van of Tom: Grip Good\nminutia Van: Grip Mediocre\nremove Tom.Think")
    transcript("""
        $ gj odds "Old Tom".Driving vs Guard.Sight c "Fire Magic" -1
        Old Tom: Driving Mediocre against Decent (Guard's Sight)
        Fair on the sheet; Fire Magic -1
           18.5%  15 in 81: it takes +2 or more on the dice
                  test "Old Tom".Driving vs Guard.Sight c "Fire Magic" -1

        What a PCN would buy, where the Mesa finds it relevant (Ana has 4)
          100.0%  Size → Insignificant (Extraordinary)
                  test "Old Tom".Driving vs Guard.Sight c "Fire Magic" -1 evoke Size
           61.7%  ...
        $ gj odds van.grip leg --lang pt-BR --at 11
        Van: Grip Bom contra Lendário
            6,2%  5 em 81: precisa de +3 ou mais nos dados
        ...
        $ gj odds tom.dri
        The line stops too soon...
        ...
            Write it as: odds REF vs LEVEL [evoke USE] [compel USE]
        [1]
    """)


def test_help_needs_no_journal(transcript):
    transcript("""
        $ gj help
        The campaign and its story
          campaign, contract, ...
        The journal itself
          expect, undo, amend, after, ruling, secret, public, reveal
        ...
        $ gj help NOTA
        note TEXT
            Narration.
            Also written n or nota.
        $ gj help contract quota --lang pt-BR
        contrato cota ...
        $ gj help atack
        gj: “atack” is no verb of the notation. Did you mean “attack”? ...
        [2]
        $ gj help experience
        experience NAME...
        It is a command too: gj experience --help
        $ gj help odds
        The exact chance of a test...
    """)


def test_help_speaks_the_language_of_the_contract(game, gj):
    game("contract language pt-BR")
    assert gj("help roll").out.startswith("rolar [NOME] EXPRESSÃO")


@pytest.mark.parametrize("language", LANGUAGES)
def test_help_lists_every_verb_once_and_explains_it(language):
    def text(typed):
        lines = verb_help(load_game("genesys"), typed, Voice(language))
        return ["".join(piece.text for piece in rows_for(line, 80, wrap=False)[0]) for line in lines]

    words = [command.verb.in_language(language) for command in verbs_of(load_game("genesys"))]
    assert sorted(word for row in text("")[1::2] for word in row.strip().split(", ")) == sorted(words)
    assert [text(word)[0].split()[0] for word in words] == words
