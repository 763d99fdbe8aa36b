"""Readers of other tools' chat logs. Each turns a text into a `ChatLog`, and knows nothing of a journal."""
