"""Buttons and record sheets, as Discord shows them."""
