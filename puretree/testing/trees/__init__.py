"""Other people's trees, each turned into the one plain form that the audit walks."""
