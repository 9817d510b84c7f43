"""Pods, shots and what they set off."""
