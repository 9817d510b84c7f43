"""The plain verbs, which play the game of whichever channel they are typed in."""
