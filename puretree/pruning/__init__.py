"""Prunings: each takes a tree and returns a new one that lists the decisions made."""
