"""One invented cast for the tests of the GeneSys rules. The first line played after it is entry 16."""

from answers import numbers, sentences, step_of
from playing import play

CAST = """
player Ana, Beto, Caio
contract vitality Saúde
character Iara of Ana
quale Iara existir: Saúde Razoável
quale Iara interagir: Força Decente
quale Iara mover-se: Velocidade Boa, Reflexos Ruins
skill Iara: Corrida Medíocre, Luta Razoável, Esquiva Razoável, Remo Bom
predicate Iara: "Filha do rio" 2
character Téo of Beto
minutia Téo: Saúde Decente
skill Téo: Luta Decente, Escalada Boa
npc Guarda: Saúde Medíocre, Luta Razoável, Força Boa
element Lama: Firmeza Ridícula, Espessura Grande
element Motor: Potência Ruim Extraordinária, Empuxo Bom Extremo, Faísca Boa Trivial
scene O cais
"""


def at_the_quay(lines="", dice=None):
    return play(lines, dice, after=CAST)


def latest(journal):
    return step_of(journal, numbers(journal)[-1])


def topics(journal):
    """The events of the latest entry, in order."""
    return [event.topic.split(".")[1] for event in latest(journal).events]


def told(journal, language="en"):
    return sentences(latest(journal), language)


def never_rolled(sides):
    raise AssertionError("this needs no dice")


def all_plus(sides):
    return sides
