"""Somebody at a live page in Chromium, who finds things by what they are called."""

import re
from contextlib import suppress

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error, expect

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
expect.set_options(timeout=15_000)
UNTIL = """async ([selector, text, is_there]) => {
    const has_it = (node) => node.textContent.replace(/\\s+/g, " ").includes(text);
    for (const end = Date.now() + 2000; Date.now() < end; await new Promise((go) => setTimeout(go, 5))) {
        if ([...document.querySelectorAll(selector)].some(has_it) === is_there) return;
    }
}"""


class Sitter:
    def __init__(self, page):
        self.page, self.form, self.taps = page, page.locator("#asking"), 0

    def until(self, selector, text="", *, is_there=True):
        """It asserts nothing. It spares the `expect` that follows its pauses of 100 ms and more."""
        with suppress(Error):  # The page may be on its way to another.
            self.page.evaluate(UNTIL, [selector, text if isinstance(text, str) else "", is_there])

    def tap(self, target):
        target.click()
        self.taps += 1
        return self

    def press(self, name, within="body"):
        """A button whose name starts so."""
        return self.tap(self.page.locator(within).get_by_role("button", name=_starting(name)).last)

    def go_to(self, tab):
        self.until("#where:empty", is_there=False)  # The tabs move down when the heading comes.
        return self.tap(self.page.get_by_role("link", name=tab, exact=True).first)

    def on_sheet(self, owner, name):
        sheet = self.page.locator("#cast").get_by_role("article", name=owner, exact=True)
        return self.tap(sheet.get_by_role("button", name=_starting(name)).first)

    def on_entry(self, text):
        return self.tap(self.page.locator("#story .entry", has_text=text).last.get_by_role("link").first)

    def action(self, name):
        self.tap(self.page.locator("#menu"))
        return self.tap(self.form.locator(".menu").get_by_role("button", name=_starting(name)).first)

    def instead(self, verb):
        self.press(verb, "#asking .others")
        expect(self.form.locator("form h2").first).to_have_text(_starting(verb))
        return self

    def open(self, field):
        return self.press(field, "#asking .fields")

    def pick(self, field, option):
        group = self.form.get_by_role("group", name=field, exact=True)
        self.tap(group.get_by_role("button", name=_starting(option)).first)
        return self.settled()

    def type(self, field, text):
        self.form.get_by_label(field, exact=True).fill(text)
        return self

    def row(self, field, name, column, value):
        """Fills in a row of a list. With no name, the row has one already."""
        if name:
            self.type(field, name)
        row = self.form.locator(".field.starts", has=self.page.get_by_label(field, exact=True))
        control = row.locator("xpath=following-sibling::div[1]").get_by_label(_starting(column))
        if control.evaluate("it => it.tagName") == "SELECT":
            control.select_option(label=value)
        else:
            control.fill(value)
        return self.settled()

    def settled(self):
        self.until("[data-edited]", is_there=False)
        expect(self.form).not_to_have_attribute("data-edited", "")
        return self

    def expects(self, text):
        self.until("#asking", text)
        expect(self.form).to_contain_text(text)
        return self

    def send(self):
        self.tap(self.form.locator("button.primary"))
        self.until("#asking[open]", is_there=False)
        expect(self.form).to_be_hidden()
        return self

    def sees(self, text, within="#story"):
        self.until(within, text)
        expect(self.page.locator(within)).to_contain_text(text)
        return self

    def count_taps(self):
        taps, self.taps = self.taps, 0
        return taps

    def copied(self):
        """What a paste gives, since the page is no secure context and cannot read the clipboard."""
        self.page.evaluate("window.pad = document.createElement('textarea')")
        self.page.evaluate(
            "(document.querySelector('dialog[open]') ?? document.body).append(pad); pad.focus()"
        )
        self.page.keyboard.press("Control+V")
        return self.page.evaluate("(pad.remove(), pad.value)")

    def is_accessible(self):
        self.until("[aria-busy]", is_there=False)  # A button is faint until it is answered.
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        # `Axe.run` would also bring over all that passed, which takes a while.
        faults = self.page.evaluate("axe.run({ resultTypes: ['violations'] }).then((it) => it.violations)")
        found = [(it["id"], [node["html"][:120] for node in it["nodes"][:2]]) for it in faults]
        assert found == [], found
        return self


def _starting(name):
    return re.compile(f"^\\W?{re.escape(name)}") if isinstance(name, str) else name


@pytest.fixture
def sit_at(browser):
    """Opens a link. A script's error, a breach of the policy or a Referer fails the test."""
    pages, faults = [], []

    def opened(link, device=LAPTOP, **options):
        pages.append(page := browser.new_page(reduced_motion="reduce", **device, **options))
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
        page.on("request", lambda request: request.headers.get("referer") and faults.append(request.url))
        page.goto(link)
        return Sitter(page)

    yield opened
    for page in pages:
        page.close()
    assert not faults, faults
