"""What the README and the docs show a command printing is what it prints."""

import runpy
from pathlib import Path

import pytest

SCRIPT = runpy.run_path(str(Path(__file__).parents[1] / "scripts" / "console_blocks.py"))
PAGES = [page for page in SCRIPT["pages"]() if "```console" in page.read_text(encoding="utf-8")]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_console_block_is_true(page):
    assert SCRIPT["main"]([page], only_check=True) == 0, "Run: make docs"


def test_the_readme_shows_all_three_jobs():
    blocks = "".join(SCRIPT["BLOCK"].findall(PAGES[0].read_text(encoding="utf-8")))
    assert {"replay", "audit", "recap"} <= {line.split()[1] for line, _ in SCRIPT["COMMAND"].findall(blocks)}


@pytest.mark.parametrize(
    ("shown", "holds"),
    [
        ("a 1|b|c", True),
        ("a ...|...", True),
        ("...|b|...|c", True),
        ("a 1|b", False),
        ("a ...|c", False),
        ("...|c|...|b|...", False),
    ],
)
def test_dots_stand_for_lines_or_for_part_of_one(shown, holds):
    assert SCRIPT["is_true"](shown.split("|"), ["a 1", "b", "c"]) == holds


def test_stale_output_is_noticed_and_rewritten_around_its_gaps(tmp_path):
    page = tmp_path / "page.md"
    text = (
        "```console\n$ gj init\n...\n$ gj do player Ana, Ben, Cy\n...\n      Ben joins the ...\n...\n"
        "$ gj search {word}\n...\n{count} with “{word}”.\n```\n"
    )
    page.write_text(text.format(word="cy", count="7 entries"), encoding="utf-8")
    assert SCRIPT["main"]([page], only_check=True) == 1
    SCRIPT["main"]([page], only_check=False)
    assert page.read_text(encoding="utf-8") == text.format(word="cy", count="1 entry")
