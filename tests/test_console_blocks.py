"""What the README and the docs show a command printing is what it prints."""

import pytest

from manual import CONSOLE, PAGES, ROOT, blocks


@pytest.fixture(autouse=True)
def frequent_snapshots():
    """Not here: the pages show the program as it is shipped, and `verify` counts its snapshots."""


@pytest.mark.parametrize("name", [name for name, text in PAGES.items() if "```console" in text])
def test_every_console_block_is_true(name):
    assert CONSOLE["main"]([ROOT / name], only_check=True) == 0, "Run: make docs"


@pytest.mark.parametrize("name", ["README.md", "README.pt-BR.md"])
def test_the_readme_shows_all_three_jobs(name):
    shown = "".join(blocks(PAGES[name], "console"))
    assert all(f"$ gj {job} " in shown for job in ("replay", "audit", "recap"))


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
    assert CONSOLE["is_true"](shown.split("|"), ["a 1", "b", "c"]) == holds


def test_stale_output_is_noticed_and_rewritten_around_its_gaps(tmp_path):
    page = tmp_path / "page.md"
    text = (
        "```console\n$ gj init\n...\n$ gj do player Ana, Ben, Cy\n...\n      Ben joins the ...\n...\n"
        "$ gj search {word}\n...\n{count} with “{word}”.\n```\n"
    )
    page.write_text(text.format(word="cy", count="7 entries"), encoding="utf-8")
    assert CONSOLE["main"]([page], only_check=True) == 1
    CONSOLE["main"]([page], only_check=False)
    assert page.read_text(encoding="utf-8") == text.format(word="cy", count="1 entry")


def test_a_line_at_the_prompt_is_recorded_and_answered():
    page = "```console\n$ gj init\n...\n> note Rain.\n> search rain\n```\n"
    assert "  Rain.\n> search rain\n" in (fresh := CONSOLE["regenerated"](page))
    assert "1 entry with “rain”." in fresh


@pytest.mark.parametrize("typed", ["$ gj sheet Nobody", "> grant Nobody 1"])
def test_dots_do_not_hide_a_failure(typed):
    with pytest.raises(SystemExit, match="Nobody"):
        CONSOLE["regenerated"](f"```console\n$ gj init\n...\n{typed}\n...\n```\n")
