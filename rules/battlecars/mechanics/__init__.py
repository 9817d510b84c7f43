"""The rules themselves: a scene in, and events out."""
