"""Whatever was recorded, corrected or renamed in between, a stored projection gives what a fold gives."""

import re
from random import Random

import pytest

from databases import only_sqlite, sql
from genesys_journal import Journal, salvage
from genesys_journal.core import LANGUAGES
from genesys_journal_cli.html import replay  # noqa: F401 (the page's projection)
from genesys_journal_projections import verify_projections
from genesys_journal_projections.stored import projection
from genesys_journal_projections.stored.verifying import projections_of
from properties.outputs import printed
from properties.random_games import RANDOM_GAMES, VIEWS, Typed, playing

QUESTIONS = [
    ("history", {}),
    ("search", {"words": ["on"]}),
    ("search", {"words": ["e", "a p"]}),
    ("stats", {}),
    ("experience", {}),
    ("audit", {}),
    ("audit", {"csv": True}),
    ("recap", {}),
    ("recap", {"short": True}),
    ("export", {"format": "ledger"}),
]


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(projection, "BATCH", 30)


def ask(journal, twin, view, language, questions):
    for command, arguments in questions:
        stored, folded = (printed(it, command, view, language, False, **arguments) for it in (journal, twin))
        assert stored == folded, (command, view)


@pytest.mark.parametrize(
    ("place", "game_and_seed"),
    [
        pytest.param(store, *game.values, id=f"{store}-{game.id}")
        for store, games in (("sqlite", RANDOM_GAMES[::2]), ("postgres", RANDOM_GAMES[1::2]))
        for game in games
    ],
    indirect=["place"],
)
def test_every_view_equals_the_fold(place, game_and_seed):
    chance = Random(repr((game_and_seed, type(place))))
    language, view = chance.choice(LANGUAGES), chance.choice(VIEWS)
    with Journal.create(place) as writer, Journal.open(place) as one, Journal.open(place) as other:
        for _ in playing(writer, *game_and_seed, lines=100):
            if chance.random() < 0.04:
                Typed.into(other, chance.choice(["session", "session", "end"]))
            if chance.random() < 0.06:
                reader, (twin, _) = chance.choice([one, other]), salvage(writer)
                names = [owner.name for owner in twin.read(view).state.owners.values()] or ["Nobody"]
                asked = [*QUESTIONS, ("history", {"name": chance.choice(names)})]
                asked += [("search", {"words": [chance.choice(names)]}), ("audit", {"subject": "3"})]
                asked += [("export", {"format": "html"})] * (chance.random() < 0.3)
                ask(reader, twin, view, language, chance.sample(asked, 8))
            elif chance.random() < 0.05:  # A reader that leaves early, as `head` does.
                kind = chance.choice(projections_of(game_and_seed[0]))
                for _ in zip(
                    range(chance.randint(1, 60)), kind(one.read(view), language).rows(), strict=False
                ):
                    pass
        ask(one, salvage(writer)[0], view, language, [*QUESTIONS, ("export", {"format": "html"})])
        verify_projections(other)
    assert len(sql(place, "SELECT * FROM projections")) >= 5


@only_sqlite
def test_the_players_rows_are_the_same_as_if_there_were_no_secrets(place, played):
    with Journal.create(place) as whole, Journal.create(bare := place.with_name("bare.db")) as public:
        for index, typed in enumerate(played.accepted[:60]):
            is_bare_undo = typed.answer.step.is_correction and not re.match(r"\S+ \d", typed.line)
            if not (typed.number.startswith("s") or is_bare_undo or re.search("revel|reveal", typed.line)):
                for journal in (whole, public):
                    Typed.into(journal, typed.line, typed.luck)
            Typed.into(whole, f"secret character Spy{index}" if index % 2 else "secret note Hush.")
        for journal in (whole, public):
            for kind in projections_of(played.game):
                list(kind(journal.read("players"), "en").rows())
    rows = [sql(it, "SELECT * FROM projected_players ORDER BY 1, 2") for it in (place, bare)]
    assert rows[0] == rows[1] != []
    assert sql(place, "SELECT * FROM projected_mesa") == []
