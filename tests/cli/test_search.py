"""`search` finds words however they were written, and says where."""

import unicodedata

import pytest

GAME = """
player Ana
character João of Ana
skill João: Direção Good
session 2026-03-14 A fuga
scene A ponte velha
t joão.dir raz +0-+ -- corta pela rotatória
note A velha AÇÃO na Straße, [bold]e a ponte
secret note O dragão dorme
rename João to Zeca
rename Zeca to Tonho
rename Tonho.Direção to Pilotagem
session A volta
t tonho.pil raz 0000
note um engano
undo
note chove
amend 15 note neva
"""


@pytest.fixture
def found(gj, folder):
    (folder / "game.txt").write_text(GAME, encoding="utf-8")
    return lambda words: [hit["entry"] for hit in gj(f"search -j game.txt --json {words}").json]


@pytest.mark.parametrize(
    ("words", "entries"),
    [
        ("ROTATORIA", ["6"]),
        (unicodedata.normalize("NFD", "ação"), ["7"]),
        ("strasse", ["7"]),
        ("velha ponte", ["5", "7"]),
        ("'ponte   velha'", ["5"]),
        ("succeeds", ["6", "12"]),
        ("consegue --lang pt-BR", ["6", "12"]),
        ("+0-+", ["6"]),
        ("'.*'", []),
        ("tonho succeeds", ["6", "12"]),
        ("joao succeeds", ["6", "12"]),
        ("zeca succeeds", ["6", "12"]),
        ("direcao succeeds", ["6", "12"]),
        ("succeeds --session 2", ["12"]),
        ("succeeds --at 7", ["6"]),
        ("tonho --at 7", []),
        ("dragao", ["s1"]),
        ("dragao --view players", []),
        ("engano", ["13", "14"]),
        ("chove", ["15"]),
    ],
)
def test_what_is_found(found, words, entries):
    assert found(words) == entries


def test_a_hit_is_shown_in_its_place_with_the_match_picked_out(found, transcript):
    transcript("""
        $ gj search -j game.txt acao strasse
        Session 1: A fuga · A ponte velha
           7  A velha «AÇÃO» na «Straße», [bold]e a ponte

        1 entry with “acao” and “strasse”.
        $ gj search -j game.txt chove
        Session 2: A volta
          15  neva (corrected by 16)
                was: note «chove»
        ...
        $ gj search -j game.txt zeca --session 2
        Session 2: A volta
          12  «Tonho» tests ...
        $ gj search -j game.txt unicórnio --lang pt-BR
        Nenhuma entrada tem “unicórnio”. Tente menos palavras, ou só um pedaço de uma.
        $ gj search -j game.txt " "
        ...WORDS...
        [2]
    """)
