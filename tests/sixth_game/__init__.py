"""A tiny game, to show all that a new one needs. The architecture page prints it."""
