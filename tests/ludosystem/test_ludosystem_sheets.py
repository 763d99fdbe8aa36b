"""How a LudoSystem sheet is drawn."""

import re

from genesys_journal.core.messages import Voice
from genesys_journal_cli.html.fragments import Fragments
from genesys_journal_projections.sheets import sheets_of
from playing import play


def warnings(lines):
    state = play("contract game ludosystem\nnpc Ogro: Vigor d4, Vontade d6\n" + lines).read().state
    page = "".join(Fragments(Voice("en")).draw("sheet", sheet) for sheet in sheets_of(state))
    assert "Energia 16/16" in page
    return re.findall(r'<p class="condition" [^>]*>(.*?)</p>', page)


def test_full_gauges_a_bearable_load_and_a_challenge_are_no_warning():
    assert warnings("item Ogro: Clava large, Saco large\nchallenge Bomba complex 2") == []


def test_a_loss_and_too_much_load_are_warnings():
    lines = "hurt Ogro 1\nruling item Ogro: Bigorna heavy, Clava large"
    assert warnings(lines) == ["Saúde 13/14", "Load 5/4"]
