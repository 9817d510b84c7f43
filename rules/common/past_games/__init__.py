"""A server's record: who won each game, as its log tells."""
