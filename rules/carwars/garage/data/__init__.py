"""The catalogue that vehicles are built from, and the designs that are made of it."""
