"""Record sheets, large and small, for every game."""
