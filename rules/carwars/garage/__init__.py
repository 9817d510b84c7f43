"""Stat lines: reading, costing, checking and printing them, and the vehicles that they give."""
