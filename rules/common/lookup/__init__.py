"""Looking things up: the log, odds, the rules and help."""
