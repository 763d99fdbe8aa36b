"""Tab in a shell. A script only hands the line to `gj --complete SHELL`, and never goes stale."""
