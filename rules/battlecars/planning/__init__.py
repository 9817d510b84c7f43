"""A turn on the board: planning it in private, and carrying it out."""
