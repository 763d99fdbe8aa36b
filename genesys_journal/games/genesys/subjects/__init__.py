"""One file for each subject: its events, then its verbs with their rules, then the list of those verbs."""
