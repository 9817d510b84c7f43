"""Starting, ending and exporting a game, its settings, undo and erasure."""
