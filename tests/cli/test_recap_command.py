import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]


def test_the_recap_is_markdown_by_session_and_scene(gj):
    out = gj("recap -j @10 --lang pt-BR").out
    assert out.startswith("# O Sino de Água Funda\n")
    assert re.search(
        r"^## Sessão 2: A cheia .*\n\n(.*\n\n)+?### O campanário\n\nA cheia chega", out, re.MULTILINE
    )


def test_it_is_the_players_view_unless_asked(gj):
    assert "(Secret)" not in gj("recap -j @10").out
    assert "(Secret)" in gj("recap -j @10 --view mesa").out


@pytest.mark.parametrize(("typed", "sessions"), [("2", [2]), ("1-2", [1, 2]), ("2-9", [2]), ("7", [])])
def test_a_session_or_a_range(gj, typed, sessions):
    chapters = gj(f"--session {typed} recap -j @10 --json").json["chapters"]
    assert [chapter["session"] for chapter in chapters] == sessions


@pytest.mark.parametrize("typed", ["0", "3-2", "two", "1-"])
def test_anything_else_is_wrong_usage(gj, typed):
    answer = gj(f"recap -j @10 --session {typed}")
    assert answer.status == 2
    assert "2-3" in answer.err


def test_finding_nothing_is_no_error(gj):
    assert gj("recap -j @10 --session 7 --short") == (0, "There is nothing to tell yet.\n", "")


def test_in_json_each_sentence_lists_its_entries(gj):
    (chapter,) = gj("recap -j @10 --session 1 --json --lang pt-BR").json["chapters"]
    entries = {s["text"]: s["entries"] for passage in chapter["passages"] for s in passage["sentences"]}
    assert entries["O segundo goblin acerta Jurema."] == ["39", "40"]


@pytest.mark.parametrize("form", ["", "--short"])
@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> &amp; &#65; <b>",
        "![x](y.png) [a](b) **bold** _it_ `code` ~~gone~~ \\* a | b",
        "# heading #",
        "- item",
        "1. item",
        "> quoted",
        "[ref]: target",
    ],
)
def test_what_users_typed_stays_text(gj, folder, text, form):
    (folder / "game.txt").write_text(f"campaign {text}\nsession\nnote {text}\nscene {text}\nnote {text}")
    gj(f"recap -j game.txt {form} -o story.md")
    tokens = MarkdownIt("commonmark").enable("strikethrough").parse((folder / "story.md").read_text("utf-8"))
    inline = [child for token in tokens for child in token.children or ()]
    assert {token.type.partition("_")[0] for token in tokens} <= {"heading", "paragraph", "inline"}
    assert {child.type for child in inline} <= {"text", "em_open", "em_close"}
    assert "".join(child.content for child in inline).count(text) == 4


@pytest.mark.parametrize(
    "sample", sorted((ROOT / "sample_sessions").glob("[ep][nt]-*.txt")), ids=lambda p: p.name
)
def test_a_sample_passes_check_and_has_what_the_demo_shows(gj, sample):
    assert gj(f"check '{sample}'") == (0, "", "")
    audit = gj(f"audit -j '{sample}' --session 1 --json").json
    assert audit["contests"][0]["outcome"] == "upheld"
    assert audit["disputes"]
    assert len(gj(f"recap -j '{sample}' --short").out.split()) <= 200


def test_it_is_saved_to_a_file_and_never_over_one_unasked(gj, folder):
    assert "secrets" not in gj("recap -j @10 --lang en -o story.md").out
    assert (folder / "story.md").read_text(encoding="utf-8") == gj("recap -j @10 --lang en").out
    assert "already exists" in gj("recap -j @10 --lang en -o story.md").err
    assert "secrets" in gj("recap -j @10 --lang en -o story.md --force --view mesa").out


@pytest.mark.parametrize(("typed", "told"), [("the miller", "The miller."), ("iRobot did", "iRobot did.")])
def test_an_answer_starts_a_sentence(gj, typed, told):
    for line in ("init", "do session One", "do thread Who took it?", f"do resolve 2 -- {typed}"):
        gj(line)
    assert f"Who took it? {told}" in gj("recap").out


def test_the_first_nights_short_recap_says_who_was_away(gj):
    gj("init")
    for line in ("player Ana, Ben", "character Iara of Ana", "session One", "absent Ben", "note It rains."):
        gj(f"do {line}")
    assert "Away from the table: Ben" in gj("recap --short").out


@pytest.mark.parametrize(
    ("language", "intent", "told"),
    [
        ("pt", "Benzer o curral", "Iara benze o curral."),
        ("pt", "esconder-se no barco", "Iara esconde-se no barco."),
        ("pt", "Pula o muro", "Iara pula o muro."),
        ("pt", "Gasta tudo", "Iara gasta tudo."),
        ("pt", "ir embora", "Iara vai embora."),
        ("pt", "quer briga", "Iara quer briga."),
        ("pt", "Gaspar à frente, rema", "Gaspar à frente, rema."),
        ("en", "never stops rowing", "Iara never stops rowing."),
    ],
)
def test_an_intent_is_made_to_follow_its_subject(gj, language, intent, told):
    gj("init")
    for line in ("character Gaspar", "session One", f"test Iara.Remo=Good vs Poor dice ++++ -- {intent}"):
        gj(f"do '{line}'")
    assert told in gj(f"recap --lang {language}").out
