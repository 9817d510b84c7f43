"""Sidecar cycles for Up Front. The game draws cards, not dice."""
