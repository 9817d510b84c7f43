"""The charts, the maneuvers, the weapons, and what vehicles are built of."""
