"""A fictional table that plays for as long as it is asked to, in the proportions of a real evening.

It types as people do, so a few of its lines are refused. Those make no entry, and it plays on.
"""

from __future__ import annotations

import datetime as dt
from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")
Say = Callable[[str], str | None]
"""Records a line and gives its entry's number, or None if it is refused."""

PLAYERS = ("Bia", "Caio", "Duda", "Téo")
SKILLS = ("Remo", "Briga", "Lábia", "Reza", "Forja", "Rastrear", "Furtividade", "Cura")
LEVELS = ("Medíocre", "Razoável", "Razoável", "Decente", "Decente", "Bom")
SYLLABLES = tuple(consonant + vowel for consonant in "bcdfglmnprstv" for vowel in "aio")
ENDINGS = ("ldo", "na", "nho", "ra", "nte", "rio", "ssa", "ção", "l", "m")
NOUNS = ("rio", "sino", "ponte", "vila", "barco", "capela", "feira", "serra", "mapa", "carta", "poço")
DEEDS = ("procura", "esconde", "atravessa", "vigia", "descobre", "abandona", "promete", "derruba", "negocia")
SESSION_ENTRIES = 100


class Table:
    def __init__(self, say: Say, seed: int) -> None:
        self.date = dt.date(2016, 1, 8)
        self._record, self._random = say, Random(seed)
        self._entries = 0
        self._names: set[str] = set()
        self._heroes: dict[str, str] = {}
        self._known: list[str] = []
        self._threads: list[str] = []
        self._secrets: list[str] = []
        self._notes: list[str] = []
        self._tests: list[tuple[str, str]] = []

    def play_forever(self) -> None:
        self._say("campanha O Rio Sem Fim")
        self._say("contrato vitalidade Saúde")
        self._say(f"jogador {', '.join(PLAYERS)}")
        for player in PLAYERS:
            self._new_hero(player)
        while True:
            self._session()
            self.date += dt.timedelta(weeks=1)

    def _session(self) -> None:
        happenings: dict[Callable[[], object], float] = {
            self._test: 24,
            self._note: 9,
            self._talk: 3,
            self._meeting: 1.5,
            self._fight: 1.7,
            self._scene: 6,
            self._creation: 2.5,
            self._use: 2,
            self._task: 0.6,
            self._thread: 2,
            self._secret: 2.5,
            self._dispute: 0.8,
            self._correction: 1.7,
        }
        closing = self._entries + SESSION_ENTRIES - 12 + self._random.randint(-15, 15)
        self._say(f"sessão {self.date:%d/%m/%Y} {self._words(2).capitalize()}")
        if self._chance(0.25):
            self._say("ausente {} por {}".format(*self._random.sample(PLAYERS, 2)))
        self._say("descanso 1 semana")
        self._scene()
        while self._entries < closing:
            self._random.choices(list(happenings), list(happenings.values()))[0]()
        self._wind_down()

    def _wind_down(self) -> None:
        self._scene()
        if self._chance(0.08):
            player = self._pick(PLAYERS)
            self._say(f"morte {self._heroes[player]} -- {self._words(3)}")
            self._new_hero(player)
        for hero in self._random.sample(list(self._heroes.values()), 2):
            lesson = f'"{self._name()} {self._words(2)}"'
            self._say(f"experiência {hero}: {lesson}")
            if self._chance(0.3):
                self._say(f"aprofundar {hero}.{lesson}")
            if self._chance(0.5):
                self._say(f"consolidar {hero}.{lesson} em {self._pick(SKILLS)}")
        self._say("conceder todos 2")
        self._say("fim")

    def _new_hero(self, player: str) -> None:
        hero = self._heroes[player] = self._name()
        self._say(f"personagem {hero} de {player} -- {self._words(3)}")
        self._say(f"quale {hero} existir: Saúde Boa")
        self._say(f"quale {hero} pensar: Percepção {self._level()}")
        self._say(f"quale {hero} interagir: Força Grande")
        self._say(f"habilidade {hero}: " + ", ".join(f"{s} {self._level()}" for s in (*SKILLS, "Esquiva")))
        self._say(f'predicado {hero}: "Nunca recuei de nada" 2 conceitual, "O rio me deve" 3 jornada')

    def _scene(self) -> None:
        self._say(f"cena {self._words(2).capitalize()}")

    def _test(self) -> None:
        hero, skill = self._hero(), self._pick(SKILLS).lower()
        use = self._pick(("e força +1 ", "e deve +2 ", "c recuei -2 ")) if self._chance(0.2) else ""
        rest = f".{skill} {self._level()[:3].lower()} {use}{self._dice()} -- {self._words(4)}"
        # A short name until the cast has grown enough to make it ambiguous.
        number = self._say(f"t {hero[:5].lower()}{rest}") or self._say(f"t {hero}{rest}")
        if number and not use:
            self._tests.append((number, f"t {hero}.{skill}"))
        if self._chance(0.1):
            self._say(self._pick(("destaque", f"parcial -- {self._words(4)}")))

    def _use(self) -> None:
        hero = self._hero()
        self._say(f"c {hero}.{self._pick(SKILLS)} com recuei -2 -- {self._words(4)}")
        if self._chance(0.3):
            self._say(f"recusar -- {self._words(3)}")

    def _note(self) -> None:
        if number := self._say(f"{self._pick(('n', 'n', 'n', 'off'))} {self._sentence()}"):
            self._notes.append(number)

    def _talk(self) -> None:
        speaker = self._pick(self._known) if self._known and self._chance(0.5) else self._hero()
        self._say(f"fala {speaker}: {self._sentence()}")

    def _meeting(self) -> None:
        self._known.append(name := self._name())
        self._say(f"personagem {name} -- {self._words(3)}")
        against = f"{name}.Firmeza={self._level()} dados {self._dice()}"
        self._say(f"opor {self._hero()}.Lábia dados {self._dice()} contra {against} -- {self._words(4)}")

    def _fight(self) -> None:
        name, count = self._name(), self._pick((1, 1, 2, 3, 5))
        foes = [name] if count == 1 else [f"{name}{n + 1}" for n in range(count)]
        self._scene()
        many = f" x{count}" if count > 1 else ""
        self._say(f"pnj {name}{many}: Saúde Pequena, Garra {self._level()}, Dano Ruim")
        for _ in range(self._random.randint(2, 4)):
            foe, hero = self._pick(foes), self._hero()
            self._say(f"a {foe}.garra em {hero} med {self._dice()}")
            if self._say(f"d {hero}.esq {self._dice()}") and self._chance(0.15):
                self._say(f'consequência {hero}: "{self._name()} doendo" 1 em {self._pick(SKILLS)}')
            self._say(
                f"a {self._hero()}.briga em {foe} raz dano Decente direto {self._dice()} -- {self._words(3)}"
            )
        if self._chance(0.3):
            self._say(f"elemento {(loot := self._name())} de {self._hero()}: Dano Bom -- {self._words(4)}")
            self._say(f"dar {loot} para {self._hero()}")
        if self._chance(0.1):
            self._say(f"remover {foes[0]}")

    def _task(self) -> None:
        self._say(f"elemento {(name := self._name())}")
        self._say(f"trilha {name}.Obra etapas Amarrar 1, Soldar 1, Içar 2")
        for _ in range(3):
            self._say(f"t {self._hero()}.forja raz em {name}.Obra {self._dice()} -- {self._words(3)}")

    def _creation(self) -> None:
        author, rival = self._random.sample(PLAYERS, 2)
        if self._say(f'criar {author} evento "{self._sentence()}"') and self._chance(0.4):
            self._say(f"contestar {rival} -- {self._words(4)}")
            self._say(self._pick(("insistir", "insistir", "desistir", "vetar")))

    def _thread(self) -> None:
        if self._threads and self._chance(0.45):
            name = self._threads.pop(self._random.randrange(len(self._threads)))
            self._say(f"resolver {name} -- {self._sentence()}")
        else:
            self._threads.append(name := self._name())
            self._say(f"gancho Quem é {name}, que {self._words(3)}?")

    def _secret(self) -> None:
        if self._secrets and self._chance(0.3):
            self._say(f"revelar {self._secrets.pop(-self._random.randint(1, min(len(self._secrets), 5)))}")
        elif self._chance(0.15):
            name = self._name()
            self._say(f"segredo personagem {name} -- {self._words(3)}")
            self._say(f"segredo habilidade {name}: Blefe Grande, Veneno Bom")
            self._secrets.append(f"{name}.Blefe")
        elif self._chance(0.5):
            self._say(
                f"segredo teste {self._hero()}.Percepção vs Boa dados {self._dice()} -- {self._words(4)}"
            )
        elif number := self._say(f"segredo nota {self._sentence()}"):
            self._secrets.append(number)

    def _dispute(self) -> None:
        self._say(f"questionar {self._pick(PLAYERS)} -- {self._words(4)}")
        self._say(f"decidir -- {self._words(4)}")

    def _correction(self) -> None:
        """Most are of the last few lines. One in a hundred goes back as much as twenty sessions."""
        if self._notes and self._chance(0.01):
            self._say(f"corrigir {self._pick(self._notes[-250:])} n {self._sentence()}")
        elif self._tests and self._chance(0.4):
            number, test = self._pick(self._tests[-3:])
            self._say(f"corrigir {number} {test} {self._level()} {self._dice()} -- {self._words(4)}")
        else:
            self._say("desfazer")

    def _say(self, line: str) -> str | None:
        number = self._record(line)
        self._entries += number is not None
        return number

    def _name(self) -> str:
        while True:
            name = ("".join(self._random.choices(SYLLABLES, k=3)) + self._pick(ENDINGS)).capitalize()
            if name not in self._names:
                self._names.add(name)
                return name

    def _words(self, count: int) -> str:
        return " ".join(self._pick(DEEDS if n % 2 else NOUNS) for n in range(count))

    def _sentence(self) -> str:
        return self._words(self._random.randint(6, 14)).capitalize() + "."

    def _hero(self) -> str:
        return self._heroes[self._pick(PLAYERS)]

    def _level(self) -> str:
        return self._pick(LEVELS)

    def _dice(self) -> str:
        return "".join(self._random.choices("+0-", k=4))

    def _pick(self, among: Sequence[T]) -> T:
        return self._random.choice(among)

    def _chance(self, probability: float) -> bool:
        return self._random.random() < probability
