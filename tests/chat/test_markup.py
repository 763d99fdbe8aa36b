import pytest

from genesys_journal.importers.common.markup import parse, plain_text


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>um</p><p>d<b>oi</b>s<br>três</p>", "um dois três"),
        ("p&atilde;o &amp; sal<script>alert(1)</script>", "pão & sal"),
        ("2 < 3 <![odd]> ok", "2 < 3 ok"),
        pytest.param("<div>" * 5000 + "fundo", "fundo", id="deep"),
        pytest.param("a&#" + "9" * 5000 + ";b", "a\N{REPLACEMENT CHARACTER}b", id="endless reference"),
        pytest.param("<a " * 50 + "&amp;", "<a " * 50 + "&", id="unfinished tags"),
    ],
)
def test_markup_becomes_what_a_reader_would_see(html, text):
    assert plain_text(html) == text


@pytest.mark.parametrize(
    ("html", "lines"),
    [
        ("<p>um\ndois</p>\n<ul><li>1</li><li>2<br><br>3</li></ul>", "um dois\n1\n2\n\n3"),
        ("<table><tr><td>a</td><td>1</td></tr><tr><td>b</td></tr></table>", "a 1\nb"),
        ("<pre>1\n2</pre>", "1\n2"),
        ("<s>ataca</s> foge", "~~ataca~~ foge"),
    ],
)
def test_lines_break_where_a_reader_would_see_it(html, lines):
    assert parse(html).lines() == lines


def test_find_all_gives_the_outermost_and_descendants_gives_all_in_order():
    tree = parse('<p class="x"><b class="x y"></b></p><i class="x"></i>')
    assert [element.name for element in tree.find_all("x")] == ["p", "i"]
    assert [element.name for element in tree.descendants()] == ["p", "b", "i"]
