"""Bringing a state that an earlier release stored up to date."""

from typing import Any


def tag_the_cycles(state: dict[str, Any]) -> None:
    """Version 1 had no other kind of group."""
    for group in state.get("vehicles", ()):
        group.setdefault("kind", "cycle")
