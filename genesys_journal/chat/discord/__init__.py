"""Discord: an exported channel, and the answers of its dice bots."""

from genesys_journal.chat.discord.reader import read, recognises

__all__ = ["read", "recognises"]
