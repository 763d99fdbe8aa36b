"""Foundry VTT: its messages as JSON, and with `text_reader` its exported text."""

from genesys_journal.chat.foundry.reader import read, recognises

__all__ = ["read", "recognises"]
