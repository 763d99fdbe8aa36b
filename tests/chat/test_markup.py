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
        pytest.param("x" * 11_000_000 + "<b>y</b>", "x" * 11_000_000 + "y", id="long text"),
        ('um <a title="dois>três', 'um <a title="dois>três'),
        ("<b>adeus</b> </3", "adeus </3"),
        ("um</body></html>dois<p>três", "umdois três"),
        ("a\x01<b hidden>b</b>&#1;\ud800c", "a b\x01 c"),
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


def test_a_tag_with_endless_attributes_is_text():
    html = f"<a {' '.join(f'a{number}=1' for number in range(200_000))}>"
    assert plain_text(html) == html


@pytest.mark.parametrize(
    "html",
    [
        "visto<b hidden><p>oculto</p></b>",
        "visto<span hidden><td>oculto</td></span>",
        "visto<i hidden>oculto</i>&#1;",
        pytest.param("visto" + "<div>" * 5000 + "<i hidden>oculto</i>", id="deep"),
    ],
)
def test_what_is_concealed_stays_so_however_it_is_nested(html):
    shown = parse(html)
    hidden = shown.take_if(lambda part: part.is_concealed)
    assert (shown.line(), hidden.line()) == ("visto", "oculto")
