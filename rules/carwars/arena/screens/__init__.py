"""The buttons, planner and pictures of an arena."""
