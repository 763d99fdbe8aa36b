"""Readers of other tools' chat logs, a folder for each tool. They know nothing of a journal.

A reader has `recognises(text)` and `read(text)`, which gives a `ChatLog`. `files.read_log` picks the reader.
"""
