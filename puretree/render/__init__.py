"""A tree in, a string out."""
