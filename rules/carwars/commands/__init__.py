"""/carwars and /garage."""
