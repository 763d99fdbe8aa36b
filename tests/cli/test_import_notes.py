"""Notes in Markdown come in secret, a paragraph at a time, under what heads them. The notes are fiction."""

from pathlib import Path

import pytest

from genesys_journal.core import limits
from genesys_journal.importers.notes import read_notes

NOTES = """# Maré de Sizígia

Recife, 1954.

## Lugares
- **Cais de Santa Rita**: armazéns de açúcar,
  escuro à noite.

## PNJs
### Coronel Amaro
Dono da usina. SEGREDO: afogou o irmão.

## Ganchos
- [ ] Por que a maré não desce?
"""


def write(name, text, encoding="utf-8"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text.encode(encoding))
    return Path(name)


@pytest.fixture
def imported(gj):
    gj("init")
    gj("""do 'npc "Coronel Amaro"'""")
    gj("do session")
    assert gj(f"import {write('notas.md', NOTES)}").status == 0


@pytest.mark.parametrize(
    ("markdown", "paragraphs"),
    [
        ("Tall.\n\n## Looks\nA [[Scar|scar]] ![[x.png]]", ["Zefa: Tall.", "Zefa: Looks: A scar"]),
        ("---\ntags:\n  - npc\n---\n# Dona Zefa\n*Very* [old](http://x).", ["Dona Zefa: Very old."]),
        (
            "- **Age:** 80\n- Sister\n  - lives far",
            ["Zefa: Age: 80", "Zefa: Sister", "Zefa: Sister: lives far"],
        ),
        (
            "## NPCs\n| Name | Wants |\n|-|-|\n| Rui | gold |\n| Eva | |",
            ["Rui: Wants: gold", "Zefa: NPCs: Eva"],
        ),
        (
            "Kind. %%a witch%%\n\n> Hm. <!-- lies -->",
            ["Zefa: Kind.", "Zefa: a witch", "Zefa: Hm.", "Zefa: lies"],
        ),
        ("**Secret:** a witch\n\n```\nA  B\n```\n\n---", ["Zefa: Secret: a witch", "Zefa: A B"]),
        (
            "Kind.\n**Segredo do mestre:** a witch\n\nTall (GM: on stilts)",
            ["Zefa: Kind.", "Zefa: a witch", "Zefa: Tall", "Zefa: on stilts"],
        ),
        ("> [!warning]- Mind\n> the ==step==\n\n```dataview\nLIST\n```", ["Zefa: Mind the step"]),
        ("- [ ] **Who**: why?\n- [x] Done", ["Zefa: Who: why?", "Zefa: Done"]),
    ],
)
def test_each_paragraph_is_about_what_heads_it(folder, markdown, paragraphs):
    assert [it.whole for it in read_notes(write("Zefa.md", markdown))] == paragraphs


def test_encoding_and_line_ends_make_no_difference(folder):
    plain = read_notes(write("a.md", NOTES))
    assert read_notes(write("a.md", NOTES.replace(" ", "\xa0"))) == plain
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        assert read_notes(write("a.md", NOTES.replace("\n", "\r\n"), encoding)) == plain


def test_an_obsidian_folder_is_read_without_its_settings_and_its_bin(folder):
    write("vault/NPCs/Zefa.md", "Old.")
    write("vault/.trash/Rui.md", "Gone.")
    write("vault/map.png", "x")
    write("vault/Templates/NPC.md", "{{title}}")
    assert [it.whole for it in read_notes(Path("vault"))] == ["Zefa: Old."]


def test_notes_show_in_about_and_are_secret_until_each_is_revealed(gj, imported):
    assert "afogou o irmão" in gj("about Amaro").out
    assert "escuro à noite" in gj("about cais").out
    assert "Por que a maré" in gj("threads").out
    assert gj("history --view players").out.splitlines()[-1] == "   2  session"
    assert gj("about cais --view players").status == 1
    assert "usina" not in gj("recap --view mesa").out
    gj("do reveal s3, s4")
    seen = gj("about Amaro --view players").out
    assert "Dono da usina" in seen
    assert "afogou" not in seen
    assert gj("about Amaro").out.count("Dono da usina") == 1
    assert "escuro à noite" in gj("about cais --view players").out


def test_notes_change_no_sheet_and_close_no_session(gj, imported):
    assert gj("sheet --csv").out.splitlines()[1:] == ["Coronel Amaro,,,yes"]
    assert "Session 1" in gj("status").out


def test_a_second_import_adds_only_what_is_new(gj, imported):
    gj("do undo s2")
    assert "Nothing in it is new" in gj("import notas.md").out
    write("notas.md", NOTES.replace("[ ]", "[x]").replace("Dono da", "Herdeiro da"))
    again = " ".join(gj("import notas.md").out.split())
    assert "Recorded 2 entries" in again
    assert "Resolved: Por que a maré não desce?" in again
    assert "unless you undo them: s4." in again
    assert "Nothing in it is new" in gj("import notas.md").out
    assert gj("import --undo notas.md").status == 0
    assert "usina" not in gj("about Amaro").out
    assert "maré" not in gj("threads").out


@pytest.mark.parametrize(
    ("text", "words", "cause"),
    [
        ("# Only a title", ["a/n.md"], "no paragraph"),
        ("x", ["a/n.md", "--public"], "always come in secret"),
        ("x" * (limits.NOTE_BYTES + 1), ["a"], "2 MB"),
        ("x", ["empty"], "no Markdown notes"),
        ("x", ["a/n.md", "--undo"], "no import of n.md to take back"),
    ],
    ids=range(5),
)
def test_a_refusal_names_its_cause(gj, text, words, cause):
    gj("init")
    write("a/n.md", text)
    Path("empty").mkdir()
    assert cause in " ".join(gj(" ".join(["import", *words])).err.split())
