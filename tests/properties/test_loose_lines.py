"""A line of the notation, said loosely, makes the same events or is refused. It is never misread."""

from collections import Counter
from random import Random

import pytest

from genesys_journal import LineError
from playing import play
from properties.random_games import seeds

# They share words, start one another, or are also verbs, keywords and levels.
PLAYERS = ["Ana", "Ana Clara", "Bom", "Marco", "Will", "João Pedro", "Pedro", "Dado", "Mark"]
CHARACTERS = [
    "Zé",
    "Dona Zefa",
    "Zé Grande",
    "Anastácia",
    "Old Tom",
    "Tom Good",
    "Contra",
    "Cria",
    "Rosa de Ferro",
]
SKILLS = ["Ataque", "Esquiva", "Fala", "First Aid", "Aid", "Armas de Fogo", "Roll", "Grande Salto", "Dodge"]
PREDICATES = [
    "Bom de briga",
    "Contra tudo",
    "Good with knives",
    "Filho de Ana",
    "Testa dura",
    "Never tests luck",
]
LEVELS = ["Boa", "Ruim", "Grande", "Good", "Fair", "Poor"]
FACES = {"+": "1", "0": "0", "-": "-1"}

# Each line of the notation, with ways to say it. A name in one is quoted, and in the others is not.
FORMS = {
    "test {c}.{s} vs {l} dice {d}": [
        "{c} testa {s} contra {l}, dados {d}",
        "teste de {s} de {c}, dificuldade {l}, dados {n}",
        "{p} tests {s} against {l}, dice {d}",
        "test {c}'s {s} dice {d} vs {l}",
        "test {c}.{s} vs {l} dice {n}",
    ],
    "test {c}.{s} vs {l} evoke {e} +1 dice {d}": [
        "{c} testa {s} contra {l}, evocando {e} 1, dados {d}",
        "{p} evokes {e} +1 and tests {s} against {l}, dice {d}",
    ],
    "compel {c}.{s} with {e} -1": ["compelir {s} de {c} com {e} 1", "compel {c}'s {s} with {e} -1"],
    "attack {c}.{s} on {o} vs {l} dice {d}": [
        "{c} ataca {o} com {s} contra {l}, dados {d}",
        "{c} attacks {o} with {s}, difficulty {l}, dice {d}",
    ],
    "oppose {c}.{s} vs {o}.{t}": ["{c} opõe {s} contra {t} de {o}", "{c} opposes {s} vs {o}'s {t}"],
    "damage {c} {l}": ["{c} sofre dano {l}", "{c} takes {l} damage"],
    "charge {p} 1": ["{p} gasta 1 PCN", "{p} spends one PCN", "cobrar 1 PCN de {p}"],
    "grant {p} 2": ["{p} ganha 2 PCNs", "give {p} 2 PCN", "{c} gets 2 PCN"],
    "transfer {p} 1 to {q}": ["{p} dá 1 PCN para {q}", "{p} gives {q} 1 PCN"],
    "contest {p}": ["{p} contesta", "{p} contests the event"],
    "say {c}: Quem vem lá?": ["{c}: Quem vem lá?", "{c} diz: Quem vem lá?"],
    "predicate {c}: {f} 2": ["predicado {c}: {f} 2", "{c} has the predicate {f} 2"],
    "experience {c}: {f}": ["xp {c}: {f}", "{c} ganha a experiência {f}"],
    "defeat {c}": ["{c} cai", "{c} is defeated"],
}


def a_table(chance):
    """Its lines, and the words for one of its characters, `c`, and for those around them."""
    players, characters = chance.sample(PLAYERS, 3), chance.sample(CHARACTERS, 3)
    skills, (own, new) = chance.sample(SKILLS, 3), chance.sample(PREDICATES, 2)
    lines = ["contract vitality Health", *(f'player "{it}"' for it in players)]
    for player, character in zip(players, characters, strict=True):
        lines += [
            f'character "{character}" of "{player}"',
            f'skill "{character}": ' + ", ".join(f'"{it}" Decent' for it in skills),
            f'minutia "{character}": Health Legendary, Damage Poor',
            f'predicate "{character}": "{own}" 2',
        ]
    lines.append(f'create "{players[2]}" event "It rains"')
    names = dict(zip("pqcostef", (*players[:2], *characters[:2], *skills[:2], own, new), strict=True))
    return "\n".join(lines), names


def events_of(journal, line):
    return [(event.topic, event.data) for event in journal.record(line).step.events]


@pytest.mark.parametrize("seed", range(4 * len(seeds())))
def test_a_line_said_loosely_is_understood_or_refused(seed):
    chance, tally = Random(seed), Counter()
    table, names = a_table(chance)
    for strict, ways in FORMS.items():
        faces = chance.choices(list(FACES), k=4)
        values = {"l": chance.choice(LEVELS), "d": "".join(faces), "n": " ".join(map(FACES.get, faces))}
        quoted = {key: f'"{name}"' for key, name in names.items()}
        expected = events_of(play(dice=lambda sides: 2, after=table), strict.format(**quoted, **values))
        loose = chance.choice(ways).format(**names, **values)
        try:
            events = events_of(play(dice=lambda sides: 2, after=table), loose)
        except LineError:
            tally["refused"] += 1
            continue
        assert events == expected, f"{loose}\n{table}"
        tally["understood"] += 1
    assert tally["understood"] > tally["refused"]
