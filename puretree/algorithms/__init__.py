"""The algorithms beyond ID3. Each is a `Recipe` for the same `grow`."""
