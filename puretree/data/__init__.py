"""What lies under a `Table`: cells, columns and their encoding."""
