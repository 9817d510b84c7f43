"""What any picture is drawn with. It knows of no game."""
