"""What the game tells the sheets, the prompt, the recap and the audit."""
