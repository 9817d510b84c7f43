"""What follows from a design: its sums, its faults, its stat line and its vehicle."""
