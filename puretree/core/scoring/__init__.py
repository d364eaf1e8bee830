"""How the columns at a node are scored, all at once, from one tally of their values."""
