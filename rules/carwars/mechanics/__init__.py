"""The rules themselves: a scene goes in, and events come out."""
