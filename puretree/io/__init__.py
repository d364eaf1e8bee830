"""Tables from files and data frames; trees to and from JSON and nested dicts."""
