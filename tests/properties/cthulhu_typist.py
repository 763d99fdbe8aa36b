"""What a Call of Cthulhu table types. Its few numbers make for many ties."""

from typing import ClassVar

from properties.typist import Typist


class CthulhuTypist(Typist):
    opening: ClassVar = [
        *Typist.opening,
        "contract initiative roll/roll/DEX",
        *["character <new_owner> of <player>"] * 2,
        *["characteristic <character>: DEX 12"] * 3,
        "npc <new_owner> x2: DEX 12, Garra, PV 5",
        "secret npc <new_owner>: DES 12, Garra +1",
        "session <text>",
    ]
    forms: ClassVar = Typist.forms | {
        "grant": (1, "<players> 1"),
        "characteristic": (6, "<character>: DEX/DES/Destreza 12/12/13/64[, FOR 9]"),
        "weapon": (4, "<owner>: Faca/Revólver[ +1/-2][, Colt 45]"),
        "npc": (3, "<new_owner>[ x2]: DEX 12/13[, Garra +1][, PV 5]"),
        "element": (2, "<new_owner>[ of/de <character>][: Balas 6]"),
        "counter": (2, "<owner>: Balas/PV 0/3"),
        "count": (3, "<counter> +1/-1/-4"),
        "initiative": (14, "<entrant>[, <entrant>][, <entrant>]<tiebreak>"),
        "reorder": (3, "<combatant> before/antes <combatant>"),
        "disengage": (3, "<combatant>/<combatant>/all"),
    }
    routines: ClassVar = [
        *(routine for routine in Typist.routines if not routine[0].startswith("grant")),
        [
            "scene <text>",
            "contract initiative roll",
            "npc Gêmeo x2: DEX 9",
            "initiative Gêmeo1 dice 4, Gêmeo2 dice 4",
        ],
        [
            "scene <text>",
            "contract initiative DEX",
            "npc Par x2: DEX 9",
            "initiative Par1, Par2",
            "reorder Par2 before Par1",
        ],
        ["counter <hero>: Balas 3", "rename <hero>.Balas to Cargas"],
        ["secret npc Sombra: DEX 12", "secret initiative Sombra", "initiative <hero>", "reveal Sombra"],
    ]

    def setting(self):
        return self.either(super().setting(), "initiative/iniciativa roll/DES", "percentile-dex yes/não")

    def fact(self):
        return self.either(
            super().fact(), "order <combatant>", "initiative <combatant> 15", "count <counter> 3"
        )

    def combatant(self):
        return self.name_owner(self.state.owners[self.pick_mine(self.state.combatants, str)])

    def counter(self):
        counters = [found for found in self._parts() if found[1].section == "counter"]
        return self.ref(*self.pick_mine(counters, lambda found: found[1].id))

    def entrant(self):
        characters = [owner for owner in self.state.owners.values() if self.state.stats(owner.handle)]
        idle = [owner for owner in characters if owner.id not in self.state.combatants]
        owner = self.pick_mine(idle if idle and self.sometimes(0.9) else characters)
        weapons = [stat for stat in self.state.stats(owner.handle) if stat.section == "weapon"]
        weapon = f" with/com {self.typed(self.pick(weapons))}" if weapons and self.sometimes(0.5) else ""
        rest = "[ +1][ dice/dados 3][ rolled 3]" if self.state.rolls_initiative else "[ ready/pronta]"
        return self.typed(owner) + self.fill(weapon + rest)

    def tiebreak(self):
        return self.rarely(" tiebreak/desempate <character> 2/9")
