"""Orders while they are secret."""

from msgspec import json

from rules.ldb.state import LeagueScene, LeagueView, Order


def seal(scene: LeagueScene, order: Order) -> str:
    return scene.seal(json.encode(order).decode())


def unseal(scene: LeagueScene, commitment: str) -> Order:
    return json.decode(scene.unseal(commitment), type=Order)


def peek(view: LeagueView | LeagueScene, commitment: str) -> Order | None:
    """Return the order behind a commitment, if there is one and this view may know it."""
    text = commitment and view.peek(commitment)
    return json.decode(text, type=Order) if text else None
