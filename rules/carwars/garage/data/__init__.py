"""The catalogue that vehicles are built from."""
