"""The live story, of which only what changed is drawn again."""

import pytest

from genesys_journal import Journal
from genesys_journal_cli.web.story import SharedMarkup

LINES = """\
player Ana, Ben
character Iara of Ana
session
grant Ana 1
secret npc Ogre
grant Ben 2
note Rain.
undo 4
amend 5 grant Ben 1
undo 7
after 3 grant Ana 2
note Wind.
undo
"""


@pytest.mark.parametrize("view", ["mesa", "players"])
@pytest.mark.parametrize("stride", [1, 2, 3])
def test_a_story_that_followed_corrections_is_the_one_drawn_afresh(view, stride):
    journal, following = Journal.in_memory(), SharedMarkup("en", takes_taps=False)
    for count, line in enumerate(LINES.splitlines()):
        journal.record(line)
        if count % stride == 0:
            fresh = SharedMarkup("en", takes_taps=False)
            fresh.follow(journal.read(view))
            following.follow(journal.read(view))
            assert fresh.story
            assert following.story == fresh.story
