"""The array work under `predict`: many rows go down a tree at once."""
