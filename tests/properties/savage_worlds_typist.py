"""Somebody who types a Savage Worlds chase."""

from typing import ClassVar

from genesys_journal.games.savage_worlds.hooks import still_to_act
from genesys_journal.games.savage_worlds.state import TRAITS
from genesys_journal.games.sheetkit.state import COUNTERS
from properties.typist import NothingFits, Typist


class SavageWorldsTypist(Typist):
    opening: ClassVar = [
        "<new_player>",
        "<new_player>",
        "character Dalva of <player>",
        "trait Dalva: Dirigir d8, Agility d6",
        "npc Rei: Dirigir d6, Lutar d8, Balas 6",
        "npc Jo: Wild Card, Agility d10, Ligeiro",
        "chase Dalva.Dirigir speed 100 vs Rei.Dirigir speed 50, Jo.Agility speed 20 on-foot",
        "round",
    ]
    forms: ClassVar = {
        **Typist.forms,
        **{
            verb: (0.1, Typist.forms[verb][1]) for verb in ("grant", "charge", "transfer", "tally", "dispute")
        },
        "remove": (1, "<owner_or_part>"),
        "npc": (2, "<new_owner>[ x2]: <trait_item>[, Manco/Acrobata/Ás/Selvagem][, Balas 3]"),
        "element": (1, "<new_owner>[ of <character>][: Balas 2]"),
        "trait": (3, "<character>: <trait_item>[, <trait_item>]"),
        "edge": (1, "<character>: Ligeiro/Acrobat/Ás/Sortudo"),
        "hindrance": (1, "<character>: Lame/Manca/Teimoso"),
        "kind": (1, "<character>: Extra/wildcard"),
        "counter": (1, "<owner>: Balas 3/6"),
        "count": (1, "<counter> -1/+2"),
        "shake": (1, "<character>"),
        "recover": (1, "<shaken>"),
        "test": (4, "<trait>[ vs 6]<roll>"),
        "chase": (2, "<entrant>[, <entrant>] vs/contra <entrant>"),
        "join": (2, "<joining>"),
        "leave": (1, "<runner>"),
        "finish": (1, "[<runner>]"),
        "round": (5, "<hands>"),
        "draw": (5, "<drawing>"),
        "keep": (2, "<choice>"),
        "shuffle": (1, ""),
        "drop": (2, "<runner>"),
        "act": (2, "<next_trait>[ on <runner>]<roll>"),
        "attack": (3, "<next_trait> on/em <runner>[ ranged/distância]<roll>"),
        "pass": (1, "<next>"),
        "force": (4, "<next>[ +4]<roll> vs/contra <runner><roll>"),
        "flee": (4, "<next><roll>"),
        "oppose": (2, "<runner>[ on <runner>]<roll>"),
        "complication": (2, "<in_trouble><roll>"),
    }
    routines: ClassVar = [
        *Typist.routines,
        ["secret draw", "reveal <latest>", "secret shuffle", "secret test <trait>", "reveal <latest>"],
        ["ruling flee <driver> +9", "oppose <pursuer>", "ruling round"],
        ["ruling round", "ruling flee <ahead> +3", "ruling force <pursuer> +30 vs <fugitive>"],
        [
            "finish",
            "npc Lebre: Dirigir d6",
            "npc Cão: Dirigir d6",
            "chase Lebre.Dirigir vs Cão.Dirigir",
            "round Lebre K♠, Cão Q♠",
            "flee Lebre dice 5",
            "force Cão +30 vs Lebre",
        ],
        ["counter <hero>: Balas 3", "rename <hero>.Balas to Cargas"],
    ]

    def pressing(self):
        if not getattr(self.state, "has_chase", False):
            return ["chase"]
        chase = self.state
        if any(runner.owes_complication for runner in chase.runners.values()):
            return ["complication"]
        if chase.round and not all(runner.card for runner in chase.drivers):
            return ["draw"]
        if any(runner.flight for runner in chase.runners.values()):
            return ["oppose", "force", "round"]
        return ["force", "flee", "attack", "keep"] if still_to_act(chase) else ["round"]

    @property
    def chase(self):
        if not self.state.has_chase:
            raise NothingFits
        return self.state

    def _named(self, runners):
        return self.name_owner(self.state.owners[self.pick(runners).owner.id])

    def _stat(self, section, owners):
        found = [(owner, stat) for owner in owners for stat in self.state.stats(owner.handle, section)]
        owner, stat = self.pick_mine(found, lambda pair: pair[1].id)
        return f"{self.name_owner(owner)}.{self.typed(stat)}"

    def fact(self):
        return self.either(
            "success", "failure", "chase[ no]", "deck 50", "zone <runner> front", "delayed <runner>"
        )

    def trait_item(self):
        return self.fill("Dirigir/Agility/Lutar d4/d6/d8/d12")

    def trait(self):
        return self._stat(TRAITS, self.state.owners.values())

    def counter(self):
        return self._stat(COUNTERS, self.state.owners.values())

    def shaken(self):
        return self.typed(self.state.owners[self.pick(self.state.shaken)])

    def roll(self):
        return self.fill("[ +1/-2]") + self.either("", "", "", " dice 3", " dados 2, 6 1", " dice 13 5")

    def card(self):
        return self.either("K♠", "7d", "10 copas", "curinga", "AS", "2/5/9/J/Q paus/hearts/♦")

    def entrant(self):
        return self.either("<trait>[ hampered]", "<trait> speed/velocidade 50/60/120[ a-pé]")

    def joining(self):
        return self.either("<entrant> vs <runner>", "<entrant>", "<character> with/com <runner>")

    def runner(self):
        return self._named(self.chase.runners.values())

    def driver(self):
        return self._named(self.chase.drivers)

    def ahead(self):
        return self._named(runner for runner in self.chase.drivers if runner.zone == "front")

    def fugitive(self):
        return self._named(runner for runner in self.chase.drivers if runner.flight)

    def pursuer(self):
        side = self.pick(runner for runner in self.chase.drivers if runner.flight).side
        return self._named([runner for runner in self.chase.order if runner.side != side][:1])

    def in_trouble(self):
        return self._named(
            [r for r in self.chase.drivers if r.owes_complication] or self.chase.runners.values()
        )

    def next(self):
        return self._named(still_to_act(self.chase)[:2] or self.chase.runners.values())

    def next_trait(self):
        runners = still_to_act(self.chase)[:2] or self.chase.runners.values()
        return self._stat(TRAITS, [self.state.owners[runner.owner.id] for runner in runners])

    def hands(self):
        return self.either("", "", "", "none", "<driver>[ <card>][, <driver>]")

    def drawing(self):
        waiting = [runner for runner in self.state.drivers if not runner.card]
        return self._named(waiting) if waiting else self.either("", "<card>[ <card>]", "<owner>[ <card>]")

    def choice(self):
        runner = self.pick(runner for runner in self.chase.drivers if runner.choices)
        return f"{self._named([runner])} {self.pick(runner.choices).written()}"
