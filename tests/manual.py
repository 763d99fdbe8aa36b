"""The project's Markdown pages, parsed, and the script that runs their examples."""

import runpy
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
MARKDOWN = MarkdownIt("commonmark").enable("table")
CONSOLE = runpy.run_path(str(ROOT / "scripts" / "console_blocks.py"))
PAGES = {page.relative_to(ROOT).as_posix(): page.read_text(encoding="utf-8") for page in CONSOLE["pages"]()}


def inline(text):
    return [child for token in MARKDOWN.parse(text) for child in token.children or ()]


def code_spans(text):
    return [token.content for token in inline(text) if token.type == "code_inline"]


def blocks(text, *languages):
    return [
        token.content for token in MARKDOWN.parse(text) if token.type == "fence" and token.info in languages
    ]


def found_in_pages(faults_in):
    return [f"{name}: {fault}" for name, text in PAGES.items() for fault in faults_in(text)]
