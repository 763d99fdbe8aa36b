"""GeneSys' own settings of the Contrato Social."""

from genesys_journal.core import RESERVED, Event, Keyword, Malformed, Message, Name, nearest, simple
from genesys_journal.games import Command
from genesys_journal.notation import NO, YES, Reader

from ..model import ADJECTIVES, PLAIN_NAMES, SCALES, SETTINGS, GenesysState, Level, ScaleName, inflections
from ..rules import GenesysTurn
from ..rules.clauses import CLASS, SCALE, WORDS_IN_A_SCALE, Duration, read_duration, read_level, read_scale
from .healing import recovery_key

AT_MOST = Keyword("max", "máximo", "máx")
AT_LEAST = Keyword("min", "mínimo", "mín")
PLAIN = Keyword("plain", "padrão", "default")


class SettingAgreed(Event):
    topic = "genesys.setting_agreed.v1"
    key: str
    value: str

    def apply(self, state: GenesysState) -> None:
        state.set_contract(self.key, self.value)

    def sentence(self) -> Message:
        name, *details = self.key.split()
        if name == "diceless":
            return self._says(f"diceless_{self.value}")
        if name == "starting-pcn":
            return self._says(name, value=int(self.value))
        if name == "scales":
            return self._says(name, value=self.value.splitlines() or [*map(ScaleName, range(SCALES))])
        if name == "recovery":
            return self._says(name, period=Level(*map(int, details)), value=Duration(int(self.value)))
        if name == "quota":
            of, scale, bound = details
            return self._says(f"quota_{of}_{bound}", scale=ScaleName(int(scale)))
        return self._says(name)


class _Setting(Command):
    key = ""
    value: str

    def decide(self, turn: GenesysTurn) -> None:
        turn.emit(SettingAgreed(key=self.key or self.verb.english, value=self.value))


class _Number(_Setting):
    def __init__(self, line: Reader) -> None:
        self.value = str(line.number())


class StartingPcn(_Number):
    verb = Keyword("starting-pcn", "pcn-inicial", "pcns-iniciais", "pcn-iniciais")


class QualiaPoints(_Number):
    verb = Keyword("qualia-points", "pontos-de-qualia", "pontos-qualia")


class SkillPoints(_Number):
    verb = Keyword("skill-points", "pontos-de-habilidade", "pontos-habilidade", "pontos-de-habilidades")


class QualiaCount(_Number):
    verb = Keyword("qualia", "qualia")


class SkillCount(_Number):
    verb = Keyword("skills", "habilidades")


class Diceless(_Setting):
    verb = Keyword("diceless", "sem-dados")

    def __init__(self, line: Reader) -> None:
        self.value = line.require(YES, NO).english


class Vitality(_Setting):
    verb = Keyword("vitality", "vitalidade")

    def __init__(self, line: Reader) -> None:
        self.value = _read_words(line).text


class Recovery(_Setting):
    verb = Keyword("recovery", "recuperação")

    def __init__(self, line: Reader) -> None:
        self.key = recovery_key(read_level(line).level)
        self.value = str(read_duration(line))


class Quota(_Setting):
    verb = Keyword("quota", "cota")

    def __init__(self, line: Reader) -> None:
        of, scale = line.require(SCALE, CLASS), read_scale(line)
        self.key = f"quota {of.english} {scale} {line.require(AT_MOST, AT_LEAST).english}"
        self.value = str(line.number())


class Setting(_Setting):
    """One of the book's settings by its title, or the group's own names, from the lowest Scale up."""

    verb = Keyword("setting", "cenário", "ambientação", "scales", "escalas")
    key = "scales"

    def __init__(self, line: Reader) -> None:
        names = [] if line.accept(PLAIN) else line.listed(lambda: _read_words(line))
        self.value = "\n".join(self._of_the_book(names[0]) if len(names) == 1 else self._own(names))

    @staticmethod
    def _of_the_book(title: Name) -> tuple[str, ...]:
        for titles, names in SETTINGS.items():
            if simple(title.text).replace("-", " ") in (simple(known).replace("-", " ") for known in titles):
                return names
        guess = nearest(title.text, [known for titles in SETTINGS for known in titles])
        known = [titles[0] for titles in SETTINGS]
        raise Malformed(
            "genesys.notation.unknown_setting", title.span, typed=title.text, guess=guess, known=known
        )

    @staticmethod
    def _own(names: list[Name]) -> list[str]:
        taken: set[str] = set()
        for scale, name in enumerate(names):
            if scale == SCALES:
                raise Malformed("genesys.notation.too_many_scales", name.span, limit=SCALES)
            others = [plain for plains in PLAIN_NAMES for index, plain in enumerate(plains) if index != scale]
            words = inflections(name.text)
            clashes = words & {*taken, *ADJECTIVES, *map(simple, others)} or simple(name.text) in RESERVED
            if clashes or len(name.text.split()) > WORDS_IN_A_SCALE:
                raise Malformed("genesys.notation.scale_name_taken", name.span, typed=name.text)
            taken |= words
        return [name.text for name in names]


def _read_words(line: Reader) -> Name:
    name = line.name("new_name")
    while line.peek().kind == "word":
        name = line.lengthened(name)
    return name


CONTRACT_SETTINGS = (
    StartingPcn,
    Diceless,
    Vitality,
    Setting,
    Recovery,
    QualiaPoints,
    SkillPoints,
    QualiaCount,
    SkillCount,
    Quota,
)
