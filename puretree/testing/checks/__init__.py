"""The laws for a learner, and the search for a small table on which it breaks one."""
