"""Giving an order: typed, or chosen on a private sheet."""
