"""Bringing a league that an earlier release stored up to date."""

from typing import Any

from rules.ldb.state import recruit_name
from rules.text.names import fold


def rename_namesakes(league: dict[str, Any]) -> None:
    """Version 1 could give a recruit a name that a player had already taken."""
    everyone = [(team, each) for team in league.get("teams", ()) for each in team["duellists"]]
    seen: set[str] = set()
    for team, duellist in sorted(everyone, key=lambda pair: pair[1]["id"]):
        if fold(duellist["name"]) in seen:
            names = [each["name"] for _, each in everyone]
            duellist["name"] = recruit_name(team["name"], duellist["id"], names)
        seen.add(fold(duellist["name"]))


def enrol_the_cars(state: dict[str, Any]) -> None:
    """Up to version 2, a driver's wounds counted alike in Car Wars and in the league."""
    for car in state.get("vehicles", ()):
        car["in_the_league"] = True


def drop_standing_orders(state: dict[str, Any]) -> None:
    """Version 3 kept a duellist's standing order in the game. It is now a plan beside it."""
    for team in state.get("teams", ()):
        for duellist in team["duellists"]:
            duellist.pop("standing", None)
