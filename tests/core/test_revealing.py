"""`reveal` tells what it names, and none of the other secrets that this rests on."""

from answers import standing
from playing import play

TABLE = "player Ana\ncharacter Iara of Ana\nskill Iara: Remo Bom\n"


def revealed(secrets, what):
    """The public lines that it comes to."""
    return standing(play(f"{TABLE}{secrets}\nreveal {what}"), "players")[-1].splitlines()


def test_an_element_is_revealed_without_its_secret_holder():
    assert revealed("secret npc Boto\nsecret element Faca of Boto", "Faca") == ["element Faca"]


def test_a_mirror_is_revealed_as_a_level_while_its_original_is_secret():
    secrets = "secret minutia Iara: Culpa Grande\nsecret mirror Iara.Culpa as Calma"
    assert revealed(secrets, "Iara.Calma") == ["minutia Iara: Calma Small"]


def test_a_track_is_revealed_without_the_secret_that_it_trains():
    secrets = "secret skill Iara: Veneno Ruim\nsecret track Iara.Estudo stages Ler 2 trains Veneno"
    assert revealed(secrets, "Iara.Estudo") == ["track Iara.Estudo stages Ler 2"]


def test_a_descriptor_is_revealed_without_the_secret_use_that_shifts_it():
    secrets = """
        secret npc Boto: Blefe Ruim, Encanto Grande
        secret evoke Boto.Blefe with Encanto
        expect level Boto.Blefe Grande
    """
    assert revealed(secrets, "Boto.Blefe")[-1].endswith("Boto: Blefe Poor")
