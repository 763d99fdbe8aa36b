"""The command line: a thin client of the journal and its projections."""

import gc

# Before anything is imported. By default the collector would go over the modules, and then over a long
# campaign's state, again and again, and find nothing.
gc.set_threshold(50_000, 20)
