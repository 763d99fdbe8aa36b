"""Finding a form by its subject or a word, and what can be done about one that is refused."""

from collections.abc import Mapping, Sequence
from dataclasses import field
from typing import NamedTuple

from genesys_journal.core import Frozen, JournalError, LineError, Message, SoftRefusal, State, catalogue_page
from genesys_journal.games import SHEET, game_of
from genesys_journal.journal.recording.grammar import WHOLE, Reveal
from genesys_journal.notation import quote
from .forms import CURED_BY_REVEALING, Form, InPlainWords, Option, label_of
from .reference import subjects
from .seats import Seat, players_verbs


class Listed(NamedTuple):
    form: str
    title: object
    meaning: object
    words: str
    """Others that should find it."""


class Refusal(Frozen):
    why: InPlainWords
    flag: str = ""
    """An answer that would let it through."""
    secrets: Mapping[str, object] = field(default_factory=dict)
    """What to reveal so that it goes through, as `reveal` takes it and as it is said."""


def menu_of(state: State, seat: Seat, language: str) -> list[tuple[Message, list[Listed]]]:
    game, allowed, found = game_of(state), players_verbs(state) if seat.player else None, []
    spoken = catalogue_page(language, "spoken") | catalogue_page(language, f"{game.name}.spoken")
    for heading, topics in subjects(game).items():
        listed = []
        if heading == "help.subject.sheets":
            listed.append(Listed(SHEET, Message("form.verb-sheet"), Message("form.sheet_meaning"), ""))
        for topic in (it for it in topics if allowed is None or it.word in allowed):
            name = topic.word.english
            keys = (f"spoken.means.{name}", f"spoken.does.{name}")
            words = [*topic.word.spellings, *(text for key, text in spoken.items() if key.endswith(keys))]
            words += (spelling for it in topic.subtopics for spelling in it.word.spellings)
            title = label_of(state, f"verb-{name}") or topic.word
            listed.append(Listed(name, title, InPlainWords(topic.meaning), " ".join(words)))
        if listed:
            found.append((Message(heading), listed))
    return found


def remedies(error: JournalError, form: Form, seat: Seat) -> Refusal:
    why, key = InPlainWords(error.message), error.message.key
    if seat.player or not isinstance(error, LineError):
        return Refusal(why)
    if key == CURED_BY_REVEALING and form.secrets:
        return Refusal(InPlainWords(Message("form.reveal_first")), secrets=_ways_to_reveal(form.secrets))
    lines = error.mesa_hint.params.get("lines") if error.mesa_hint else None
    secrets = [str(it.params["target"]) for it in lines] if isinstance(lines, list) else []
    flag = "public" if key in ("refusal.secret_bears", "refusal.sounds_secret") else ""
    flag = "ruling" if isinstance(error, SoftRefusal) else flag
    flag = "cascade" if key == "refusal.has_dependents" else flag
    listed = "" if form.name == Reveal.verb.english else ", ".join(secrets)
    return Refusal(why, flag, {listed: listed.replace('"', "").replace(".", " · ")} if listed else {})


def _ways_to_reveal(named: Sequence[Option]) -> dict[str, object]:
    """The whole of each owner comes first, since one whose Track stays secret cannot be hit back."""
    owners = list(dict.fromkeys(it.owner.name for it in named if it.owner))
    whole = ", ".join(f"{quote(name)} {WHOLE.english}" for name in owners)
    alone = {", ".join(it.id for it in named): Message("form.only", what=[it.label for it in named])}
    return {whole: Message("form.whole", name=owners), **alone} if owners else {**alone}
