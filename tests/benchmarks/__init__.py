"""Side-by-side measurements. They are not tests, and the default run leaves them out."""
