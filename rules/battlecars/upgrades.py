"""Bringing a fight that an earlier release stored up to date."""

from typing import Any

from rules.text.names import look


def name_the_halted(fight: dict[str, Any]) -> None:
    """Version 1 marked a move that had ended in a stop as 99 points long."""
    for machine in fight.get("vehicles", ()):
        if machine.get("moved") == 99:
            machine |= {"moved": 0, "halted": True}


def keep_what_was_agreed(fight: dict[str, Any]) -> None:
    """Up to version 2 players chose their facing, and a car's side was one piece of armour."""
    fight.setdefault("house_rules", {}).setdefault("final-facing", "choose")
    fight["late_from"] = fight.get("next_vehicle", 1)
    for machine in fight.get("vehicles", ()):
        for side in ("left", "right") if machine["kind"] == "car" else ():
            for end in ("front", "rear"):
                machine["tracks"][f"{side}-{end}"] = dict(machine["tracks"][side])
        for attack in machine.get("may_answer", ()) if machine.get("locked") else ():
            attack["arcs"] = []


def keep_the_result(fight: dict[str, Any]) -> None:
    """Up to version 3, a side whose vehicles were removed had conceded to the one that was left."""
    vehicles = fight.get("vehicles", ())
    sides = {look(each.get("team", "")) or each["id"] for each in vehicles}
    if fight.pop("conceded", False) and len(sides) == 1:
        fight["contest"] = {
            "result": {"seats": [each["id"] for each in vehicles], "how": "conceded"}
        }
