"""Aiming, firing and dropping."""
