"""From a tap to an entry, with no server in between."""

import itertools
from dataclasses import replace
from pathlib import Path

import pytest

from genesys_journal import Journal, JournalError, Retry, Voice
from genesys_journal.games.game import load_game
from genesys_journal.games.offers import Taps
from genesys_journal.guidance import taps
from genesys_journal.guidance.taps import THE_MESA, THE_TV, Seat
from genesys_journal.notation.files import lines_of
from genesys_journal_cli.web import table as table_module
from genesys_journal_cli.web.links import Links
from genesys_journal_cli.web.table import Table
from playing import play
from serving import CAMPAIGN

ATTACK = "attack Bandit.Knife on Iara vs Fair dice 0"
EVENINGS = Path(__file__).parents[1] / "examples" / "10-two-evenings.txt"
KEYS = map(str, itertools.count())
CONTEST = 'create Ana event "A ford"\ncontest Ben, Cris\ninsist\n'


class Game:
    def __init__(self, more="", campaign=CAMPAIGN, language="en"):
        self.journal, self.pledges, self.language = play(campaign + more), {}, language

    @property
    def state(self):
        return self.journal.read("players").state

    def player(self, name):
        return next(player.handle for player in self.state.players.values() if player.name == name)

    def seat(self, name):
        return THE_MESA if name == "Mesa" else Seat("player", self.player(name).id)

    def offers(self, name):
        seat = self.seat(name)
        return list(taps.offers(seat, self.state, self.journal.read(seat.view), self.pledges))

    def tap(self, name, verb, **typed):
        """An answer to a list is the start of an option's label."""
        offer = next(offer for offer in self.offers(name) if offer.id.startswith(verb))
        voice = Voice("en", self.state)
        for field in offer.fields() if offer.fields else ():
            if field.kind == "list" and field.name in typed:
                fitting = (o.id for o in field.options if voice.text(o.label).startswith(typed[field.name]))
                typed[field.name] = next(fitting, typed[field.name])
        receipt = taps.tap(
            self.journal, self.seat(name), offer.id, typed, Retry(next(KEYS), 0), self.pledges, self.language
        )
        return receipt and receipt.step


def test_a_test_with_an_evocation_and_physical_dice():
    game = Game("element Raft\ntrack Raft.Build stages Logs 2\n")
    given = {"target": "Rowing", "rank": "Good", "source": "“Never", "track": "Build", "dice": "+0-0"}
    step = game.tap("Ana", "test", **given, intent="rows")
    assert (
        step.line
        == 'test Iara.Rowing vs Good on Raft.Build evoke Iara."Never turns back" +2 dice +0-0 -- rows'
    )
    assert step.author == "Ana"
    game.journal.record_all("expect pcn Ana 2\nexpect steps Raft.Build 1")


@pytest.mark.parametrize(("contract", "language"), [("contract language pt-BR", "en"), ("", "pt-BR")])
def test_lines_are_written_in_the_contratos_language_or_else_the_tables(contract, language):
    game = Game(campaign=CAMPAIGN.replace("contract language en", contract), language=language)
    step = game.tap("Ben", "test", target="Hagg", scale="Extreme")
    assert step.line == 'teste "Old Tom".Haggling contra Razoável (Extrema)'


@pytest.mark.parametrize(
    ("before", "verb", "typed", "fact"),
    [
        ("", "evoke", {"target": "Rowing", "source": "Strength", "shift": "+1"}, "level Iara.Rowing Good"),
        ("", "create", {"kind": "element", "text": "Good"}, "pcn Ana 2"),
        (
            "",
            "create",
            {"kind": "predicate", "text": "Shy", "owner": "Bandit", "relevance": "2"},
            "relevance Bandit.Shy 2",
        ),
        (
            "",
            "create",
            {"kind": "modification", "target": "Knife", "rank": "Poor"},
            "level Bandit.Knife Poor",
        ),
        (ATTACK, "take", {}, "marks Iara Poor"),
        (ATTACK, "defend", {"target": "Dodge", "dice": "+++0"}, "attempt Great"),
        ("compel Iara.Rowing with Iara.Dodge", "refuse", {}, "pcn Ana 2"),
        ("compel Iara.Rowing with Iara.Dodge by Ben", "refuse", {}, "pcn Ben 3"),
        ('create Ana event "A ford"\ncontest Ben', "withdraw", {}, "creation withdrawn"),
        ("charge Ben 1", "question", {"entry": "14 ", "claim": "why?"}, "disputes 1"),
    ],
)
def test_each_tap_does_what_its_line_does(before, verb, typed, fact):
    game = Game(before)
    with pytest.raises(JournalError):
        game.journal.record(f"expect {fact}")
    game.tap("Ana", verb, **typed)
    game.journal.record(f"expect {fact}")


@pytest.mark.parametrize(
    "text",
    ['x" class Extreme', "x” class Extreme -- y", "x«»„", "x\ngrant Ana 9", "x -- y", '"x', "dice ++++"],
)
def test_no_text_adds_a_clause(text):
    game = Game()
    made, paid = game.tap("Ana", "create", text=text).events
    assert made.made.scale_class is None
    assert [word for word in made.made.text if word.isalpha()] == [word for word in text if word.isalpha()]
    assert paid.amount == 1
    (tested,) = game.tap("Ana", "test", target="Rowing", dice="----", intent=text).events
    assert (tested.roll.effort.throw.total, tested.roll.intent) == (-4, " ".join(text.split()))


@pytest.mark.parametrize(
    "typed",
    [
        {"target": "Old Tom.Haggling"},
        {"target": "Rowing", "dice": "++++ evoke Strength by Ben"},
        {"target": "Rowing", "source": "Strength", "shift": "+1 by Ben"},
        {"target": "Rowing", "intent": "x" * 501},
        {"target": "Rowing", "intent": "\x1b[2J"},
    ],
)
def test_an_answer_that_was_not_offered_is_refused(typed):
    game = Game()
    with pytest.raises(JournalError):
        game.tap("Ana", "test", **typed)
    assert game.journal.read().entries == 13


@pytest.mark.parametrize(
    "line",
    [
        'test "Old Tom".Haggling vs Good',
        "test Bandit.Knife vs Good",
        "evoke Iara.Rowing with Strength by Ben",
        "test Iara.Rowing vs Good compel Dodge",
        'create Ben event "A trap"',
        "ruling test Iara.Rowing vs Good",
        "transfer Ben 1 to Ana",
        "grant Ana 5",
        "dispute Ben",
        "overrule Ben 2, Cris 1",
        "veto",
        "undo",
    ],
)
def test_the_events_are_checked_whatever_the_line_says(line):
    game = Game(CONTEST)
    before = game.journal.seal()
    with pytest.raises(JournalError, match="not yours"):
        game.journal.record(
            line, check=lambda step: taps.check(game.player("Ana"), load_game("genesys").taps, {}, step)
        )
    assert game.journal.seal() == before


def test_nobody_pays_more_than_they_pledged():
    game = Game(CONTEST)
    ben, pledges = game.player("Ben"), {"14": {game.player("Cris"): 1}}
    with pytest.raises(JournalError, match="not yours"):
        game.journal.record(
            "overrule Ben 1, Cris 2", check=lambda s: taps.check(ben, load_game("genesys").taps, pledges, s)
        )


def test_pledges_become_one_entry_at_the_price_and_lapse_when_they_cannot_be_paid():
    game = Game(CONTEST)
    assert game.tap("Ben", "pledge", amount="2") is None
    game.journal.record("charge Ben 2")
    assert game.tap("Cris", "pledge", amount="1") is None
    assert game.tap("Cris", "pledge", amount="2") is None
    assert game.tap("Ben", "pledge", amount="1").line == "overrule Cris 2, Ben 1 on 14"


def test_the_pledges_hold_when_another_writer_gets_in_before_the_overrule(tmp_path, monkeypatch):
    game = Game()
    with (
        Journal.create(tmp_path / "campaign.db") as game.journal,
        Journal.open(tmp_path / "campaign.db") as other,
    ):
        other.record_all(CAMPAIGN + CONTEST)
        game.tap("Ben", "pledge", amount="2")
        check, lines = taps.check, ["note Meanwhile"]
        monkeypatch.setattr(taps, "check", lambda *step: (check(*step), lines and other.record(lines.pop())))
        step = game.tap("Cris", "pledge", amount="1")
        assert (step.number, step.line) == ("18", "overrule Ben 2, Cris 1 on 14")


def test_a_stand_in_acts_for_the_absent():
    game = Game("absent Ana by Cris\n")
    assert "test" not in [offer.id for offer in game.offers("Ana")]
    game.tap("Cris", "evoke", target="Rowing", source="Strength")
    game.journal.record("expect pcn Cris 2")


def test_a_retry_is_answered_again_and_recorded_once():
    journal = Game().journal
    first = journal.record("roll 1d1000", author="Ana", retry=Retry("key", 13)).step
    journal.record("secret note Meanwhile")
    again = journal.record("roll 1d1000", author="Ana", retry=Retry("key", 13)).step
    assert (again.number, again.events) == (first.number, first.events)
    assert journal.record("note Mine", author="Ben", retry=Retry("key", 99)).step.number == "15"


def contents(table):
    table.refresh()
    return [table.content(seat, "en") for seat in table.tokens]


def new_table(journal, folder):
    return Table(journal, Links(folder / "links.json"), "http://127.0.0.1", shared=True)


def test_a_page_that_followed_shows_what_a_new_one_does_and_no_secret_changes_a_players(tmp_path):
    journal, without = Game().journal, Game().journal
    followed = new_table(journal, tmp_path)
    lines = f"""{CONTEST}secret npc Spy: Knife Good\nveto\nsecret skill Iara: Treason Good\nundo
        {ATTACK}\nrename Iara to Yara\nsecret roll 1d6 dice 3\ntake Yara
        amend 14 create Ana event "A bridge"\nskill Yara: Rowing Good\nundo s3\nscene Later"""
    for line in lines.splitlines():
        if not journal.record(line).step.number.startswith("s"):
            without.record(line)
        mesa, *players = contents(followed)
        assert [mesa, *players] == contents(new_table(journal, tmp_path)), line
        assert players == contents(new_table(without, tmp_path / "other"))[1:], line
    assert "Treason" in str(mesa) and "<svg" in mesa.lists["links"]["tv"]


def test_a_game_with_no_taps_still_has_its_story_and_sheets(tmp_path, monkeypatch):
    none = replace(load_game("genesys"), taps=Taps())
    for module in (taps, table_module):
        monkeypatch.setattr(module, "game_of", lambda state: none)
    game = Game()
    table = new_table(game.journal, tmp_path)
    lists = table.content(game.seat("Ana"), "en").lists
    assert list(lists["bar"]) == ["question"]
    assert "The river" in str(lists["story"]) and "Rowing" in str(lists["sheets"])
    assert table.content(THE_TV, "en").lists["bar"] == {}


def test_a_creation_older_than_the_story_can_be_contested_above_it_and_asks_nothing(tmp_path):
    game = Game('create Ana event "A ford"\n' + "note Time passes\n" * 102)
    lists = new_table(game.journal, tmp_path).content(game.seat("Ben"), "en").lists
    first = next(iter(lists["story"].values()))
    assert "A ford" in first and 'data-offer="contest:14"' in first
    assert lists["waiting"] == {}


def test_of_a_large_cast_only_those_lately_named_are_on_stage(tmp_path):
    game = Game("npc Guard x50: Spear Fair\n" + "note Time passes\n" * 101 + "test Guard7.Spear vs Good\n")
    sheets = new_table(game.journal, tmp_path).content(game.seat("Ben"), "en").lists["sheets"]
    assert [game.state.owners[owner].name for owner in sheets] == ["Old Tom", "Iara", "Guard7"]
    assert "with Guard7.Spear" in game.tap("Ana", "evoke", target="Rowing", source="Spear").line


def test_a_page_that_follows_a_whole_example_ends_as_a_new_one_starts(tmp_path):
    journal = play("")
    followed = new_table(journal, tmp_path)
    for number, line in enumerate(lines_of(EVENINGS.read_text(encoding="utf-8"), "")):
        journal.record(line.text)
        shown = contents(followed)
        if number % 10 == 0:
            assert shown == contents(new_table(journal, tmp_path)), line.text
    assert shown == contents(new_table(journal, tmp_path))
