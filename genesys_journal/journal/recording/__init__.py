"""From a typed line to the next entry: read it, decide it, or correct an earlier one."""
