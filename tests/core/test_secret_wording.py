"""A line that plainly means to be secret is secret, or is refused."""

import pytest

from answers import key_of, numbers
from genesys_journal import JournalError, Refused
from playing import play

TABLE = "player Ana\ncharacter Iara of Ana\nskill Iara: Remo Bom\nnote Dawn."


@pytest.mark.parametrize(
    "line",
    [
        "nota secreta: o mordomo mente",
        "Nota SECRETA o mordomo mente",
        'nota "secreta: o mordomo mente"',
        "nota: segredo: o mordomo mente",
        "nota (segredo) o mordomo mente",
        "nota [só para a Mesa] o mordomo mente",
        "nota só mestre: o mordomo mente",
        "nota oculta: o mordomo mente",
        "nota segredo - o mordomo mente",
        "nota o mordomo mente (secreto)",
        "nota o mordomo mente -- segredo",
        "n em segredo: o mordomo mente",
        "gancho secreto o mordomo mente",
        "off (segredo) o mordomo mente",
        "note secret: o mordomo mente",
        "note (GM only) o mordomo mente",
        "note o mordomo mente #secret",
        "thread [hidden] o mordomo mente",
        "fala Iara: (em segredo) o mordomo mente",
        "declarar Iara: (segredo) o mordomo mente",
        "roll d20 dice 4 -- secret: o mordomo mente",
        "personagem Boto -- o mordomo mente (segredo)",
    ],
)
def test_a_labelled_secret_is_recorded_as_one_without_its_label(line):
    journal = play(after=TABLE)
    step = journal.record(line).step
    assert (step.number, step.line) == ("s1", line)
    assert "o mordomo mente" in [value for event in step.events for value in event.data.values()]
    assert numbers(journal, "players") == ["1", "2", "3", "4"]


def test_a_remark_of_the_one_word_hides_a_roll():
    assert play(after=TABLE).record("t Iara.Remo Boa 0000 -- segredo").step.number == "s1"


def test_an_amendment_is_read_alike():
    journal = play(TABLE + "\namend 4 nota secreta: o mordomo mente")
    assert "mordomo" not in repr(list(journal.read("players").steps()))


@pytest.mark.parametrize(
    "line", ["note secret the butler lies", "nota Segredo de família", "thread secret who?"]
)
def test_what_may_be_a_secret_is_refused_until_the_line_says_which(line):
    journal = play(after=TABLE)
    assert key_of(journal, line) == "refusal.sounds_secret"
    assert [journal.record(f"{word} {line}").step.number for word in ("secret", "public")] == ["s1", "5"]


def test_what_cannot_be_secret_is_refused():
    assert key_of(play(after=TABLE), "cena secreta: o porão") == "refusal.secret_changes_public"


@pytest.mark.parametrize("sender", [{"author": "Ana"}, {"view": "players"}])
def test_for_players_it_is_refused(sender):
    with pytest.raises(JournalError, match="sounds like a secret") as caught:
        play(after=TABLE).record("declare Iara: (secret) steals the key", **sender)
    assert isinstance(caught.value, Refused)


@pytest.mark.parametrize(
    "line",
    [
        "note They find a secret door.",
        "nota A secretária chega: é tarde.",
        "nota Secretário à vista",
        "cena Segredo de família",
        "session Secrets",
        "fala Iara: Segredo nenhum dura.",
        "gancho Qual é o segredo?",
        "t Iara.Remo Boa 0000 -- (escondida) passa pela ponte",
        "t Iara.Remo Boa 0000 -- secretly crosses",
    ],
)
def test_a_story_that_only_speaks_of_secrets_is_public(line):
    assert play(after=TABLE).record(line).step.number == "5"
