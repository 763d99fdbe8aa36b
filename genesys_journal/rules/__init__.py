"""What a game's rules are written with: the `Game` value, the `Turn`, and what it hands to the views."""
