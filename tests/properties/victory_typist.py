"""What a 3DeT Victory table types. Its small sheets make for ties and defeats."""

from typing import ClassVar

from properties.typist import Typist

CLAUSES = "[ spend/gastar 1 AP/PA/PA/PM][ <edge>][ <faces>]"


class VictoryTypist(Typist):
    opening: ClassVar = [
        *Typist.opening,
        "character Luna of <player>",
        "attribute Luna: P3 H2 R1",
        "archetype Luna: Human",
        "character Bento of <player>",
        "attribute Bento: P2 H2 R2",
        "advantage Bento: Cura 1",
        "npc <new_owner> x2: P2 H2 R1, Luta",
        "secret npc Sombra: P2 H1 R1",
        "secret npc Eco: P1 H1 R1, Fighting",
        "session <text>",
    ]
    forms: ClassVar = Typist.forms | {
        "grant": (3, "<holders> 1/2/5[ AP/PM]"),
        "charge": (2, "<holders> 1/2[ PA/MP]"),
        "transfer": (2, "<fighter> 1/2[ PM] to/para <fighter>"),
        "npc": (3, "<new_owner>[ x2]: P1/P2 H1 R0/R1[, Luta]"),
        "attribute": (4, "<character>: P0/P2/P9[ H1/H3][, Resistência 1/2]"),
        "archetype": (3, "<character>: <archetype>"),
        "skill": (2, "<character>: Luta/Mysticism/Pesca[ 1]"),
        "advantage": (2, "<character>: Cura/Forte[ 1/9]"),
        "disadvantage": (2, "<character>: Frágil/Fome[ 1/-2]"),
        "points": (1, "<character> 5/15"),
        "element": (1, "<new_owner>[ of/de <character>][: Balas 6]"),
        "counter": (2, "<owner>: Balas 0/3"),
        "count": (2, "<counter> +1/-1"),
        "test": (
            8,
            "<fighter> P/Ability/Resistência[ with/com Luta/Misticismo/Perception/Pesca][ vs 8]" + CLAUSES,
        ),
        "initiative": (5, f"<fighter>{CLAUSES}[, <fighter>][, <fighter>]"),
        "attack": (10, "<actor> vs/contra <fighter>[ with H]" + CLAUSES),
        "defend": (3, "<defender>" + CLAUSES),
        "use": (3, "<advantage>[ spend 2 MP]"),
        "pass": (2, "<actor>"),
        "combat": (2, "end/fim"),
        "damage": (2, "<fighter> 1/3/20"),
        "heal": (2, "<fighter> 1/9"),
        "beyond": (1, "<fighter>"),
        "restore": (2, "<holders>"),
    }
    routines: ClassVar = [
        *(routine for routine in Typist.routines if not routine[0].startswith("grant")),
        ["grant <hero> 1 MP", "amend <latest> grant <hero> 2 AP", "undo[ <latest>]"],
        ["scene <text>", "npc Par x2: H1 R1", "initiative Par1 dice 4, Par2 dice 4", "initiative Par1, Par2"],
        ["secret test <fighter> H vs 6", "reveal <latest>"],
        ["secret attack Sombra vs Eco spend 1 AP", "secret defend Eco", "reveal Sombra", "reveal Eco"],
        ["counter <hero>: Balas 3", "rename <hero>.Balas to Cargas"],
        ["tally <hero> 9 AP, <hero> 1 MP", "remove <hero>", "settle"],
    ]

    def pressing(self):
        return ["defend"] if self.state.blows else []

    def setting(self):
        return self.either(super().setting(), "points/pontos 8/12[ disadvantage 1]")

    def fact(self):
        return self.either(
            "disputes 0/1", "HP/AP/PM/total/cap/points <fighter> 5", "turn/order/defeated <actor>"
        )

    def archetype(self):
        return self.either("Human/Humana", "Elf[ as Sereia]", "Kemono, Forte/Agile, Frágil/Dim")

    def edge(self):
        return self.either("gain/ganho[ 2]", "loss/perda", "beyond/além", "+1/-1")

    def faces(self):
        return self.fill("dice/dados/rolled 1/3/6[ 2/6]")

    def fighter(self):
        return self.name_owner(self.pick_mine(self.state.owners[h.id] for h in self.state.account_holders()))

    def holders(self):
        return self.either("<fighter>", "<fighter>", "all/todos")

    def count(self):
        holder = self.pick(self.state.account_holders())
        currency = self.pick(["PA", "PM"])
        counted = self.state.balance(holder, currency) + self.pick([0, 0, 1, -1])
        return f"{self.typed(self.state.owners[holder.id])} {counted} {currency}"

    def actor(self):
        first = self.state.next_to_act(secret=self.is_secret)
        return (
            self.name_owner(self.state.owners[first.who.id])
            if first and self.sometimes(0.8)
            else self.fighter()
        )

    def defender(self):
        return self.name_owner(
            self.state.owners[self.pick_mine(self.state.blows, lambda b: b.entry).target.id]
        )

    def _in(self, section):
        found = [(owner, stat) for owner, stat in self._parts() if stat.section == section]
        return self.ref(*self.pick_mine(found, lambda pair: pair[1].id))

    def counter(self):
        return self._in("counter")

    def advantage(self):
        return self._in("advantage")
