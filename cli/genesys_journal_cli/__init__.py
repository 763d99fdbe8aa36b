"""The command line: a thin client of the journal and its projections."""
