"""The learner, as the book states it. These files decide everything."""
