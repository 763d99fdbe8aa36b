"""GeneSys' own settings of the Contrato Social."""

from genesys_journal.core import RESERVED, Keyword, Malformed, Message, Name, nearest, simple
from genesys_journal.games.common import Agree, Setting, SettingEvent, a_switch
from genesys_journal.notation import Reader
from ..model import ADJECTIVES, PLAIN_NAMES, SCALES, SETTINGS, Level, ScaleName, inflections
from ..rules import CLASS, SCALE, WORDS_IN_A_SCALE, Duration, read_duration, read_level, read_scale
from .healing import recovery_key

AT_MOST = Keyword("max", "máximo", "máx")
AT_LEAST = Keyword("min", "mínimo", "mín")
SETTING = Keyword("setting", "cenário", "ambientação", "scales", "escalas")
PLAIN = Keyword("plain", "padrão", "default")


class SettingAgreed(SettingEvent):
    topic = "genesys.setting_agreed.v1"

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


def _recovery_key(line: Reader) -> str:
    return recovery_key(read_level(line).level)


def _quota_key(line: Reader) -> str:
    of = line.require(SCALE, CLASS)
    scale = read_scale(line)
    return f"quota {of.english} {scale} {line.require(AT_MOST, AT_LEAST).english}"


def _scale_names(line: Reader) -> str:
    """One of the book's settings by its title, or the group's own names, from the lowest Scale up."""
    names = [] if line.accept(PLAIN) else line.listed(lambda: _read_words(line))
    return "\n".join(_of_the_book(names[0]) if len(names) == 1 else _own(names))


def _of_the_book(title: Name) -> tuple[str, ...]:
    for titles, names in SETTINGS.items():
        if simple(title.text).replace("-", " ") in (simple(known).replace("-", " ") for known in titles):
            return names
    guess = nearest(title.text, [known for titles in SETTINGS for known in titles])
    known = [titles[0] for titles in SETTINGS]
    raise Malformed(
        "genesys.notation.unknown_setting", title.span, typed=title.text, guess=guess, known=known
    )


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


CONTRACT_SETTINGS = Agree.each(
    SettingAgreed,
    Setting(Keyword("starting-pcn", "pcn-inicial", "pcns-iniciais", "pcn-iniciais")),
    Setting(Keyword("diceless", "sem-dados"), a_switch),
    Setting(Keyword("vitality", "vitalidade"), lambda line: _read_words(line).text),
    Setting(SETTING, _scale_names, lambda _: "scales"),
    Setting(Keyword("recovery", "recuperação"), read_duration, _recovery_key),
    Setting(Keyword("qualia-points", "pontos-de-qualia", "pontos-qualia")),
    Setting(Keyword("skill-points", "pontos-de-habilidade", "pontos-habilidade", "pontos-de-habilidades")),
    Setting(Keyword("qualia", "qualia")),
    Setting(Keyword("skills", "habilidades")),
    Setting(Keyword("quota", "cota"), key=_quota_key),
)
