"""The /garage commands."""
