"""One module for each view. Each turns a projection's values into `Line`s, and prints nothing."""
