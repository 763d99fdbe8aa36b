"""The Mesa plays from an empty folder, and types nothing but names and free text."""

import re

import pytest
from playwright.sync_api import expect

from browser import NAME
from genesys_journal import Journal
from serving import Served
from sitting import LAPTOP


@pytest.fixture
def folder(tmp_path):
    with Served(tmp_path, "--address", NAME, campaign=None) as served:
        yield served


def begin(sit_at, folder, game, players):
    mesa = sit_at(folder.links["Mesa"])
    mesa.page.get_by_label("Its name").fill("The Salt Road")
    mesa.page.get_by_label("The players").fill(players)
    mesa.page.get_by_label(game).check()
    return mesa.press("Start the campaign").sees("The Salt Road", "#where")


def open_the_session(mesa):
    mesa.press("Start a session", "#waiting").type("Title", "The ford").send()
    mesa.press("New scene", "#waiting").type("The scene's name", "The river").send()


def holds(folder, facts):
    with Journal.open(folder.path) as journal:
        journal.record_all("\n".join(f"expect {fact}" for fact in facts.split("; ")))


def end_and_copy(mesa):
    mesa.press("End the session").send().sees("Session 1 is over", "#reading")
    return mesa.press("Copy", "#reading .short").copied()


def test_an_evening_of_genesys(sit_at, folder):
    sit_at(folder.links["Mesa"]).is_accessible()
    mesa = begin(sit_at, folder, "GeneSys", "Ana, Ben and Cris")
    for player, name, skill in (("Ana", "Iara", "Rowing"), ("Ben", "Old Tom", "Haggling")):
        mesa.press(f"{player}'s character").type("Name", name).row("Qualia of Exist", "", "Level", "Decent")
        mesa.row("Qualia of Interact", "Strength", "Level", "Good").row("Skills", skill, "Level", "Decent")
        mesa.row("Predicates", "Never turns back", "Relevância", "2").expects(
            "Attributes: lacks Move and Think"
        )
        if player == "Ana":
            mesa.is_accessible()
        mesa.send()
    mesa.go_to("Preparation").press("Secret NPC").type("Name", "Wisp").type("How many", "3")
    mesa.row("Minúcias", "", "Level", "Poor").row("Minúcias 2", "Damage", "Level", "Great").send()
    mesa.press("Secret note").type("What happens", "The ferryman is a spy").send()
    mesa.sees("Wisp × 3", "#told").sees("ferryman", "#told").is_accessible().go_to("Story")
    open_the_session(mesa)
    tv = sit_at(folder.links["TV"], LAPTOP).sees("The river")
    assert "Wisp" not in tv.page.content()

    mesa.count_taps()
    mesa.on_sheet("Iara", "Rowing").pick("Difficulty", "Fair").expects("81% to succeed")
    mesa.expects("test Iara.Rowing vs Fair").is_accessible().send()
    assert mesa.count_taps() == 3
    mesa.on_sheet("Iara", "Never turns back").pick("What it shifts", "Rowing").pick(
        "By how many levels", "−1"
    )
    mesa.expects("Ana 3 → 4 PCN").send()
    assert mesa.count_taps() == 4
    mesa.press("Cris", "#balances").type("Why", "a good joke").send()
    assert mesa.count_taps() == 2
    mesa.press("Note").type("What happens", "Fog rises").send()
    assert mesa.count_taps() == 2
    mesa.on_sheet("Old Tom", "Vitality").send()
    assert mesa.count_taps() == 2
    holds(folder, "pcn Ana 4; pcn Cris 4; level Iara.Rowing Fair; steps Tom 1")

    mesa.press("Create").pick("Player", "Ana").type("What it is", "A rope hangs from the bridge").send()
    mesa.press("Contest", "#story").pick("Player", "Ben").send().press("Insist (Ana −1 PCN)", "#waiting")
    mesa.sees("insists").on_entry("Fog rises").sees("Amend", "#reading").is_accessible().press(
        "Amend", "#reading"
    )
    mesa.type("What happens", "Thick fog rises").send().sees("Thick fog rises")
    mesa.press("Undo").sees("is taken back").on_entry("a good joke").press("Undo", "#reading").send()
    holds(folder, "creation upheld; pcn Ana 2; pcn Cris 3")

    mesa.go_to("Preparation").press("Reveal all").expects("Wisp3").send().go_to("Story")
    tv.sees("Wisp3", "#board")
    mesa.count_taps()
    mesa.on_sheet("Iara", "Strength").instead("Attack").pick("On whom", "Wisp1")
    mesa.pick("Difficulty", "Insignificant").send()
    assert mesa.count_taps() == 5
    tv.sees("Iara attacks Wisp1", "#board").is_accessible()
    mesa.is_accessible().press("Take the hit", "#waiting")
    tv.sees("Out: Wisp1", "#board")
    mesa.on_sheet("Wisp2", "Damage").instead("Attack").pick("On whom", "Iara").pick(
        "Difficulty", "Insignificant"
    )
    mesa.send().press("Defend", "#waiting").pick("With", "Rowing").pick("Dice", "My own dice")
    for die in range(1, 5):
        mesa.tap(mesa.form.get_by_role("group", name=f"Die {die}").get_by_label("minus")).settled()
    mesa.send().press("Take a Consequence", "#waiting").type("The harm, as in “Cracked ribs”", "Burnt hands")
    mesa.pick("It weighs on", "Strength").send()
    holds(folder, "defeated Wisp1; standing Iara; pcn Ana 1")

    mesa.on_entry("Burnt hands").press("Question", "#reading").pick("Player", "Ana").send().go_to("Audit")
    mesa.sees("Ana disputed", "#told").is_accessible().press(re.compile("^Settle$"), "#told").type(
        "The decision", "It stands"
    ).send()
    mesa.sees("Settled by the Mesa", "#told").go_to("Look up").page.get_by_role(
        "searchbox", name="Words"
    ).fill("rope")
    mesa.page.keyboard.press("Enter")
    expect(mesa.page.locator("#told mark").first).to_have_text("rope")
    mesa.go_to("Statistics").sees("Spotlight", "#told").is_accessible().go_to("Story")

    recap = end_and_copy(mesa)
    assert recap.startswith("The Salt Road, Session 1") and "Burnt hands" in recap and "ferryman" not in recap
    mesa.is_accessible()
    with mesa.page.expect_download() as saved:
        mesa.tap(mesa.page.locator("#reading").get_by_role("link", name="Save a backup"))
    with Journal.open(saved.value.path()) as copy, Journal.open(folder.path) as journal:
        mesa.sees(journal.seal(), "#reading")
        assert copy.seal() == journal.seal()
    with mesa.page.expect_download() as saved:
        mesa.tap(mesa.page.locator("#reading").get_by_role("link", name="Save the players' page"))
    exported = saved.value.path().read_text(encoding="utf-8")
    assert "Burnt hands" in exported and "ferryman" not in exported


def test_an_evening_of_3det(sit_at, folder):
    mesa = begin(sit_at, folder, "3DeT", "Ana")
    mesa.press("Ana's character").type("Name", "Iara")
    for row, score in (("Attribute", "3"), ("Attribute 2", "2"), ("Attribute 3", "2")):
        mesa.row(row, "", "Score", score)
    mesa.expects("7 of 10").send().press("New NPC").type("Name", "Rat")
    for row in ("Attribute", "Attribute 2", "Attribute 3"):
        mesa.row(row, "", "Score", "1")
    mesa.send()
    open_the_session(mesa)
    mesa.on_sheet("Iara", "Power").pick("Spend AP", "1").expects("Iara 3 → 2 AP").send()
    mesa.on_sheet("Iara", "Iara").expects("attack Iara vs Rat").send().sees("Iara attacks Rat", "#board")
    mesa.press("Defend", "#waiting").expects("to succeed").send()
    holds(folder, "AP Iara 2")
    mesa.press("Note").type("What happens", "The Rat flees").send()
    assert "The Rat flees" in end_and_copy(mesa)


def test_an_evening_of_ludosystem(sit_at, folder):
    mesa = begin(sit_at, folder, "LudoSystem", "Ana, Ben")
    for player, name in (("Ana", "Iara"), ("Ben", "Bram")):
        mesa.press(f"{player}'s character").type("Name", name)
        for row in ("", " 2", " 3", " 4", " 5", " 6"):
            mesa.row(f"Attribute{row}", "", "Die", "D8")
        mesa.send()
    open_the_session(mesa)
    mesa.on_sheet("Iara", "Vigour").pick("Difficulty", "Very easy").expects("About 50%").send()
    mesa.on_sheet("Iara", "Iara").pick("How", "Unarmed").send()
    mesa.press("Damage", "#waiting").send().press("Take the hit", "#waiting").sees("Bram takes")
    assert "Bram" in end_and_copy(mesa)


def test_an_evening_of_the_chase(sit_at, folder):
    mesa = begin(sit_at, folder, "Savage Worlds", "Ana")
    mesa.press("Ana's character").type("Name", "Iara").row("Trait", "Agility", "Die", "D8").send()
    mesa.press("New NPC").type("Name", "Guard").row("Trait", "Agility", "Die", "D6").send()
    open_the_session(mesa)
    mesa.press("Chase").pick("One side", "Iara").expects("chase Iara.Agility vs Guard.Agility").send()
    mesa.press("Round", "#waiting").sees("to act", "#board").press("Pass", "#waiting").send()
    holds(folder, "round 1")
    assert "Guard" in end_and_copy(mesa)


def test_an_evening_of_cthulhu(sit_at, folder):
    mesa = begin(sit_at, folder, "Call of Cthulhu", "Ana")
    mesa.press("Ana's character").type("Name", "Iara").row("Characteristic", "", "Number", "70").send()
    mesa.press("New NPC").type("Name", "Ghoul").row("Characteristic", "DEX", "Number", "40").send()
    open_the_session(mesa)
    mesa.press("Initiative").pick("Who", "Iara").pick("Who 2", "Ghoul").send().sees("2 Ghoul", "#board")
    holds(folder, "order Iara, Ghoul")
    assert "Ghoul" in end_and_copy(mesa)
