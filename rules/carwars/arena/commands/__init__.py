"""What players type in an arena."""
