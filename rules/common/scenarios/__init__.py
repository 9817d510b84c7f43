"""Scenarios: laying one out, the lobby, saving an opening and playing it again."""
