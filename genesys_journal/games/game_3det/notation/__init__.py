"""The parts of a line that several verbs read."""
