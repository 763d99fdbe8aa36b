import pytest

from answers import error_of, key_of, numbers, owners, sentences, standing, step_of
from genesys_journal import JournalError, Voice
from playing import play

# Four entries.
TABLE = """
player Ana, Beto
character Iara of Ana
quale Iara existir: Saúde Boa
track Iara.Vitalidade from Saúde
"""
# s1 to s3.
BOTO = """
secret character Boto -- o traidor
secret skill Boto: Blefe Grande, Veneno Bom
secret note O guia mente.
"""


def after(*lines):
    return play("\n".join(lines), after=TABLE)


def seen(journal):
    """All that a projection of the players' view is given, but for the clock."""
    moment = journal.read("players")
    steps = [(s.number, s.line, s.events, s.superseded, s.corrected_by, s.after) for s in moment.steps()]
    return moment.entries, moment.state, steps


def sheet(journal, name, view):
    state = journal.read(view).state
    (owner,) = [owner for owner in state.owners.values() if owner.name == name]
    return {thing.name for things in state.parts(owner) for thing in things}


def hint(journal, line):
    error = error_of(journal, line)
    return Voice("en", error.state).text(error.mesa_hint)


def test_players_see_what_they_would_had_the_secret_entries_never_been_made():
    lines = [
        "session Um",
        *BOTO.split("\n"),
        "grant Ana 2",
        "secret test Iara.Saúde vs Boa dice -2",
        "star",
        "secret thread Quem é o Boto?",
        "secret minutia Iara: Febre Ruim",
        "character Tui",
        "secret say Tui: Eu sei.",
        "undo 8 cascade",
        "secret amend s3 note O guia foge.",
        "amend 6 grant Ana 1",
        "secret undo s5",
        "undo 9",
        "public character Boto",
        "undo",
        "end",
    ]
    assert seen(after(*lines)) == seen(after(*(line for line in lines if not line.startswith("secret"))))


def test_secret_entries_have_a_series_of_their_own():
    journal = after("secret note A", "note B", "segredo nota C")
    assert numbers(journal)[4:] == ["s1", "5", "s2"]
    assert numbers(journal, "players")[4:] == ["5"]
    assert (journal.read().entries, journal.seal()[:2]) == (5, "5-")


@pytest.mark.parametrize(
    "line", ["say Boto: Oi", "say Bto: Oi", "remove Xyz", "remove Iara.Febre", "dispute Ana on s1"]
)
def test_an_error_is_the_same_with_secrets_and_without(line):
    with_secrets = after(BOTO, "secret minutia Iara: Febre Ruim")
    assert str(error_of(with_secrets, line)) == str(error_of(after(), line))


def test_players_cannot_tell_a_secret_entry_from_one_never_made():
    errors = []
    for journal in (after(BOTO), after()):
        with pytest.raises(JournalError) as caught:
            journal.read("players", at="s1")
        errors.append(str(caught.value))
    assert errors[0] == errors[1]


def test_a_secret_line_reads_public_things_and_makes_secret_ones_even_on_a_public_sheet():
    journal = after(
        "secret test Iara.Saúde vs Ruim dice 0", "expect success", "secret minutia Iara: Febre Ruim"
    )
    assert sheet(journal, "Iara", "mesa") - sheet(journal, "Iara", "players") == {"Febre"}


@pytest.mark.parametrize(
    "line",
    [
        "grant Ana 1",
        "transfer Ana 1 to Beto",
        "player Caio",
        "absent Ana",
        "campaign Outra",
        "contract language en",
        "session Dois",
        "scene Outra",
        "end",
        "rename Iara to Yara",
        "give Iara to Beto",
        "remove Iara",
        "remove Iara.Vitalidade",
        "tally Ana 3",
        "dispute Ana",
        "resolve 5",
        "quale Iara existir: Saúde Ruim",
        "quale Iara existir: Vigor Ruim",
        "damage Iara Ruim",
        "evoke Iara.Saúde with Boto.Blefe +1 by Ana",
        "ruling grant Ana 1",
    ],
)
def test_a_secret_line_changes_nothing_public(line):
    assert key_of(after("thread Quem?", BOTO), f"secret {line}") == "refusal.secret_changes_public"


@pytest.mark.parametrize("dice", ["++++", "----"])
def test_a_secret_attack_on_a_public_track_is_refused_whether_or_not_it_would_hit(dice):
    journal = after(BOTO, "secret element Porta: Tranca Boa", "secret track Porta.Dano from Tranca")
    assert "secret" in key_of(journal, f"secret attack Boto.Veneno on Iara vs Boa damage Ruim dice {dice}")
    assert (
        journal.record(f"secret attack Boto.Veneno on Porta vs Boa damage Ruim dice {dice}").step.number
        == "s6"
    )


@pytest.mark.parametrize("line", ["undo s3", "amend s3 note Outra.", "star s3", "secret undo", "secret star"])
def test_a_correction_or_star_of_a_secret_entry_is_itself_secret(line):
    journal = after(BOTO, "note Pública.")
    before = seen(journal)
    step = journal.record(line).step
    assert (step.number, step.events[0].entry) == ("s4", "s3")
    assert seen(journal) == before


def test_the_latest_is_the_latest_public_entry():
    journal = after("note Pública.", BOTO)
    assert journal.record("star").step.events[0].entry == "5"


def test_an_amended_secret_stays_under_the_rules_of_secrets():
    assert key_of(after(BOTO), "amend s3 grant Ana 1") == "refusal.secret_changes_public"


def test_a_cascade_takes_secret_dependents_without_a_trace():
    journal = after("character Tui", "secret say Tui: Fui eu.")
    assert "s1 (secret say Tui: Fui eu.)" in str(error_of(journal, "undo 5"))
    journal.record("undo 5 cascade")
    assert step_of(journal, "s1").is_struck
    assert "s1" not in repr(seen(journal))
    journal.record("undo 6")
    assert not step_of(journal, "s1").is_struck


def test_only_the_mesa_is_told_which_reveal_to_type():
    journal = after(BOTO, "secret thread Onde está o mapa?")
    assert hint(journal, "say bot: Oi").endswith("First type `reveal Boto`.")
    assert hint(journal, "test Boto.Blefe vs Boa").endswith("First type `reveal Boto.Blefe`.")
    assert hint(journal, "resolve mapa").endswith("First type `reveal s4`.")
    assert hint(journal, "say Ninguém: Oi") == ""
    assert "reveal" not in str(error_of(journal, "say Boto: Oi"))


def test_of_twins_a_public_line_means_the_public_one_and_a_secret_line_the_secret_one():
    journal = after(BOTO, "public character Boto")
    public = journal.record("say Boto: Oi").step.events[0].speaker
    assert public.id.startswith("5.")
    assert journal.record("secret say Boto: Psiu").step.events[0].speaker.id.startswith("s1.")
    assert journal.record("secret say bot: Psiu").step.events[0].speaker.id.startswith("s1.")


def test_revealing_an_owner_reveals_its_name_alone():
    journal = after(BOTO, "reveal Boto")
    assert owners(journal, "players") == owners(journal) == ["Iara", "Boto"]
    assert sheet(journal, "Boto", "mesa") - sheet(journal, "Boto", "players") == {"Blefe", "Veneno"}
    assert "traidor" not in repr(seen(journal))


def test_reveal_declares_the_thing_as_it_now_stands():
    journal = after(BOTO, "secret skill Boto: Blefe Ruim", "secret rename Boto to Guia", "reveal Guia.Blefe")
    journal.record_all("test Guia.Blefe vs Boa dice 0\nexpect attempt Ruim")
    assert sheet(journal, "Guia", "mesa") - sheet(journal, "Guia", "players") == {"Veneno"}
    assert "Boto" not in repr(seen(journal))


def test_a_revealed_descriptor_brings_the_tracks_built_on_it():
    journal = after("secret element Porta: Tranca Boa", "secret track Porta.Dano from Tranca")
    journal.record_all("secret damage Porta Ruim\nreveal Porta.Tranca\ndamage Porta Ruim")
    assert {"Tranca", "Dano"} <= sheet(journal, "Porta", "players")
    journal.record("expect marks Porta Ruim, Medíocre")


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("note O guia mente.", "O guia mente."),
        ('note ""Entre aspas""', '"Entre aspas"'),
        ("say Iara: Eu sei.", "Iara: “Eu sei.”"),
        ("thread Quem?", "A thread opens: Quem?"),
    ],
)
def test_a_revealed_entry_is_told_in_public_and_its_number_stays_secret(line, told):
    journal = after(f"secret {line}", "reveal s1")
    assert sentences(step_of(journal, 5, "players")) == [told]
    assert step_of(journal, 5).line == "reveal s1"
    assert "s1" not in repr(seen(journal))
    assert len(journal.read().state.threads) == len(journal.read("players").state.threads)


def test_a_hidden_roll_can_be_revealed():
    journal = after("secret test Iara.Saúde vs Ruim dice +0-+", "reveal s1")
    assert "[+ 0 - +]" in " ".join(sentences(step_of(journal, 5, "players")))
    assert "s1" not in repr(seen(journal))


@pytest.mark.parametrize(
    "line",
    ["roll Boto 2d6", "test Boto.Veneno vs Boa", "say Boto: Fui eu.", "declare Boto: foge"],
)
def test_a_revealed_entry_keeps_a_name_that_was_changed_in_secret(line):
    disguise = "secret rename Boto.Veneno to Tempero\nsecret rename Boto to Guia\nreveal Guia"
    journal = after(BOTO, f"secret {line}", disguise, "reveal s4")
    assert "Guia" in sentences(step_of(journal, 6, "players"))[0]
    assert "Boto" not in repr(seen(journal))
    assert "Veneno" not in repr(seen(journal))


@pytest.mark.parametrize("line", ["thread Onde está?", "note Chove.", "say Iara: Oi", "roll 2d6 dice 3 4"])
def test_an_entry_is_revealed_once_unless_it_was_undone_or_says_something_new(line):
    journal = after(f"secret {line}", "star s1", "reveal s1")
    assert key_of(journal, "reveal s1") == "refusal.already_public"
    journal.record_all("undo 5\nreveal s1\namend s1 note Outra coisa.\nreveal s1")
    assert sentences(step_of(journal, 8, "players")) == ["Outra coisa."]


def test_revealing_what_a_secret_owner_said_asks_for_the_owner_first():
    journal = after(BOTO, "secret say Boto: Fui eu.")
    assert hint(journal, "reveal s4").endswith("`reveal Boto`.")


@pytest.mark.parametrize(
    "correction",
    ["undo s1 cascade", "undo s2", "undo s3", "amend s2 skill Boto: Blefe Ruim", "amend s3 note Outra."],
)
def test_correcting_a_secret_entry_never_touches_a_public_one(correction):
    journal = after(BOTO, "reveal Boto.Blefe", "reveal s3", "test Boto.Blefe vs Boa dice 0")
    before = seen(journal)
    journal.record(correction)
    assert seen(journal) == before
    assert owners(journal) == ["Iara", "Boto"]
    journal.record("expect level Boto.Blefe Grande")


def test_undoing_a_reveal_makes_the_thing_secret_again():
    journal = after(BOTO, "reveal Boto.Blefe", "undo")
    assert (owners(journal, "players"), owners(journal)) == (["Iara"], ["Iara", "Boto"])
    journal.record("undo 6")
    assert owners(journal, "players") == owners(journal) == ["Iara", "Boto"]


def test_amending_a_reveal_keeps_the_secret_numbers_out_of_sight():
    journal = after(BOTO, "secret note Outra.", "reveal s3", "amend 5 reveal s4")
    assert standing(journal, "players")[-1] == "note Outra."
    assert not any(number in repr(seen(journal)) for number in ("s3", "s4"))
    journal.record("undo 6")
    assert standing(journal)[-1] == "reveal s3"
    assert not any(number in repr(seen(journal)) for number in ("s3", "s4"))
