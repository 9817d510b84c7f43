"""The story of a game, in words and as an animation."""
