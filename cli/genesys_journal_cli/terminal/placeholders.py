"""The capitals that stand for what the user types, such as FILE, in the user's language."""

import re
from dataclasses import dataclass

from genesys_journal import Voice
from genesys_journal.core import catalogue_page


@dataclass(frozen=True, slots=True)
class WithPlaceholders:
    text: str

    def spoken(self, voice: Voice, style: str) -> str:
        page = catalogue_page(voice.language, "cli")
        return re.sub("[A-Z]{2,}", lambda word: page.get(f"cli.placeholder.{word[0]}", word[0]), self.text)
