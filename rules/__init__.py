"""The games. Nothing here knows of Discord or SQL."""
