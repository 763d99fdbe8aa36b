"""A crib sheet's lines work at the prompt, from top to bottom, and it prints on one page."""

import re
from pathlib import Path

import pytest

from genesys_journal import Journal
from manual import CONSOLE, MARKDOWN, PAGES, blocks

SHEETS = ["docs/mesa/crib-sheet.md", "docs/pt-BR/cola.md"]
LABEL_WIDTH = 15
# The sizes in which code hosts show Markdown. A browser's own are smaller.
STYLE = """
@page { size: A4; margin: 10mm }
body { width: 190mm; margin: 0; font: 16px/1.5 sans-serif }
h1 { margin: 0 0 16px; padding-bottom: .3em; font-size: 2em; line-height: 1.25 }
p, pre { margin: 0 0 16px }
pre { padding: 16px; overflow: auto; font: 85%/1.45 monospace }
code { font: 13.6px/1.45 monospace }
"""


@pytest.fixture
def refused(tmp_path, monkeypatch):
    """Each choice in a row is tried from the same point, and the game goes on from the first."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GENESYS_JOURNAL", raising=False)
    Journal.create(journal := Path("campaign.db")).close()

    def lines_refused(block):
        for row in filter(None, block.splitlines()):
            before = journal.read_bytes()
            for line in reversed(row[LABEL_WIDTH:].split(" · ")):
                journal.write_bytes(before)
                printed, succeeded = CONSOLE["answer_to"](f"> {line}")
                if not succeeded:
                    yield "\n".join(printed)

    return lambda block: list(lines_refused(block))


def printed_size(page, text):
    """How many pages, and whether a line is cut off at the right."""
    page.set_content(f"<!doctype html><style>{STYLE}</style>{MARKDOWN.render(text)}")
    is_cut = page.locator("pre").evaluate("block => block.scrollWidth > block.clientWidth")
    return len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))), is_cut


@pytest.mark.parametrize("name", SHEETS)
def test_every_line_is_accepted(name, refused):
    (block,) = blocks(PAGES[name], "text")
    assert refused(block) == []


def test_a_refused_choice_is_noticed(refused):
    (error,) = refused("Who plays      player Ana · player Ben\nPCNs           grant Ana 1 · grant Ben 1")
    assert "grant Ben 1" in error


@pytest.mark.parametrize("name", SHEETS)
def test_it_prints_on_one_a4_page(name, new_page):
    assert printed_size(new_page(), PAGES[name]) == (1, False)


def test_a_sheet_that_is_too_large_is_noticed(new_page):
    assert printed_size(new_page(), f"```\n{'wide ' * 20}\n```\n" + "Long.\n\n" * 30) == (2, True)
