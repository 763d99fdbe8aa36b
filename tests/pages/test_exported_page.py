"""The exported page, opened from a file in Chromium."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from genesys_journal_cli.html.page import page as exported
from playing import play

EVENINGS = (Path(__file__).parents[1] / "examples" / "10-two-evenings.txt").read_text(encoding="utf-8")
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
PANELS = ("replay", "recap", "names", "audit", "chart", "sheets")


@pytest.fixture(scope="module")
def evenings():
    return exported(play(after=EVENINGS).read("players"), "pt-BR")


@pytest.fixture
def visit(new_page, tmp_path):
    """Opens a page's text. Whatever else it asks for fails the test."""
    file, requests = tmp_path / "game.html", []

    def opened(text, fragment="", **options):
        file.write_text(text, encoding="utf-8")
        page = new_page(**options)
        page.on("request", lambda request: requests.append(request.url.partition("#")[0]))
        page.goto(file.as_uri() + fragment)
        return page

    yield opened
    assert set(requests) == {file.as_uri()}


def place(page):
    return page.evaluate("location.hash")


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_text_contents()]


def test_keys_step_by_exchange_entry_scene_and_session(visit, evenings):
    page = visit(evenings, "#x49")
    for key, expected in [
        *[("ArrowRight", "#x50"), ("ArrowRight", "#x51"), ("ArrowRight", "#x54"), ("ArrowUp", "#e53")],
        *[("ArrowUp", "#e52"), ("ArrowDown", "#e53"), ("ArrowLeft", "#x51"), ("C", "#x49"), ("c", "#x62")],
        *[("c", "#x67"), ("S", "#x62"), ("Home", "#x1"), ("ArrowLeft", "#x1")],
    ]:
        page.keyboard.press(key)
        assert place(page) == expected, key
        expect(page.locator(expected)).to_be_in_viewport()


def test_what_a_step_changed_is_picked_out_going_either_way(visit, evenings):
    page = visit(evenings, "#x41")
    for _ in range(2):
        assert texts(page, "#balances .changed") == ["Caio 2 → 1 PCN"]
        assert texts(page, "#involved h3") == ["Goblin3", "Firmino"]
        assert texts(page, "#involved .changed dt") == ["Vitalidade"]
        assert page.locator("#involved .changed .marked").count() == 1
        page.keyboard.press("ArrowRight")
        page.keyboard.press("ArrowLeft")
    page.click("#e42 .number")
    assert texts(page, "#balances .changed") == ["Caio 2 → 3 PCN"]
    assert texts(page, "#involved .changed dt") == ["Esquiva"]


def test_the_balances_at_every_entry_are_the_journals(visit, evenings):
    walk = """() => [...document.querySelectorAll('.entry > .number')].map((link) => {
        link.click();
        const held = [...document.querySelectorAll('#balances b')].map((b) => b.firstChild.data);
        return [link.text, held.map((text) => Number(text.split('→').pop()))];
    })"""
    steps = [s for s in play(after=EVENINGS).read("players").steps() if not (s.is_struck or s.is_correction)]
    assert visit(evenings).evaluate(walk) == [
        [step.number, [step.after.balance(p.handle, "PCN") for p in step.after.players.values()]]
        for step in steps
    ]


def test_search_ignores_accents_and_a_number_jumps(visit, evenings):
    page = visit(evenings)
    page.keyboard.type("/CARVAO sêco\n")
    assert (place(page), texts(page, "#found")) == ("#e51", ["1/3"])
    page.keyboard.type("nnN")
    assert place(page) == "#e52"
    page.keyboard.type("/dragão\n")
    assert (place(page), texts(page, "#found")) == ("#e52", ["Não achei"])
    page.keyboard.type("69\n")
    expect(page.locator("#e69.now")).to_be_in_viewport()


def test_the_audit_links_to_the_replay_and_back_returns(visit, evenings):
    page = visit(evenings, "#audit")
    page.click(".matter a[href='#e51']")
    expect(page.locator("#e51.now")).to_be_in_viewport()
    page.keyboard.press("ArrowRight")
    page.go_back()
    expect(page.locator("#audit .verdict")).to_have_text("As contas fecham.", use_inner_text=True)
    expect(page.locator("#replay")).to_be_hidden()
    broken = "[...document.links].filter((a) => !document.getElementById(a.hash.slice(1))).map((a) => a.href)"
    assert page.evaluate(broken) == []


def test_autoplay_goes_on_until_a_key_is_pressed(visit, evenings):
    page = visit(evenings, "#x49")
    page.clock.install()
    page.click("#play")
    page.clock.run_for(20_000)
    assert int(place(page)[2:]) >= 54
    page.keyboard.press("ArrowLeft")
    stopped = place(page)
    page.clock.run_for(20_000)
    assert (place(page), page.get_attribute("#play", "aria-pressed")) == (stopped, "false")


def test_a_phone_needs_only_thumbs(visit, evenings):
    page = visit(evenings, "#x50", **PHONE)
    page.tap("#forward")
    assert "Téo insiste" in page.text_content("[aria-live]")
    page.select_option("#unit", "session")
    page.tap("#forward")
    assert place(page) == "#x62"
    page.tap("#drawer")
    expect(page.locator("#involved .sheet").first).to_be_in_viewport()
    for control in page.locator("#replay :is(button, select, input), #theme, .tabs a").all():
        assert min(control.bounding_box()[side] for side in ("width", "height")) >= 44
    for panel in PANELS:
        page.tap(f".tabs [href='#{panel}']")
        expect(page.locator(f"#{panel}")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_it_reads_without_a_script(visit, evenings):
    page = visit(evenings, java_script_enabled=False)
    for part in ("#e45", "#e69", ".recap", ".audit", ".plot", ".gallery"):
        assert page.locator(part).first.is_visible()
    assert not page.is_visible("#forward")
    assert page.get_attribute("#e45 .dice", "aria-label") == "+ 0 0 0"
    assert page.get_attribute("#e56 .boxes", "aria-label") == "1 de 4 marcados: Amarrar"
    assert page.get_by_role("img", name="Caio: de 3 para 1 · mínimo 0, máximo 3").is_visible()


def test_the_theme_follows_the_system_until_it_is_switched(visit, evenings):
    page = visit(evenings, color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(23, 22, 27)")
    page.click("#theme")
    expect(page.locator("body")).to_have_css("background-color", "rgb(246, 241, 231)")


def test_what_people_typed_stays_text(visit):
    odd = "</script><!--<u>'{{7*7}}&amp;[+ 0 0 0]"
    lines = [
        *("campaign X", 'player "X", Ben', 'character "X" of "X" -- X', 'skill "X": "X" Good', "session X"),
        *(
            "scene X",
            'say "X": X',
            'track "X".Job stages "X" 2',
            'test "X"."X" vs Poor on Job dice 0000 -- X',
        ),
        *('create "X" event "X"', "contest Ben -- X", "dispute Ben -- X", "thread X", "note X", "undo"),
    ]
    moment = play("\n".join(lines).replace("X", odd)).read()
    page = visit(exported(moment, "en", as_recorded=True), "#e9")
    assert page.title() == odd
    for part in ("#involved", *(f"#{panel}" for panel in PANELS)):
        assert odd in page.text_content(part)
    assert [page.locator(tag).count() for tag in ("u", ".dice", "script")] == [0, 1, 2]


def test_a_mistake_shows_only_as_recorded(visit):
    moment = play("player Ana\ngrant Ana 5\nnote Dawn.\namend 2 grant Ana 1\nnote Oops.\nundo").read()
    assert texts(visit(exported(moment, "en")), "#story .number, #story del") == ["1", "2", "3"]
    page = visit(exported(moment, "en", as_recorded=True))
    amended, undone = texts(page, "#story del")
    assert "5 PCN" in amended
    assert undone == "Oops."


def test_an_empty_journal_makes_a_page(visit):
    assert "Nothing has happened yet." in visit(exported(play("").read(), "en")).inner_text("#replay")


def test_the_sheets_say_which_moment_they_show(visit):
    moment = play("player Ana\ncharacter Iara of Ana\nsession\nend\nsession\nskill Iara: Oar Good").read()
    whole, first = (texts(visit(exported(moment, "en", k), "#sheets"), "#sheets > h3") for k in (None, 1))
    assert whole == ["At the end of the story so far, after entry 6"]
    assert first == ["As session 1 left them, after entry 4"]


def test_a_name_leads_to_its_page_and_any_sheet_stands_beside_any_step(visit, evenings):
    page = visit(evenings, "#x50")
    page.select_option("#pinned", label="Firmino")
    expect(page.locator("#involved .sheet").first).to_have_attribute("aria-label", "Firmino")
    page.click("#e40 a.name")
    expect(page.locator(".named:target")).to_contain_text("Primeira aparição")
    page.click(".tabs [href='#audit']")
    page.click(".case summary")
    expect(page.locator(".case[open]")).to_contain_text("do livro")
    assert "gj " not in page.text_content("main")


def test_the_place_and_the_theme_outlast_a_reload_on_another_tab(visit, evenings):
    page = visit(evenings, "#x50")
    page.click("#theme")
    page.click(".tabs [href='#recap']")
    page.select_option("#chapters", "r2")
    expect(page.locator("#r2")).to_be_in_viewport()
    page.reload()
    page.click(".tabs [href='#replay']")
    expect(page.locator("#x50")).to_contain_class("now")
    expect(page.locator("html")).to_contain_class("dark")


def test_a_link_says_when_its_entry_is_undone_or_not_here(visit):
    text = exported(
        play('session\nnote One.\nnote Two.\nundo\nnote Room 77 is "the red one".').read("players"), "en"
    )
    page = visit(text, "#e3")
    expect(page.locator("#missing")).to_contain_text("Entry 3 was undone")
    page.evaluate("location.hash = 'e99'")
    expect(page.locator("#missing")).to_have_text("Entry 99 is not in this file.")
    for words, marked in (('"red one"', ["red one"]), ("77", ["77"]), ("note room", ["Room"])):
        page.fill("#words", words)
        page.press("#words", "Enter")
        assert (place(page), texts(page, "mark")) == ("#e5", marked)
    page.click("#link")
    expect(page.locator("#missing")).to_have_text("The link is copied.")


def test_it_prints_as_a_chronicle(visit, evenings):
    page = visit(evenings)
    page.emulate_media(media="print")
    assert [it for it in PANELS if page.is_visible(f"#{it}")] == ["recap", "sheets"]
