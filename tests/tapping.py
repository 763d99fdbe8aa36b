"""A game that is played through its forms, with no server in between."""

import itertools

from genesys_journal import Retry, Voice
from genesys_journal.guidance import buttons, taps
from genesys_journal.guidance.seats import THE_MESA, Seat
from genesys_journal.guidance.waiting import Waiting
from playing import play
from serving import CAMPAIGN

KEYS = map(str, itertools.count())


class Game:
    def __init__(self, more="", campaign=CAMPAIGN, language="en"):
        self.journal, self.waiting, self.language = play(more, after=campaign), Waiting(), language

    @property
    def state(self):
        return self.journal.read("players").state

    def player(self, name):
        return next(player.handle for player in self.state.players.values() if player.name == name)

    def seat(self, name):
        return THE_MESA if name == "Mesa" else Seat("player", self.player(name).id)

    def sitter(self, name):
        return taps.sitter_at(self.seat(name), self.journal.rehearsal(), self.language)

    def buttons(self, name):
        """By what each says."""
        say = Voice("en", self.state).text
        return {
            say(it.label)[0].upper()
            + say(it.label)[1:]
            + (f" ({say(it.price, ',')})" if it.price else ""): it
            for it in buttons.awaited(self.sitter(name), self.waiting)
        }

    def form(self, name, form, /, **answers):
        return taps.open_form(self.sitter(name), form, answers, self.waiting)

    def tap(self, name, form, /, terms=None, nod=False, **answers):
        """It starts from the button for that form, if one waits."""
        given = next((it.answers for it in self.buttons(name).values() if it.form == form), {})
        sent = taps.Tap(form, {**given, **answers}, Retry(next(KEYS), 0), terms)
        receipt = taps.tap(self.journal, self.seat(name), sent, self.waiting, self.language, has_a_nod=nod)
        return receipt and receipt.step
