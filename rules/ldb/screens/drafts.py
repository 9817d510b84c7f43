"""An order that is still being chosen, as the text that a button carries. It may be at fault."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Self

from msgspec import Struct
from msgspec.structs import asdict, astuple, replace

from rules.carwars.arena.mechanics.marks import BODY, marks_for, read_mark
from rules.carwars.car import Car
from rules.carwars.data.maneuvers import Maneuver
from rules.carwars.data.shorthand import read_maneuver
from rules.ldb.mechanics.orders import (
    BAIL,
    asked_by,
    compose_order,
    read_fire,
    read_new_speed,
    read_target,
    unasked_speed,
)
from rules.ldb.state import League, Order
from rules.text.refusals import Refusal


class Draft(Struct, frozen=True):
    speed: str | None = None
    move: str | None = None
    then: str | None = None
    fire: str | None = None
    target: str | None = None
    aim: str | None = None

    @classmethod
    def of(cls, order: Order) -> Self:
        speed, target = asked_by(order)
        move, then, *_ = *(turn.spelt for turn in order.turns), None, None
        mph = speed if isinstance(speed, str) else f"{speed:g}"
        return cls(mph, move, then, order.fire or None, target and str(target), order.aim or None)

    @classmethod
    def unpacked(cls, text: str | None) -> Self:
        return cls(
            *(part or None for part in (text or "").split(";")[: len(cls.__struct_fields__)])
        )

    @property
    def packed(self) -> str:
        return ";".join(part or "" for part in astuple(self)).rstrip(";")

    @property
    def values(self) -> dict[str, object]:
        return {name: text for name, text in asdict(self).items() if text}

    def _turns(self) -> Iterator[tuple[str, Maneuver]]:
        for option, text in (("move", self.move), ("then", self.then)):
            if text and (turn := read_maneuver(text)):
                yield option, turn

    def in_short(self, game: League, car: Car) -> Self:
        """Write the draft as briefly as possible, since a button holds little."""
        short: dict[str, str] = {}
        with suppress(Refusal):
            short |= {option: turn.in_short for option, turn in self._turns()}
            if self.fire and (gun := read_fire(game, car, self.fire)) in car.guns:
                short["fire"] = f"#{car.guns.index(gun) + 1}"
            if self.aim and (aim := read_mark(car, self.aim)):
                short["aim"] = f"#{marks_for(car).index(aim) + 1}"
        return replace(self, **short)

    def in_full(self, game: League, car: Car) -> Self:
        """Write the draft as the menus' choices do, whatever a button made of it."""
        full: dict[str, str] = {}
        with suppress(Refusal):
            full |= {option: turn.spelt for option, turn in self._turns()}
            if self.fire:
                full["fire"] = read_fire(game, car, self.fire)
            if self.aim:
                full["aim"] = read_mark(car, self.aim) or BODY
        return replace(self, **full)

    def completed(self, game: League, car: Car) -> Self:
        """Fill in the speed and target that are meant where none has been chosen."""
        is_aimed = game.arena and self.fire and read_fire(game, car, self.fire) in car.guns
        target = self.target or ("nearest" if is_aimed else None)
        return replace(self, speed=self.speed or str(unasked_speed(game, car)), target=target)

    def order(self, game: League, car: Car) -> Order:
        draft, turns = self.completed(game, car), dict(self._turns())
        speed = read_new_speed(draft.speed or "")
        fire = draft.fire and read_fire(game, car, draft.fire)
        target = (
            read_target(game, draft.target) if draft.target and fire in (None, *car.guns) else None
        )
        aim = read_mark(car, draft.aim) if draft.aim and fire in car.guns else ""
        order = compose_order(game, car, speed, list(turns.values()), fire, target, aim)
        for option, turn in turns.items():
            turn.need_angle(option)
        return order

    def can_drive(self, game: League, car: Car, **changes: str | None) -> bool:
        """Say whether the draft would be legal with these changes, leaving its shot aside."""
        draft = replace(self, **changes)
        try:
            replace(draft, fire=BAIL if draft.fire == BAIL else None, target=None).order(game, car)
        except Refusal:
            return False
        return True
