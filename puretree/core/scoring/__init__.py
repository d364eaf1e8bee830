"""How columns are scored, all at once, from one tally of their values."""
