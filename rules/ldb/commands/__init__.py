"""The /ldb commands: options in, a call to the mechanics."""
