"""Roll20: its chat archive, read from the page's data or else from its markup."""

from .reader import read, recognises
