"""From a command to the page that tells the table what came of it."""
