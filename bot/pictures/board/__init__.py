"""Pictures of a board, which is a grid of points."""
