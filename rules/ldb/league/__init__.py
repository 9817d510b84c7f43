"""The championship: its teams, its arenas and its standings."""
