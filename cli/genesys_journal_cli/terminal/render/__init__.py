"""What several commands draw. Each module turns a projection's values into `Line`s, and prints nothing."""
