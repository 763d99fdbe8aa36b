"""Backing a journal up, exporting it, restoring it and verifying it."""
