"""The live table: pages that follow the journal, and taps that record in it."""
