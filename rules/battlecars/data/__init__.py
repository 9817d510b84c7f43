"""The charts, the house rules and the sample sheets."""
