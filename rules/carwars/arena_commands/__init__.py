"""What players type and press in an arena."""
