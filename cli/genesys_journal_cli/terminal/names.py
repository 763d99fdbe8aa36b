"""The commands, by their names in both languages."""

from typing import NamedTuple

from genesys_journal.core import simple

_WRITES = ("journal", "lang")
_READS = ("journal", "json", "lang", "view", "at")
_READS_THE_PAST = (*_READS, "session")


class Listed(NamedTuple):
    module: str
    group: str
    """The heading that `--help` puts it under."""
    shared: tuple[str, ...]
    """Which of the shared options it takes."""
    takes_a_line: bool = False
    """Its words are notation, in which `-1` and `--` are no options."""


COMMANDS = {
    "demo": Listed("demo", "start", ("lang",)),
    "init": Listed("start", "start", _WRITES),
    "help": Listed("start", "start", ("journal", "lang")),
    "completion": Listed("start", "start", ("lang",)),
    "play": Listed("play", "record", _WRITES),
    "do": Listed("do", "record", (*_WRITES, "json", "view"), takes_a_line=True),
    "serve": Listed("serve", "record", _WRITES),
    "load": Listed("files", "record", (*_WRITES, "json")),
    "import": Listed("import_", "record", (*_WRITES, "json")),
    "check": Listed("files", "record", ("json", "lang", "view")),
    "status": Listed("present", "present", _READS),
    "sheet": Listed("present", "present", _READS),
    "experience": Listed("present", "present", _READS),
    "validate": Listed("present", "present", _READS),
    "odds": Listed("present", "present", _READS, takes_a_line=True),
    "replay": Listed("past", "past", _READS_THE_PAST),
    "audit": Listed("audit", "past", _READS_THE_PAST),
    "recap": Listed("recap", "past", _READS),  # Its own --session takes a range too.
    "history": Listed("past", "past", _READS_THE_PAST),
    "search": Listed("past", "past", _READS_THE_PAST, takes_a_line=True),
    "stats": Listed("past", "past", _READS_THE_PAST),
    "export": Listed("export", "keep", _READS_THE_PAST),
    "backup": Listed("keeping", "keep", (*_WRITES, "json")),
    "restore": Listed("keeping", "keep", (*_WRITES, "json")),
    "verify": Listed("keeping", "keep", ("journal", "json", "lang", "view")),
}
IN_PORTUGUESE = {
    "init": "iniciar",
    "help": "ajuda",
    "play": "jogar",
    "serve": "servir",
    "load": "carregar",
    "import": "importar",
    "check": "checar",
    "status": "situação",
    "sheet": "ficha",
    "experience": "experiência",
    "validate": "validar",
    "odds": "chances",
    "replay": "reprise",
    "audit": "auditoria",
    "recap": "resumo",
    "history": "histórico",
    "search": "buscar",
    "stats": "estatísticas",
    "export": "exportar",
    "restore": "restaurar",
    "verify": "verificar",
}
_SPELLINGS = {name: name for name in COMMANDS} | {simple(word): name for name, word in IN_PORTUGUESE.items()}


def command_spelt(word: str) -> str | None:
    """In either language, whatever its case and accents."""
    return _SPELLINGS.get(simple(word))
