"""What a phase does, on the bot's map or the GM's."""
