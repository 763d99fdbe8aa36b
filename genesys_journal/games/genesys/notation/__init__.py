"""Reading the pieces that GeneSys lines are made of. Nothing here sees the game."""
