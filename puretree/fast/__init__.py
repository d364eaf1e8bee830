"""Speed, and nothing else: every tree and prediction is the same with this package turned off."""
