"""Discord: an exported channel, and the answers of its dice bots."""

from .reader import CSV, read, recognises
