"""The /batmobile commands and their options."""
