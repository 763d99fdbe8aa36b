"""What people typed stays text: in a page's data, in its attributes, and on a screen."""

import json
import re
from html import unescape

import pytest

from genesys_journal_projections.common.lines import Line


def page_of(gj, folder, lines):
    (folder / "night.txt").write_text(lines, encoding="utf-8")
    return gj("export --format html -j night.txt").out


def test_no_name_opens_a_comment_in_the_pages_data(gj, folder):
    name = "<!--<script>"  # After this, a browser reads on past the end of the script.
    page = page_of(gj, folder, f'player "{name}"')
    data = re.search(r'id="frames">(.*?)</script>', page, re.DOTALL)[1]
    assert "<!" not in data
    assert json.loads(data)["balances"][0]["player"] == name


def test_a_stages_name_is_its_tooltip_as_typed(gj, folder):
    page = page_of(gj, folder, 'element Raft\ntrack Raft.Build stages "Rope &amp; tar" 2')
    assert {unescape(title) for title in re.findall('title="(Rope.*?)"', page)} == {"Rope &amp; tar"}


@pytest.mark.parametrize("mark", ["\x1b", "\x9b", "\u2028", "\u202a", "\u202e", "\u2066", "\u2069"])
def test_a_line_for_a_screen_has_nothing_that_steers_or_reorders_it(mark):
    (piece,) = Line(f"Ana{mark}Ben").pieces
    assert re.fullmatch("Ana[ \ufffd]Ben", piece.text)
