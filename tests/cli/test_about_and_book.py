"""`about`, `threads`, a spend by its words, what an Experience can become, and the book."""

import json
import re
from pathlib import Path

import pytest

from genesys_journal_projections import about

CAMPAIGN = (
    (Path(__file__).parents[1] / "projections" / "habits" / "past_tense.txt").read_text("utf-8")
    + """
secret note The Collector is Nora's father.
thread Where did Nora hide the ledger?
element Lantern of Wick
give Lantern to Nora
predicate Nora: "Born at sea" 2
test Nora.Sailing vs Good evoke "Born at sea" +1 dice 0000
test Nora.Sneaking vs Good evoke Wick.Strength +1 dice 0000
experience Nora: "Broke the ice"
remove Watchman3
"""
)


@pytest.fixture(autouse=True)
def journal(gj, folder):
    (folder / "game.txt").write_text(CAMPAIGN, encoding="utf-8")
    gj("init")
    assert gj("load game.txt").status == 0


def test_about_tells_who_that_was(gj):
    found = gj("about the Collector --json").json
    assert (found["first_seen"]["session"], found["ties"]) == (1, {"fought": ["Nora Finch"]})
    assert "wanted it for his own town" in json.dumps(found["sessions"][1]["notes"])
    assert "father" in json.dumps(found)
    assert "father" not in gj("about Collector --view players").out


def test_about_knows_every_name_and_those_who_are_gone(gj):
    nora = gj("sobre Finch --json").json
    assert nora["ties"] == {"fought": ["Collector"], "helped_by": ["Old Wick"], "owned": ["Lantern"]}
    assert [it["text"] for it in nora["threads"]] == ["Where did Nora hide the ledger?"]
    assert gj("about Lantern --json").json["ties"] == {"owned_by": ["Nora Finch", "Old Wick"]}
    assert gj("about Sam --json").json["ties"]["plays"] == ["Nora Finch"]
    assert "no longer in the story" in gj("about Watchman3").out
    assert "Did you mean" in gj("about Colector").err


def test_of_a_long_story_it_tells_the_latest_sessions(gj, monkeypatch):
    monkeypatch.setattr(about, "MOST_ENTRIES", 3)
    assert gj("about Nora --json").json["earlier_sessions"] == 1
    assert "customs" not in gj("about Nora").out.partition("Session 2")[2]
    assert "slip past" in gj("about Nora --all").out
    assert "slip past" in gj("about Nora --session 1").out


def test_threads_lists_the_open_and_the_resolved(gj):
    found = gj("threads --json").json
    assert [it["question"] for it in found["open"]] == ["Where did Nora hide the ledger?"]
    assert [(it["session"], it["resolved_in"]) for it in found["resolved"]] == [(1, 2)]


def test_a_spend_is_found_by_what_it_bought(gj):
    assert gj("audit sea --json").json["entry"] == gj("audit evoked --json").json["moves"][0]["entry"]
    assert len(gj("audit evoked --json").json["moves"]) == 2
    assert gj("audit unicorn").status == 1


def test_an_experience_says_what_it_can_become(gj):
    [life] = gj("experience --json").json
    assert (life["can_become"]["price"], life["can_become"]["deepened"]) == (1, 2)
    assert {"descriptor": "Sailing", "level": "Great"} in life["can_become"]["consolidated"]


def notes(folder):
    return {it.relative_to(folder).as_posix(): it.read_text("utf-8") for it in folder.rglob("*.md")}


def test_the_books_links_all_resolve_whatever_the_names(gj, folder):
    names = ["CON", "a/b", "a:b", "../up", "[[x]]|#y^", "É" * 80, "Index."]
    for name in names:
        assert gj(f"""do 'npc "{name}"'""").status == 0
    gj("do 'note See [[Nowhere]] and #tag %%hidden%%.'")
    gj("export --format obsidian -o book")
    book = notes(folder / "book")
    links = {link for text in book.values() for link in re.findall(r"(?<!\\)\[\[([^|\]]+)", text)}
    assert {f"{link}.md" for link in links} == book.keys() - {"Index.md"}
    assert len({name.casefold() for name in book}) == len(book) == 1 + 2 + 2 + 7 + len(names)
    for name, text in book.items():
        assert re.fullmatch(r"(\w+/)?(?!CON\.)[^<>:\"/\\|?*.][^<>:\"/\\|?*]*(?<![. ])\.md", name)
        assert len(name.encode()) < 200
        assert text.startswith("---\ntype: ")
        assert "father" not in text


def test_exporting_again_updates_ours_and_spares_the_users(gj, folder):
    book = folder / "book"
    gj("do 'secret npc Traitor'")
    gj("export --format obsidian -o book --view mesa")
    (book / "Characters" / "Old Wick.md").write_text("mine")
    (book / "Characters" / "Ideas.md").write_text("also mine")
    (book / "Characters" / "Gull.md").write_text("mine first")
    gj("do npc Gull")
    gj("do 'say Nora: Home at last.'")
    kept = gj("export --format obsidian -o book --json").json["kept"]
    found = notes(book)
    assert sorted(kept) == ["Characters/Gull.md", "Characters/Old Wick.md"]
    assert [found[f"Characters/{it}.md"] for it in ("Old Wick", "Ideas", "Gull")] == [
        "mine",
        "also mine",
        "mine first",
    ]
    assert "Home at last." in found["Characters/Nora Finch.md"]
    assert not re.search("Traitor|father", json.dumps(found))
    assert gj("export --format obsidian -o book --json").json["written"] == 0


def test_a_printed_sheet_has_no_secrets_unless_asked(gj, folder):
    gj("do 'secret skill Nora: Treason Good'")
    gj("sheet Nora -o nora.html")
    page = (folder / "nora.html").read_text("utf-8")
    assert "Sailing" in page
    assert "Treason" not in page
    assert ".html" in gj("sheet Nora -o nora.pdf").err


def test_about_tells_a_blow_as_a_later_consequence_left_it(gj):
    gj("do 'attack Watchman2.Club=Good on Nora vs Fair damage Good dice 0000 -- knocks Nora out cold'")
    gj("do take Nora")
    assert "out cold" in gj("about Watchman2").out
    assert gj("""do 'consequence Nora: "Sore head" 1 on Dodge'""").status == 0
    assert "out cold" not in gj("about Watchman2").out
