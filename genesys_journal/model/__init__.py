"""What is recorded, and the state that it folds into. Nothing here knows a rule."""
