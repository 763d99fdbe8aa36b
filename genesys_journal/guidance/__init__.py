"""Help for whoever types, made from the table of verbs: completion and the reference."""
