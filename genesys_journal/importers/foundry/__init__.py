"""Foundry VTT: its messages as JSON, and with `text_reader` its exported text."""

from .reader import read, recognises
