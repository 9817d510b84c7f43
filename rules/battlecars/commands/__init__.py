"""Slash commands: options in, and a call to the mechanics."""
