"""The ladder, the Scales and their names."""

import pytest

from answers import key_of
from genesys.quay import at_the_quay, told

# From the bottom up: every spelling, the cost as a Quale or Minúcia, the cost as a Skill.
LADDER = [
    ("Insignificant Insignificante Insignificantes", -5, 0),
    ("Ridiculous Ridículo Ridícula Ridículos Ridículas", -3, 1),
    ("Small Pequeno Pequena Pequenos Pequenas", -2, 2),
    ("Poor Ruim Ruins", -1, 3),
    ("Mediocre Medíocre Medíocres", 0, 5),
    ("Fair Razoável Razoáveis", 1, 8),
    ("Decent Decente Decentes", 2, 13),
    ("Good Bom Boa Bons Boas", 3, 21),
    ("Great Grande Grandes", 5, 34),
    ("Exceptional Excepcional Excepcionais", 8, 55),
    ("Legendary Lendário Lendária Lendários Lendárias", 13, 89),
]
ENGLISH = [words.split()[0] for words, _, _ in LADDER]
SCALES = ["Trivial", "Ordinary", "Extraordinary", "Extreme", "Absurd", "Inconceivable", "Unqualifiable"]
SETTINGS = {
    "padrão": "Trivial/Ordinária/Extraordinária/Extrema/Absurda/Inconcebível/Inqualificável",
    "Alta Fantasia": "Inferior/Comum/Heroica/Épica/Divina/Arquidivina/Infinita",
    "Fantasia Oriental": "Subumana/Humana/Heroica/Asúrica/Dévica/Arhática/Búdica",
    "Misticismo": "Trivial/Humana/Supra-humana/Antinatural/Milagrosa/Transcendente",
    "Super-heróis": "Infra-humana/Humana/Meta-humana/Titânica/Divina/Cósmica/Extracósmica",
    "Fantasia Urbana": "Subumana/Humana/Inumana/Antinatural/Mítica/Inconcebível",
    "Mitologia": "Subumana/Humana/Heroica/Semidivina/Divina/Sobredivina",
    "Anime": "Chibi/Ningen/Sugoi/Kyodai/Kami/Chōjin/Mugen",
    "Ficção Transumanista": "Infra-humana/Humana/Transumana/Pós-humana/Divina/Transdivina/Pós-divina",
    "Cartoon": "Miúda/Sem graça/Exagerada/Insana/Trapacenta",
    "Contemporâneo": "Trivial/Acessível/Elevada/Extrema/Inalcançável/Inconcebível",
    "Horror Arcano": "Subnormal/Normal/Anormal/Chocante/Incompreensível",
}


@pytest.mark.parametrize("rank", range(11))
def test_each_level_has_its_spellings_its_costs_and_its_mirror(rank):
    words, as_quale, as_skill = LADDER[rank]
    journal = at_the_quay(f"""
        npc Eco: Porte {ENGLISH[rank]}
        skill Eco: Canto {ENGLISH[rank]}
        track Eco.Régua from Porte
        mirror Eco.Porte as Miudeza
        expect stages Eco.Régua {rank + 1}
        expect cost Eco {as_quale} {as_skill}
        expect level Eco.Miudeza {ENGLISH[10 - rank]}
    """)
    for word in words.split():
        journal.record(f"expect level Eco.Porte {word.upper()}")


@pytest.mark.parametrize("setting", SETTINGS)
def test_a_settings_names_are_always_accepted_and_shown_once_it_is_chosen(setting):
    journal, names = at_the_quay(), SETTINGS[setting].split("/")
    for name, plain in zip(names, SCALES, strict=False):
        journal.record_all(f"minutia Lama: Peso Bom {name}\nexpect level Lama.Peso Good {plain}")
    journal.record(f"contrato cenário {setting}")
    journal.record("minutia Lama: Peso Bom Extremo")
    assert told(journal, "pt-BR") == [f"Lama tem Peso Bom ({names[3]})"]


def test_a_scale_that_the_setting_does_not_name_keeps_its_plain_name():
    journal = at_the_quay("contract setting Cartoon\nminutia Lama: Peso Bom Inconcebível")
    assert told(journal) == ["Lama has Peso Good (Inconceivable)"]


def test_a_group_names_its_own_scales():
    journal = at_the_quay("""
        contract setting Bicho, Gente, Santo de Casa
        minutia Lama: Peso Bom Santo de Casa
        expect level Lama.Peso Bom Heroico
    """)
    assert told(journal) == ["Lama has Peso Good (Santo de Casa)"]


@pytest.mark.parametrize("scale", ["Extraordinário", "(Extraordinária)", "(Escala Heroica)", "extraordinary"])
def test_the_ways_to_write_a_scale(scale):
    journal = at_the_quay(f"expect level Motor.Potência Ruim {scale}")
    assert key_of(journal, "expect level Motor.Potência Ruim") == "refusal.unmet"


def test_the_scale_is_compared_first():
    at_the_quay("""
        minutia Lama: Topo Lendário, Fundo Insignificante Extraordinário
        test Lama.Topo vs Lama.Fundo dice ++++
        expect failure
        test Lama.Fundo vs Lama.Topo dice ----
        expect success
    """)


@pytest.mark.parametrize("scale", SCALES)
def test_a_mirror_in_each_scale(scale):
    mirrored = {"Trivial": "Extraordinary", "Ordinary": "Ordinary"}.get(scale, "Trivial")
    at_the_quay(f"""
        minutia Lama: Peso Good {scale}
        mirror Lama.Peso as Leveza
        expect level Lama.Leveza Poor {mirrored}
    """)


def test_a_class_never_changes_a_roll():
    at_the_quay("""
        skill Iara: Magia Razoável class Absurda
        test Iara.Magia vs Decente dice 0000
        expect attempt Razoável
        expect failure
    """)
