"""Car Wars on a map that the bot keeps."""
