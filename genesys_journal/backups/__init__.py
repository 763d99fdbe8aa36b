"""Nothing lost, nothing forged: copies of a journal, and the checks on it."""
