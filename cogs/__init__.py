"""The slash commands. The bot loads every module here as an extension."""
