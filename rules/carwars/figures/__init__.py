"""The game's figures: its charts, and what vehicles are built of."""
