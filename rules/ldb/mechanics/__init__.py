"""The rules of the league: a scene in, events out."""
