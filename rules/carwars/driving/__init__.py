"""Maneuvers, speed, stunts and the phases."""
