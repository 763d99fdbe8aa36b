"""The lines that several commands, the prompt and the viewer share."""
