"""The recap's sentences, on campaigns with different typing habits, and the Mesa's own words in it."""

from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from genesys_journal import Journal
from genesys_journal_projections import recap_of
from genesys_journal_projections.recap import previously_of
from genesys_journal_projections.recap.markdown import for_a_chat
from playing import play

HABITS = Path(__file__).with_name("habits")


def campaign(name, more=""):
    return play((HABITS / f"{name}.txt").read_text("utf-8") + more)


def told(journal, **options):
    return " ".join(recap_of(journal.read("players"), journal.language(), **options).texts())


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (
            "hurried",
            [
                "Maria Bonfim tenta convencer a viúva a abrir a porta, mas não consegue.",
                "Seu Tonho segue as pegadas até a grota. Maria benze o poço e ouve o eco.",
                "Tonho tenta em vão levantar a tampa de pedra.",
                "Surgem duas onças. A primeira onça ataca Maria Bonfim, que se joga atrás da pedra.",
                "Tonho sofre um golpe e escorrega na lama.",
                "A primeira onça vai ao chão. A fumaça espanta o bicho.",
                "O Facão passa de Tonho para Maria.",
            ],
        ),
        (
            "past_tense",
            [
                "Nora Finch tries to slip past the clerk and steal the ledger, but fails.",
                "Three watchmen appear. Wick strikes the first watchman, who goes down.",
                "Nora takes a hit: a splinter in the hand. The Collector falls and flees over the rooftops.",
                "Nora Finch succeeds: the ice cracks ahead of the bow.",
            ],
        ),
        ("terse", ["Cheese vault locked. Zip tries to pick the lock, but fails.", "the Robo Cat"]),
    ],
)
def test_it_reads_as_a_story(name, expected):
    story = told(campaign(name))
    assert [sentence for sentence in expected if sentence not in story] == []


def test_an_article_joins_its_preposition_and_a_sheet_has_the_last_word():
    more = "sessão\ndar Facão para Viúva\ndar Facão para Tonho\n"
    assert "da Viúva" in told(campaign("hurried", more))
    assert "de Dona Morte" in told(campaign("hurried", more + "chamado Viúva: Dona Morte"))


def test_an_article_is_remembered_in_a_later_session():
    journal = campaign("past_tense", "session\nsay Collector: Mine!")
    assert "The Collector: “Mine!”" in told(journal, sessions=range(3, 4))


def test_a_whole_campaign_in_short_follows_its_threads():
    story = told(campaign("past_tense"), short=True)
    assert (
        story.index("impounded") < story.index("keeps the ice away") < story.index("own harbour is freezing")
    )
    assert "joins the story" not in story


def test_previously_on_is_about_eighty_words_on_the_last_session():
    journal = Journal.from_notation(Path(__file__).parents[2] / "sample_sessions" / "en-the-last-ferry.txt")
    journal.record("session The next")
    story = previously_of(journal.read("players"), "en")
    assert 60 <= story.words <= 90
    assert "Who said yes, forty years ago?" in story.texts()


@pytest.mark.parametrize("options", [{}, {"short": True}, {"sessions": range(1, 2)}])
def test_the_mesas_words_outlast_later_entries_and_can_be_taken_back(options):
    journal = campaign(
        "past_tense", "reword 11 -- The bell was under lock and key.\nreword 12\nsession\nnote Rain."
    )
    story = told(journal, **options)
    assert "The bell was under lock and key." in story
    assert "impounded" not in story
    assert "Still open" not in story
    journal.record(f"undo {journal.read().entries - 3}")
    assert "impounded" in told(journal, **options)


@pytest.mark.parametrize(
    "text", ["@everyone <@12> @ana", "*bold* _it_ ~~gone~~ `code` ||spoiler||", "# big", "> quoted", "[a](b)"]
)
def test_in_a_chat_typed_text_pings_nobody_and_formats_nothing(text):
    pasted = for_a_chat(recap_of(play(f"session\nnote {text}").read(), "en", short=True))
    tokens = MarkdownIt("commonmark").enable("strikethrough").parse(pasted)
    assert {token.type.partition("_")[0] for token in tokens} == {"paragraph", "inline"}
    assert {child.type for token in tokens for child in token.children or ()} == {"text"}
    assert not any(mark in pasted for mark in ("@e", "@a", "<@", "||", "*", "\\"))


def test_in_a_chat_ordinary_text_and_links_are_left_alone():
    text = "Room #4 < 5 & snake_case, ana@mail.test: https://maps.test/a_b_c?x=1&y=2#z"
    assert text in for_a_chat(recap_of(play(f"session\nnote {text}").read(), "en", short=True))
