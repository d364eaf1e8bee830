"""Plots, drawn by matplotlib. Each takes an optional `ax`, and returns the one it drew on."""
