"""What a GeneSys table types."""

from typing import ClassVar

from genesys_journal.core.messages import LANGUAGES, Voice
from genesys_journal.core.names import is_secret
from genesys_journal.games.genesys.model.levels import FORMS, Level, adjective
from genesys_journal.games.genesys.subjects.consequences import descent
from genesys_journal.notation.tokens import quote
from properties.typist import NothingFits, Typist

LADDER = ("Saúde", "Saúde", "Força", "Dano", "Direção", "Armas de Fogo", "Reflexos", "Recuperação", "Vigor")
PHRASES = ("Teimoso como mula", "Perna quebrada", "Deve a todos", "Olho de águia", "Viu o mar", "Febre")
ROLL = "[ <use>][ <use>][ <dice>]"


class GenesysTypist(Typist):
    opening: ClassVar = [
        "contract starting-pcn 3/10/30",
        *Typist.opening,
        "contract vitality Saúde",
        *["character <new_owner> of <player>"] * 2,
        "npc <new_owner>: Saúde <level>, Força <level>",
        *["minutia <character>: Saúde <level>, Força <level>, <rated>"] * 3,
        "secret npc <new_owner>: Saúde <level>, <rated>, <rated>",
        "session <text>",
    ]
    forms: ClassVar = Typist.forms | {
        "npc": (3, "<new_owner>[ x2]: Saúde <level>[, <rated>]"),
        "element": (3, "<new_owner>[ of/de <character>]: <rated>[, <rated>]"),
        "quale": (4, "<character> <attribute>: <rated>[, <rated>]"),
        "attribute": (2, "<character>: <attribute> <level>"),
        "minutia": (4, "<owner>: <rated>[, <rated>]"),
        "skill": (3, "<owner>: <rated>[ class/classe Extrema]"),
        "predicate": (3, "<owner>: <phrase> |2|/(1)/3[ relational/jornada]"),
        "mirror": (2, "<ladder> as/como <new_descriptor>"),
        "counter": (1, "<owner>: Balas/Moedas 0/3"),
        "count": (2, "<counter> +1/-1/-2"),
        "moderate": (1, "<moderation>"),
        "test": (12, "<test>"),
        "oppose": (3, f"<tested>{ROLL} vs/contra <tested>{ROLL}"),
        "partial": (1, ""),
        "evoke": (4, "<tested> with/com <source>"),
        "compel": (4, "<tested> with/com <source>"),
        "refuse": (2, "[on/em <compulsion>]"),
        "release": (2, "<use_in_force>"),
        "create": (5, "<player> <creation>"),
        "modify": (2, "<player> <ladder> <level>"),
        "accept": (1, "<player> event/evento <phrase>"),
        "contest": (2, "<player>[, <player>]<on_creation>"),
        "insist": (1, "<on_creation>"),
        "withdraw": (1, "<on_creation>"),
        "overrule": (1, "<shares>"),
        "veto": (1, "<on_creation>"),
        "track": (7, "<new_track>"),
        "mark": (3, "<track_and_stage>"),
        "unmark": (2, "<track_and_stage>"),
        "declare": (2, "<character>: <text>"),
        "order": (1, "<owner>, <owner>"),
        "attack": (9, f"<tested> on/em <target> <difficulty>{ROLL} <blow>"),
        "defend": (1, f"<defender>[ vs +1/-1/<level>]{ROLL}"),
        "take": (1, "<attacked>"),
        "damage": (5, "<target>[, <target>] <level>/<level>/<ladder>[ bypass/atravessa]"),
        "consequence": (2, "<harms>"),
        "absorb": (2, "<absorption>"),
        "heal": (2, "<harm>"),
        "condition": (2, "<condition>"),
        "permanent": (2, "<harm>"),
        "recover": (2, "<track>[ 2]"),
        "rest": (2, "1/3/8 dias/days/weeks/hour"),
        "defeat": (1, "<owner>"),
        "death": (1, "<character>"),
        "revive": (3, "<fallen>"),
        "experience": (2, "<character>: <phrase>[ 2]"),
        "deepen": (2, "<experience>"),
        "consolidate": (2, "<experience> into/em <own>"),
    }
    placeholders: ClassVar = Typist.placeholders | {
        "DESCRIPTOR": "<ladder>",
        "LEVEL": "<level>",
        "TRACK": "<track>",
        "RELEVÂNCIA": "1/2",
    }

    routines: ClassVar = [
        *Typist.routines,
        ["minutia <hero>: Faro Bom", "secret mirror <hero>.Faro as Azar", "undo cascade"],
        ["create <player> <creation>", "veto"],
        [
            "minutia <hero>: Salto Bom, Fibra Ruim",
            "condition <hero>.Salto: harm 1 hidden, shift +1, earned 1",
            "condition <hero>.Salto: cause 2 Fibra",
        ],
        [
            "element Cota of <hero>: Malha Boa",
            "track Cota.Desgaste from Malha shields <hero>",
            "give Cota to <character>/<character>/Mesa",
            "damage <target> Ruim",
        ],
        ["counter <hero>: Balas 3", "count <counter> -1", "rename <counter> to <part_name>"],
        ["experience <hero>: <phrase>", "deepen <experience>", "consolidate <experience> into <own>"],
        ["secret test <tested> vs <level>", "reveal <latest>"],
        [
            "secret npc Fera: Garra Boa, Força Boa",
            "secret track Fera.Vida from Força",
            "secret attack Fera.Garra on Fera.Vida vs Boa",
            "reveal <latest>",
        ],
        ["secret npc <new_owner>: Saúde <level>, <rated>, <rated>", "secret element <new_owner>: <rated>"],
        [
            "secret npc Espião: Saúde <level>, <rated>",
            "secret quale Espião <attribute>: <rated>",
            "secret damage Espião <level>",
            "secret consequence Espião: <phrase> 1 on Saúde",
            "reveal Espião[.Saúde]",
        ],
        [
            "skill <hero>: Xadrez Razoável, Sorte Boa",
            "track <hero>.Aulas stages Treino 1 trains Xadrez",
            "test <hero>.Xadrez vs Boa compel Sorte on Aulas dice 0000",
            "refuse",
        ],
        [
            "minutia <hero>: Voo Bom, Asas Ruins Extremas, Peso Bom Trivial",
            "test <hero>.Voo vs <level> evoke Asas compel Peso to <level>",
        ],
        [
            "minutia <hero>: Couro Ruim",
            "track <hero>.Gibão from Couro shields <hero>",
            "damage <hero> Bom",
            "absorb <hero> to Ruim",
            "damage <hero>, <hero> Bom/Ruim bypass",
            "rest 1 day",
        ],
        ["minutia <hero>: Pulso Bom", "condition <hero>.Pulso: harm 1", "permanent <hero>.Pulso"],
    ]

    def pressing(self):
        state, verbs = self.state, []
        latest = next(reversed(state.creations.values()), None)
        if latest and not self.is_secret and latest.scene == state.scenes_ended:
            steps = {"standing": ["contest"], "contested": ["insist", "withdraw"], "upheld": ["overrule"]}
            verbs += steps.get(latest.status, [])
        if any(self._is_mine(entry) for entry in state.attacks):
            verbs += ["defend", "defend", "take"]
        recent = list(self.recorded)[-3:]
        if any(hit.entry in recent for hit in state.hits.values()):
            verbs += ["consequence", "absorb"]
        if any(roll.entry in recent for roll in state.failures.values()):
            verbs += ["consequence", "partial"]
        return verbs + ["refuse"] * 2 * (state.latest_compulsion in recent)

    def _is_mine(self, number):
        return is_secret(number) == self.is_secret

    def setting(self):
        return self.either(
            super().setting(),
            "starting-pcn/pcn-inicial 0/5",
            "diceless/sem-dados yes/no/não/não",
            "vitality/vitalidade Saúde/Vigor",
            "setting/cenário Anime/Mitologia/plain",
            "recovery/recuperação <level> 2 dias",
            "qualia-points/skill-points/qualia/skills 2/10",
            "quota scale/class Extrema max/min 1",
        )

    def fact(self):
        return self.either(
            super().fact(),
            "pcn <count>",
            "level <ladder> <level>",
            "stages/steps <track> 1",
            "marks <track> none",
            "defeated/standing <owner>",
            "cost <owner> 3 0",
            "success/failure",
            "creation standing",
        )

    def level(self):
        rank = self.pick([*range(11), *range(3, 9), *range(3, 9)])
        word = adjective(rank, self.pick(LANGUAGES), self.pick(FORMS))
        return word + self.rarely(" Trivial/(Extraordinária)/Extraordinary/Extrema")

    def attribute(self):
        return self.fill("existir/exist/mover-se/interagir/think")

    def new_descriptor(self):
        return quote(self.pick(LADDER))

    def part_name(self):
        return quote(self.pick([*LADDER, "Vitalidade", "Fôlego", "Sorte", "Mira", *PHRASES[:2]]))

    def rated(self):
        return f"{self.pick(LADDER)} {self.level()}"

    def phrase(self):
        return f'"{self.pick(PHRASES)}"'

    def dice(self):
        faces = "".join(self.chance.choices("+0-", k=4))
        return self.either(faces, f"dice/dados {faces}", "dice +2/0/-1")

    def _among(self, kind, fits=lambda thing: True, owner=None):
        owners = [owner] if owner else self.state.owners.values()
        found = [(o, thing) for o in owners for thing in getattr(self.state.sheet(o.handle), kind).values()]
        return self.pick_mine([pair for pair in found if fits(pair[1])], lambda pair: pair[1].id)

    def _ref_to(self, part):
        if not (descriptor := self.state.descriptor(part)):
            raise NothingFits
        return self.ref(self.state.owners[part.owner.id], descriptor)

    def condition(self):
        return self.either(
            "<ladder>: harm/prejuízo 1/2[ hidden][ permanent]",
            "<ladder>: shift/ajuste +1/-2[ from <level>][ with <ladder>]",
            "<ladder>: cause 1 <ladder>",
            "<target>: broken/armour",
        )

    def ladder(self, owner=None):
        owner, found = self._among("descriptors", lambda d: d.on_ladder, owner)
        self.standing_at = self.state.sheet_level(self.state.part(owner, found))
        return self.ref(owner, found)

    def own(self):
        return self.ladder(self.subject)

    def counter(self):
        return self.ref(*self._among("descriptors", lambda d: d.kind == "counter"))

    def experience(self):
        return self.ref(*self._among("descriptors", lambda d: d.nature == "experience"))

    def moderation(self):
        owner, found = self._among("descriptors", lambda d: d.level)
        return f"{self.typed(owner)}: {self.typed(found)} {self.level()}"

    def tested(self):
        if self.sometimes(0.9):
            return self.ladder()
        self.standing_at = Level(1, 5)
        return self.fill("<new_owner>/<owner>") + self.fill(".<new_descriptor>=Razoável")

    def difficulty(self):
        return self.either("vs/contra <level>", "vs/contra <level>", "raz/Ruim/dec", "vs <ladder>")

    def test(self):
        return self.either(
            f"<tested>{ROLL} <difficulty>[ on/em <track>]",
            f"<tested>{ROLL} <difficulty>",
            "<tested> compel/c <source> <difficulty> on <process>",
            "<tested> auto/impossible[ on <track>]",
        )

    def use(self):
        return self.fill("evoke/evocar/e/compel/compelir/c <source>")

    def source(self):
        extras = ("by/por <player>", "pay/gain/grátis", "reward/prêmio <player>", "to/para <level>")
        return self._shifting(self.standing_at) + "".join(self.rarely(f" {extra}") for extra in extras)

    def _shifting(self, base):
        if self.sometimes(0.08):
            return self.fill("<new_owner>.<new_descriptor>=<level>")
        owner, found = self._among("descriptors", lambda d: d.kind != "counter")
        if not found.on_ladder:
            return self.ref(owner, found) + self.fill(" +1/-1/+2/-2")
        level = self.state.sheet_level(self.state.part(owner, found))
        shift = "" if level.scale != base.scale else "[ +1/+2]" if level > base else "[ -1/-2]"
        return self.ref(owner, found) + self.fill(shift)

    def compulsion(self):
        return self.pick(use for use in self.state.uses.values() if use.compelled).entry

    def use_in_force(self):
        pairs = [(use.target, use.shift.source) for use in self.state.uses.values()]
        pairs += [(harm.target, harm.predicate) for harm in self.state.harms.values() if harm.predicate]
        target, source = self.pick_mine(pairs, lambda pair: pair[0].id)
        return self._ref_to(target) + (f" with {self._ref_to(source)}" if self.sometimes(0.5) else "")

    def creation(self):
        return self.either(
            "event/evento <phrase>[ class Extrema]",
            "element/elemento <new_owner>[: <rated>]",
            "predicate/predicado <owner>: <phrase> 1/2",
        )

    def on_creation(self):
        return f" on {self.pick(self.state.creations)}" if self.sometimes(0.2) else ""

    def shares(self):
        creation = self.pick(c for c in self.state.creations.values() if c.status == "upheld")
        players = [self.state.players[contester.id] for contester in creation.contesters]
        shares = (f"{self.typed(player)} {1 if index else 2}" for index, player in enumerate(players))
        return f"{', '.join(shares)} on {creation.entry}"

    def new_track(self):
        return self.either(
            "<owner>.<track_name> from/de <own>[ steps/passos 2][ resource/recurso]",
            "<owner>.<track_name> from/de <own>/<ladder> shields/protege <target>[ resource]",
            "<owner>.<track_name> stages/etapas Início 1/2[, Reta Final 1][ any-order/livre]",
            "<owner>.<track_name> stages Treino 1 trains/treina <own>",
        )

    def track_name(self):
        return self.fill("Mana/Armadura/Pesquisa/Estudo/Vitalidade")

    def _track(self, fits):
        owner, track = self._among("tracks", fits)
        self.stages = [quote(stage.name) for stage in track.stages] or ["Ruim", "Good", "Pequena"]
        if track.source and self.sometimes(0.5):
            return self.name_owner(owner)
        self.subject = self.subject or owner
        return f"{self.typed(owner)}.{self.typed(track)}"

    def track(self):
        return self._track(lambda track: True)

    def target(self):
        return self._track(lambda track: track.source)

    def process(self):
        return self._track(lambda track: not track.source and not track.trained_at)

    def track_and_stage(self):
        return self.track() + (f" {self.pick(self.stages)}" if self.sometimes(0.4) else "")

    def blow(self):
        return self.either("damage/dano <level>", "damage <level>", "") + self.fill("[ direct][ atravessa]")

    def _attacked(self):
        attack = self.pick_mine(self.state.attacks.values(), lambda roll: roll.entry)
        return self.state.owners[attack.blow.track.owner.id]

    def attacked(self):
        return self.typed(self._attacked())

    def defender(self):
        return self.ladder(self._attacked())

    def _latest(self, setbacks):
        slot = self.pick(slot for slot in setbacks if slot.startswith("secret") == self.is_secret)
        if (owner := self.state.owners.get(slot.partition("/")[2])) is None:
            raise NothingFits
        return self.name_owner(owner), setbacks[slot]

    def _lower(self, hit):
        scale = hit.level.scale - (hit.level.scale > 0 and self.sometimes(0.25))
        goal = Level(scale, 10) if scale < hit.level.scale else hit.level.shifted(-self.pick([1, 2]))
        return goal, Voice(self.pick(LANGUAGES)).text(goal)

    def harms(self):
        name, setback = self._latest(self.state.hits | self.state.failures)
        if hasattr(setback, "level") and self.sometimes(0.4):
            goal, typed = self._lower(setback)
            shed = descent(setback.level, goal)[0]
            return f"{name} to {typed}" + (f": {self.own()} -{shed}" if shed else "")
        return name + self.either(": <own> -1/-2", ": <phrase> 1/2 on/em <own>[, <own> -1]")

    def absorption(self):
        name, hit = self._latest(self.state.hits)
        if self.sometimes(0.5):
            return f"{name} to {self._lower(hit)[1]}"
        return f"{name} com {self._shifting(hit.level)}"

    def harm(self):
        harm = self.pick_mine(self.state.harms.values())
        return self._ref_to(harm.predicate or harm.target)

    def fallen(self):
        owners = self.state.owners.values()
        return self.typed(self.pick_mine(o for o in owners if self.state.sheet(o.handle).defeated_at))
