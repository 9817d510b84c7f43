"""What goes wrong: lost control, crashes, collisions, damage and fire."""
