"""A Mesa and two players in Chromium, under a name that makes the pages no secure context, as on a phone."""

import re

import pytest
from playwright.sync_api import expect

from browser import NAME
from serving import Served
from sitting import LAPTOP, PHONE


@pytest.fixture
def table(tmp_path):
    with Served(tmp_path, "--address", NAME) as served:
        yield served


@pytest.fixture
def sit(table, sit_at):
    def opened(who, query=""):
        return sit_at(table.links[who] + query, LAPTOP if who == "Mesa" else PHONE).sees("The river").page

    return opened


def press(page, name, within="main"):
    page.locator(within).get_by_role("button", name=name).click()


def numbers(page):
    return page.locator("#story .entry > .number").all_text_contents()


def assert_fits_a_thumb(page):
    small = """[...document.querySelectorAll("button, select, input, .tabs a")].filter((control) => {
        const { width, height, right } = control.getBoundingClientRect();
        return width && (Math.min(width, height) < 42 || right > 361);
    }).map((control) => control.outerHTML)"""
    assert page.evaluate(small) == []


def test_a_whole_contest(table, sit):
    table.record("note The water is high.")
    mesa, ana, ben = sit("Mesa"), sit("Ana"), sit("Ben", "?lang=pt-BR")
    assert ana.evaluate("isSecureContext") is False
    press(ana, "Create")
    ana.get_by_label("What it is").fill('A <b>"bridge"</b> appears')
    ana.locator("#asking").get_by_role("button", name="Record").dblclick()
    expect(mesa.locator("#e15")).to_contain_text("A <b>'bridge'</b> appears")
    press(ben, "Contestar")
    expect(ana.get_by_role("button", name="Insist (−1 PCN)")).to_be_visible()
    assert table.tap("Cris", "contest", creation="15")[0] == 200
    press(ana, "Insist (−2 PCN)")
    expect(ben.locator("#balances")).to_contain_text("Ana 0")
    assert table.tap("Cris", "pledge", creation="15", amount="1")[0] == 200
    expect(ben.locator("#waiting")).to_contain_text("Cris 1")
    assert_fits_a_thumb(ben)
    press(ben, "Oferecer")
    ben.get_by_role("button", name="2", exact=True).click()
    press(ben, "Registrar", "#asking")
    for page in (mesa, ana, ben):
        expect(page.locator("#e19")).to_be_visible()
    assert (table.last().line, table.last().author) == ("overrule Cris 1, Ben 2 on 15", "Ben")
    assert table.balances() == [0, 1, 2]

    expect(mesa.get_by_role("button", name="Undo 14: note The water is high.")).to_be_visible()
    table.record("undo 19")
    press(mesa, "Veto")
    expect(ana.locator("#balances")).to_contain_text("Ana 3")
    ana.get_by_role("link", name="Audit").click()
    expect(ana.locator("#told")).to_contain_text("vetoed")
    ana.get_by_role("link", name="Recap").click()
    expect(ana.locator("#told .recap")).to_be_visible()
    ana.get_by_role("link", name="Replay").click()
    expect(ana.locator("#forward")).to_be_visible()

    line = mesa.get_by_role("combobox", name="Command line")
    line.press_sequentially("test Iara.Row")
    line.press("Tab")
    expect(line).not_to_have_value("test Iara.Row")
    assert line.input_value().startswith("test Iara.Rowing")
    line.fill("test Iara.Flying vs Good")
    line.press("Enter")
    expect(mesa.locator("#answer")).to_contain_text("Flying")
    assert line.evaluate("line => line.value.slice(line.selectionStart, line.selectionEnd)") == "Flying"
    line.fill("secret note The bandit is her brother")
    line.press("Enter")
    expect(mesa.locator("#es1")).to_contain_text("her brother")
    assert "brother" not in ben.content()
    mesa.get_by_role("searchbox", name="Find any sheet").fill("band")
    mesa.get_by_role("searchbox", name="Find any sheet").press("Enter")
    expect(mesa.locator("#sought")).to_contain_text("Knife")


def test_a_line_that_lacks_one_thing_is_finished_by_a_key_or_a_tap(sit):
    mesa = sit("Mesa")
    line, story = mesa.get_by_role("combobox", name="Command line"), mesa.locator("#story")
    for pick, level in (
        (lambda: line.press("4"), "Poor"),
        (lambda: press(mesa, "Great", "#choices"), "Great"),
    ):
        line.fill("Iara tests Rowing")
        line.press("Enter")
        expect(mesa.locator("#choices")).to_contain_text(level)
        expect(story).not_to_contain_text(f"against {level}")
        pick()
        expect(story).to_contain_text(f"against {level}")
        expect(mesa.locator("#choices")).to_be_hidden()


def test_a_phone_catches_up_and_a_lost_reply_records_once(table, sit):
    ana = sit("Ana")
    ana.context.set_offline(True)
    expect(ana.locator("#connection")).to_contain_text("Reconnecting")
    press(ana, "Create")
    expect(ana.locator("#answer")).to_contain_text("Reconnecting")
    table.journal.record_all(
        "note One\nsecret note Hidden\nnote Two\nundo 14\nattack Bandit.Knife on Iara vs Fair dice 0"
    )
    ana.context.set_offline(False)
    expect(ana.locator("#answer")).to_be_empty()
    press(ana, "Defend")
    assert numbers(ana) == [str(number) for number in range(1, 18)]
    press(ana, "Dodge", "#asking")
    press(ana, "My own dice", "#asking")
    for die in (1, 3):
        ana.get_by_role("group", name=f"Die {die}").get_by_label("plus").click()
    assert_fits_a_thumb(ana)
    table.record("note Meanwhile")
    expect(ana.locator("#e18")).to_be_attached()

    def lose_the_reply(route):
        assert table.ask("Ana", "tap", route.request.post_data_json)[0] == 200
        route.abort()

    ana.route("**/tap?*", lose_the_reply, times=1)
    ana.route("**/tap?*", lambda route: route.fulfill(status=500, body="Internal Server Error"), times=1)
    press(ana, "Record", "#asking")
    expect(ana.locator("#answer")).to_have_text("Recorded.")
    assert (table.last().number, table.last().line) == ("19", "defend Iara.Dodge on 17 dice +0+0")
    table.ask("Mesa", "revoke", {"seat": next(iter(table.last().after.players))})
    expect(ana.locator("h1")).to_have_text("This link opens no table")


def lose_every_reply(page, table, who, path):
    """The first request gets through. Time runs fast, so that the page soon gives up."""

    def lost(route):
        assert table.ask(who, path, route.request.post_data_json)[0] == 200
        route.abort()

    page.evaluate("() => { const go = setTimeout; setTimeout = (f, ms) => go(f, ms < 4000 ? ms / 20 : ms) }")
    page.route(f"**/{path}?*", lost)


@pytest.mark.parametrize("then", ["edits", "cancels", "reloads"])
def test_a_player_whose_answer_was_lost_is_told_that_the_first_try_went_in(table, sit, then):
    ana = sit("Ana")
    lose_every_reply(ana, table, "Ana", "tap")
    press(ana, "Create")
    ana.get_by_label("What it is").fill("A ford")
    press(ana, "Record", "#asking")
    expect(ana.locator("dialog [role=alert]")).to_contain_text("did not answer")
    ana.unroute_all()
    expect(ana.locator("[aria-busy]")).to_have_count(0)
    if then != "edits":
        press(ana, "Cancel", "#asking") if then == "cancels" else ana.reload()
    if then == "cancels":
        press(ana, "Create")
    ana.get_by_label("What it is").fill("A bridge")
    press(ana, "Record", "#asking")
    expect(ana.locator("#answer")).to_contain_text(re.compile("already gone in.*14.*A ford.*not recorded"))
    assert (table.last().number, table.balances()) == ("14", [2, 3, 3])

    expect(ana.locator("[aria-busy]")).to_have_count(0)
    press(ana, "Create")
    ana.get_by_label("What it is").fill("A bridge")
    press(ana, "Record", "#asking")
    expect(ana.locator("#answer")).to_have_text("Recorded.")
    assert table.balances() == [1, 3, 3]


def test_a_line_edited_after_a_lost_answer_comes_back_unrecorded(table, sit):
    mesa = sit("Mesa")
    lose_every_reply(mesa, table, "Mesa", "line")
    line = mesa.get_by_role("combobox", name="Command line")
    line.press_sequentially("grant Ana 1\n")
    expect(mesa.locator("#answer")).to_contain_text("did not answer")
    mesa.unroute_all()
    line.fill("grant Ana 2")
    line.press("Enter")
    expect(mesa.locator("#answer")).to_contain_text("already gone in")
    expect(line).to_have_value("grant Ana 2")
    assert table.balances() == [4, 3, 3]


def test_the_mesa_types_faster_than_the_table_answers_and_pastes_two_lines(table, sit):
    mesa, held = sit("Mesa"), []
    line = mesa.get_by_role("combobox", name="Command line")
    mesa.route(re.compile("/(line|complete)"), lambda route: held.append(route))
    line.press_sequentially("note One\nnote Two\n")
    mesa.unroute_all()
    expect(mesa.locator("#e15")).to_contain_text("Two")
    mesa.route("**/complete?*", lambda route: held.append(route))
    line.press_sequentially("t Iara.Row")
    line.press("Tab")
    line.press_sequentially("Good")
    mesa.unroute_all()
    expect(line).to_have_value("t Iara.Rowing Good")

    line.fill("")
    mesa.evaluate("""() => addEventListener("copy", (event) => {
        event.clipboardData.setData("text/plain", "note Dawn\\nsecret note Ambush");
        event.preventDefault();
    })""")
    line.press("Control+C")
    line.press("Control+V")
    expect(mesa.locator("#answer")).to_contain_text("one line at a time")
    assert line.input_value() == ""


def test_the_focus_the_title_and_the_answers_follow_the_game(table, sit):
    table.journal.record_all('create Ana event "A ford"\ncontest Ben')
    ana, mesa = sit("Ana"), sit("Mesa")
    expect(ana).to_have_title("Ana · The Salt Road")
    ana.get_by_role("button", name="Withdraw").press("Enter")
    expect(ana.locator("#live")).to_be_focused()
    table.record("rename Ana to Anita")
    expect(ana).to_have_title("Anita · The Salt Road")

    mesa.set_viewport_size(PHONE["viewport"])
    assert_fits_a_thumb(mesa)
    table.record("secret npc Spy: Knife Good")
    mesa.get_by_role("combobox", name="Command line").fill("test Spy.Knife vs Good")
    press(mesa, "Record", "#command")
    expect(mesa.locator("#answer")).to_contain_text("Spy")
    mesa.get_by_role("link", name="Phones").click()
    expect(mesa.locator("body")).not_to_contain_text("Spy", use_inner_text=True)
    mesa.on("dialog", lambda question: question.accept())
    mesa.get_by_role("group", name="Ben").get_by_role("button", name="Replace").click()
    expect(mesa.get_by_role("status").filter(has_text="old link")).to_be_visible()


def test_a_waiting_button_stays_put_when_an_answer_comes_and_goes(table, sit):
    table.journal.record_all('create Ana event "A ford"\ncontest Ben')
    mesa = sit("Mesa")
    button, answer = mesa.locator("#waiting").get_by_role("button", name="Withdraw"), mesa.locator("#answer")
    place = button.bounding_box()
    mesa.get_by_role("combobox", name="Command line").fill("note It rains.")
    press(mesa, "Record", "#command")
    expect(answer).not_to_be_empty()
    assert button.bounding_box() == place
    answer.click()
    expect(answer).to_be_empty()
    assert button.bounding_box() == place


def test_a_mouse_reaches_every_tab_of_a_form_without_scrolling_sideways(table, sit_at):
    mesa = sit_at(table.links["Mesa"] + "?lang=pt-BR").on_sheet("Iara", "Iara")
    expect(mesa.form.locator(".others").get_by_role("button", name="Remover")).to_be_in_viewport(ratio=1)


def test_an_undone_secret_leaves_a_phone_and_stays_with_the_mesa(table, sit):
    mesa, ana = sit("Mesa"), sit("Ana")
    number = table.record("npc MURDERER: Poison Good")
    table.record("note Rain")
    expect(ana.locator("#story")).to_contain_text("MURDERER")
    table.record(f"undo {number}")
    expect(ana.locator("#story")).to_contain_text(f"Entry {number} is undone")
    expect(ana.locator("body")).not_to_contain_text("MURDERER")
    assert "MURDERER" not in ana.content()
    expect(mesa.locator("#story")).to_contain_text("is undone: npc MURDERER")


def test_the_mesa_asks_the_past_and_puts_a_forgotten_line_in_it(table, sit_at):
    for line in (
        "test Iara.Rowing vs Good evoke Strength +1 dice 0000",
        "dispute Ana on 14",
        "note Fog rises",
    ):
        table.record(line)
    mesa = sit_at(table.links["Mesa"]).on_entry("Iara evokes").sees("would have failed", "#reading")
    mesa.tap(mesa.page.get_by_role("link", name="What if not?")).sees("as it is", "#reading").is_accessible()
    mesa.press("Close", "#reading").on_entry("The river").press("Insert here", "#reading").press(
        "Grant", "#asking"
    )
    mesa.pick("To whom", "Ben").expects("Ben would have 4 PCN and not 3").is_accessible().send()
    mesa.sees("This happened just after entry 13").go_to("Audit").press(
        "Settle with a forgotten line", "#told"
    )
    mesa.pick("Just after", re.compile("^13")).press("Grant", "#asking").pick("To whom", "Ana")
    mesa.type("The Mesa's decision", "I forgot").send().sees("The remedy is entry 18", "#told")
    assert table.balances() == [3, 4, 3]


def test_the_mesa_rewords_the_recap_looks_up_a_name_and_hears_what_went_before(table, sit_at):
    for line in ("note Fog rises", "test Iara.Rowing vs Legendary dice 0000 -- clears the rapids", "end"):
        table.record(line)
    mesa = sit_at(table.links["Mesa"]).sees("Fog rises")
    mesa.tap(mesa.page.locator("#story a.name").last).sees(
        "tries to clear the rapids", "#reading"
    ).is_accessible()
    mesa.press("Close", "#reading").go_to("Recap").press("Fog rises.", "#told")
    mesa.type(re.compile("^What the recap says"), "A thick fog rises.").send().sees(
        "A thick fog", "#told .short"
    )
    mesa.go_to("Story").press("Start", "#waiting").send().sees("Previously, in The Salt Road", "#reading")
