"""A game as a whole: its start and end, status, settings, save files, undo and erasure."""
