"""Buttons, the planner and record sheets, as players see them."""
