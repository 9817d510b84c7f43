"""The /sidecar commands and their options."""
