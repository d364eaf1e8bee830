"""Ways to skip candidates that cannot have the highest gain. None of them ever changes a tree."""
