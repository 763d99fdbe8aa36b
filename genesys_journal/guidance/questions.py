"""Questions as people ask them: “who is Zefa?”, “how many PCNs does Ana have”, “what are the odds…”."""

from genesys_journal.core import State
from ..journal.recording.loose.readings import readings
from ..journal.recording.loose.sentence import Sentence

_TAKE_A_NAME = ("sheet", "audit", "history")
_VIEWS = (*_TAKE_A_NAME, "recap", "recap --short", "threads", "status")


def view_asked_for(text: str, state: State) -> list[str] | None:
    """The view and its argument, if the line has a phrase for one and at most a name besides."""
    sentence = Sentence(text, state)
    idle = sentence.small_words | sentence.pauses | sentence.places("views.idle")
    for it in sentence.said("views.odds")[:1]:
        if idle.issuperset(range(it.start)) and it.end < len(sentence.words):
            return ["odds", sentence.rest_from(it.end).rstrip("?")]
    for view in _VIEWS:
        for it in sentence.said(f"views.{view}"):
            left = set(range(len(sentence.words))) - idle - set(it.places)
            if not left:
                return view.split()
            named = [who for who in sentence.cast if left.issubset(who.places)]
            found = [who for who in named if not who.is_begun] or (named if it.start == 0 else [])
            if view in (*_TAKE_A_NAME, "status") and found:
                is_plain = len(found) == 1 and not found[0].is_begun
                name = found[0].thing.name if is_plain else sentence.typed(*found[0][:2])
                return [view, name] if view in _TAKE_A_NAME else [view]
    return None


def is_a_loose_line(text: str, state: State) -> bool:
    return len(text.split()) > 1 and bool(readings(Sentence(text, state)).sure)


def as_a_test(text: str, state: State) -> str:
    """What would follow `test` in the notation. It is left as it is, unless it has just one plain reading."""
    sure = readings(Sentence(f"test {text}", state)).sure
    is_plain = len({frozenset(it.named) for it in sure}) == 1
    return sure[0].written.partition(" ")[2] if is_plain else text
