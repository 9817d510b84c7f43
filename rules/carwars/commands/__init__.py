"""The /carwars commands, which read options and call the mechanics."""
