"""Car Wars, with UnclEvl's advanced maneuvers. Every die is a d6."""
