"""What a LudoSystem table types."""

from typing import ClassVar

from genesys_journal.core.names import is_secret
from genesys_journal.games.ludosystem.sheet import DISPUTES, TESTS
from genesys_journal.notation.tokens import quote
from properties.typist import Typist

SHEET = "Vigor <die>, Movimento <die>, Intelecto <die>, Percepção <die>, Will <die>, Carisma <die>"
SKILLS = "Luta <die>, <new_skill> <die>, <new_skill> <die>"
GEAR = "Espada <die> leve, Cota <die> small"
AIDS = "[ <aid>][ <faces>]"


class LudoTypist(Typist):
    opening: ClassVar = [
        "contract starting-points 2/20",
        *Typist.opening,
        *["character <new_owner> of <player>", f"attribute <newest>: {SHEET}", f"skill <newest>: {SKILLS}"]
        * 2,
        f"item <newest>: {GEAR}",
        f"npc <new_owner>: {SHEET}, {SKILLS}",
        f"secret npc <new_owner>: {SHEET}, {SKILLS}",
        "session <text>",
    ]
    forms: ClassVar = Typist.forms | {
        "attribute": (3, f"<character>: {SHEET}"),
        "skill": (3, f"<character>: {SKILLS}"),
        "feat": (2, "<character>: Ímpeto/Faro[ +d6][ +2 on attack/dano/iniciativa][ cost 1]"),
        "aspect": (2, "<character>: Teimosia/Promessa"),
        "item": (3, "<owner>: Espada/Cota/Saco[ <die>] leve/heavy[ holds 2]"),
        "consequence": (2, "<character>: Febre/Corte -1/-2[ on Vigor/Luta]"),
        "npc": (2, f"<new_owner>[ x2]: {SHEET}, {SKILLS}"),
        "vehicle": (1, "<new_owner>: Estrutura <die>, Velocidade <die>, Blindagem <die>, Manobra <die>"),
        "element": (1, "<new_owner>[ of <character>][: Balas 3]"),
        "counter": (1, "<owner>: Balas/Moedas 0/3"),
        "count": (2, "<counter> +1/-1"),
        "test": (10, f"<trial> vs/contra 5/10/15[ on <challenge>]{AIDS}"),
        "oppose": (4, f"<character> <dispute_kind>{AIDS} vs <character>{AIDS}"),
        "challenge": (3, "Bomba/Crime <challenge_kind>"),
        "answer": (1, "<character>"),
        "use": (2, "<power>"),
        "initiative": (2, "<character>[, <character>][, <character>]"),
        "act": (2, "<actor>[ full/movimento]"),
        "move": (2, f"<actor>{AIDS}"),
        "next": (2, "[<character>]"),
        "turn": (3, "[end]"),
        "attack": (8, f"<actor> <attack_kind> on/em <owner>[ vs 5/10]{AIDS}"),
        "defend": (4, f"<target> <defence_kind>{AIDS}"),
        "damage": (3, f"<attacker>{AIDS}"),
        "take": (2, "<target>"),
        "release": (1, "<character>"),
        "hurt": (3, "<owner> 1/4/6/30[ energy]"),
        "heal": (3, "<owner> 2/20[ energia]"),
        "death-test": (2, f"<fallen>[ vs 2][ pay]{AIDS}"),
        "death": (0.3, "<character>"),
        "condition": (1, "<character>: brink/dying/possuída[, held by <character>][, initiative 7]"),
    }
    routines: ClassVar = [
        *Typist.routines,
        ["hurt <hero> 30", "death-test <hero> vs 1", "hurt <hero> 6", "death-test <hero> vs 1 pay"],
        [
            "turn end",
            f"item <hero>: {GEAR}",
            "attack <character> unarmed on <hero>",
            "damage <attacker> +30",
            "defend <hero> armour with Cota",
        ],
        ["turn end", "attack <character> grapple on <hero>", "take <hero>", "release <hero>"],
        ["turn end", "attack <character> grapple on <hero> successes 2", "defend <hero> grapple"],
        ["turn end", "condition <hero>: initiative 7, held by <character>"],
        ["test <hero> possession vs 99", "test <hero> possession vs 1"],
        ["challenge Bomba complex 2 vs 2", "test <hero> trap on Bomba", "turn", "undo"],
        ["condition <hero>: held", "release <hero>"],
        ["secret test <hero> riddle vs 10", "reveal <latest>"],
        [
            "aspect <hero>: Teimosia",
            "use <hero>.Teimosia",
            "counter <hero>: Balas 3",
            "count <hero>.Balas -1",
            "rename <hero>.Balas to Cargas",
        ],
    ]

    def _blow(self):
        return self.pick(b for b in self.state.blows.values() if is_secret(b.entry) == self.is_secret)

    def _held(self, *kinds):
        owners = self.state.owners.values()
        held = [(owner, trait) for owner in owners for trait in self.state.traits(owner.id, *kinds)]
        return self.pick_mine(held, lambda pair: pair[1].id)

    def pressing(self):
        dying = ["death-test"] if self.state.conditions.keys_labelled("dying") else []
        return dying + (["defend", "damage", "take"] if self.state.blows else [])

    def die(self):
        return self.pick(["d4", "d6", "d8", "d10", "d12"])

    def faces(self):
        return self.either("dice/dados 7", "dice 3 2", "dice 1 3 2", "dados 12")

    def new_skill(self):
        return self.pick(["Esquiva", "Athletics", "Armas Brancas", "Fortitude", "Pilotagem", "História"])

    def newest(self):
        return quote(self.state.owners.values()[-1].name) if self.state.owners else self.owner()

    def actor(self):
        due = self.state.due
        return self.name_owner(self.state.owners[due]) if due and self.sometimes(0.8) else self.character()

    def target(self):
        return self.name_owner(self.state.owners[self._blow().target.id])

    def attacker(self):
        return self.name_owner(self.state.owners[self._blow().attacker.id])

    def fallen(self):
        owners = self.state.owners.values()
        return self.typed(self.pick_mine(o for o in owners if self.state.condition(o.id).fate != "standing"))

    def challenge(self):
        return self.typed(self.pick_mine(self.state.owners[key] for key in self.state.challenges))

    def challenge_kind(self):
        return self.either("prolonged[ vs 5]", "complexo 2/3 vs 5", "mystery vs 5, 10[ done 2]")

    def counter(self):
        return self.ref(*self._held("counter"))

    def power(self):
        return self.ref(*self._held("feat", "aspect"))

    def trial(self):
        preset = self.pick(list(TESTS.values()))
        named = f"<character> {preset.word.portuguese}" + " drain 3" * bool(preset.drains)
        return self.either(named, "<character>.Vigor+Luta", "<character>.Intelecto")

    def dispute_kind(self):
        return self.pick(list(DISPUTES))

    def attack_kind(self):
        kinds = ("unarmed", "desarmado counter", "melee/ranged/thrown with Espada", "grapple[ successes 2]")
        return self.either(*kinds, "unarmed", "ram driving <owner>")

    def defence_kind(self):
        return self.either("dodge/bloqueio/grapple", "fortitude", "armour with Cota", "plating/manobra")

    def aid(self):
        return self.either("+2/-1", "d20 Vigor", "synergy Luta", "help <character>", "with Ímpeto/Teimosia")

    def setting(self):
        own = ("decisive/grave 0/5", "synergy/narrative-turn yes/não", "starting-points 3")
        return self.either(*own, "language en/pt-BR")

    def fact(self):
        return self.either("success/failure", "health <owner> 18", "state <owner> standing", "disputes 0")
