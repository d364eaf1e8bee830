"""Other people's learners: loading one, finding how to call and read it, and running it."""
