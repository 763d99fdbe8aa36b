"""The program on a terminal: its commands, the prompt, the replay's viewer, and how they all print."""
