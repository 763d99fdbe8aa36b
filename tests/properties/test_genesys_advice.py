"""The lines that are offered to a defeated character can be typed as they are, and they work."""

from itertools import islice

import pytest

from genesys_journal import Journal, Voice
from genesys_journal.core.messages import LANGUAGES
from genesys_journal.games.genesys.choices.advice import ways_to_stand
from genesys_journal.games.genesys.rules.hits import HitTaken
from properties.random_games import Typed, play, seeds


def offers(played):
    for entries, typed in enumerate(played.accepted, 1):
        step = typed.answer.step
        for event in step.events:
            if isinstance(event, HitTaken) and event.hit.outcome == "defeat":
                for way in ways_to_stand(step.after, event.hit):
                    if "line" in way.params:
                        yield entries, step, event.hit.track.owner, way.params["line"]


def played_until(played, entries):
    journal = Journal.in_memory()
    for typed in played.accepted[:entries]:
        Typed.into(journal, typed.line, typed.luck)
    return journal


@pytest.mark.xdist_group("genesys")
def test_each_way_to_stay_standing_works():
    tried = 0
    for seed in range(seeds().start, seeds().stop + 10):
        if seed not in seeds() and tried >= 3:  # Some games have no defeat.
            break
        played = play("genesys", seed)
        for entries, step, owner, way in islice(offers(played), 4):
            tried += 1
            line = Voice(LANGUAGES[tried % 2], step.after).text(way)
            # A ruling, since a way is offered even to a player who is short of PCNs.
            typed = Typed.into(played_until(played, entries), f"ruling {line}")
            assert typed.number, f"seed {played.seed}, {line}: {typed.answer}"
            assert not typed.answer.step.after.sheet(owner).defeated_at, f"seed {played.seed}, {line}"
    assert tried >= 3
