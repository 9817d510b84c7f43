"""A group's sheet and buttons."""
