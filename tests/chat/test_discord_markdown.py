import pytest

from genesys_journal.importers.discord.markdown import plain, with_names


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("**a** *b* _c_ __d__ ~~e~~ ||f|| ***g***", "a b c d ~~e~~ f g"),
        ("**bold *and italic***", "bold and italic"),
        ("*two\nlines*", "two\nlines"),
        ("**spaced **out", "spaced out"),
        ("`*a*` ``b`c``", "*a* b`c"),
        ("```md\n# kept\n```", "# kept"),
        ("> one\n>\n>>> two\n## three\n-# four\n> # five", "one\n\ntwo\nthree\nfour\nfive"),
        ("[the **map**](<https://example.org/a_(b)>)", "the map (https://example.org/a_(b))"),
        (
            "<https://example.org> *https://example.org/_a_/b*",
            "https://example.org https://example.org/_a_/b",
        ),
        (r"\*a\* \_b\_ \\", "*a* _b_ \\"),
        ("<:oar:12> <a:wave:34> </roll:56> <#78> <@&90>", ":oar: :wave: /roll #78 @90"),
        ("<t:86400:R>", "1970-01-02 00:00 UTC"),
    ],
)
def test_markup_becomes_plain_text(written, shown):
    assert plain(written) == shown


@pytest.mark.parametrize(
    "text",
    [
        "snake_case_name",
        "2*3*4",
        "2**3**4",
        "(1+2)*3 and (4)*(5)",
        "2 * 3 * 4",
        "*unclosed",
        "a `tick",
        "#general >_<",
        "* one\n* two",
        "what the ****",
        r"C:\maps ¯\_(ツ)_/¯",
        "https://example.org/__a__/*b*/c_",
    ],
)
def test_what_only_looks_like_markup_is_kept(text):
    assert plain(text) == text


def test_a_mention_shows_the_name_where_it_is_known():
    assert with_names("<@1> <@!1> <@2>", {"1": "Ana"}) == "@Ana @Ana @2"
