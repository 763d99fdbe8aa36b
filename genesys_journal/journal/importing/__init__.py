"""Bringing a chat log into a journal: what the journal already holds, what to add, and the adding."""
