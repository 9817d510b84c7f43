"""Dice notation for /roll: text to a tree, and a tree to a result."""
