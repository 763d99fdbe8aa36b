"""`undo` and `amend`. Both come to the same thing: new entries that say what stands in old ones' places."""
