"""What /rule says."""
