"""How the computer judges a move in an arena, for Car Wars and LDB alike."""
