"""Sentences as markup, in which dice and Tracks are drawn and whatever people typed stays text."""

from __future__ import annotations

import re
from typing import Any

from markupsafe import Markup, escape

from genesys_journal import Voice
from genesys_journal.model.dice import FUDGE, Throw
from genesys_journal.model.names import Handle, Part
from genesys_journal.rules.readings import Boxes

# Control codes, and the marks that would reorder the text around them.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_PLACE = re.compile("\x00([0-9]+)\x00")
_FUDGE_FACES = {1: ("plus", "+"), 0: ("blank", "0"), -1: ("minus", "−")}


def harmless(text: str) -> str:
    return _UNSAFE.sub("\ufffd", text)


def drawn(value: object, voice: Voice) -> Markup:
    drawing = _DrawingVoice(voice)
    text = str(escape(drawing.text(value)))
    return Markup(_PLACE.sub(lambda place: drawing.figures[int(place[1])], text))


class _DrawingVoice(Voice):
    """Leaves a numbered place for each figure. Going by values, it never takes typed brackets for dice."""

    def __init__(self, plain: Voice) -> None:
        super().__init__(plain.language, plain.state)
        self._plain = plain
        self.figures: list[Markup] = []

    def text(self, value: Any, style: str = "") -> str:
        if isinstance(value, Throw) and value.faces:
            self.figures.append(_dice(value))
        elif isinstance(value, Boxes):
            self.figures.append(_boxes(value, self._plain))
        elif isinstance(value, str | Handle | Part):
            return self._plain.text(value, style).replace("\x00", "\ufffd")
        else:
            return super().text(value, style)
        return f"\x00{len(self.figures) - 1}\x00"


def _dice(throw: Throw) -> Markup:
    faces = [_FUDGE_FACES[face] if throw.sides == FUDGE else ("pips", str(face)) for face in throw.faces]
    dice = "".join(f'<i class="{kind}">{face}</i>' for kind, face in faces)
    label = " ".join(face for _, face in faces)
    return Markup(f'<span class="dice" role="img" aria-label="{label}">{dice}</span>')


def _boxes(boxes: Boxes, voice: Voice) -> Markup:
    stages = "".join(
        f'<span title="{escape(harmless(voice.text(name)))}">'
        + '<i class="marked"></i>' * marked
        + "<i></i>" * (steps - marked)
        + "</span>"
        for name, steps, marked in boxes.stages
    )
    marks = [name for name, _, marked in boxes.stages if marked]
    marked = sum(marked for _, _, marked in boxes.stages)
    steps = sum(steps for _, steps, _ in boxes.stages)
    label = escape(harmless(voice.say("page.boxes", marked=marked, steps=steps, stages=marks)))
    return Markup(f'<span class="boxes" role="img" aria-label="{label}">{stages}</span>')
