"""The rules for cycles and men: a scene in, events out."""
