"""What a duellist's private order sheet shows, and the choices on it."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from msgspec.structs import replace

from rules.carwars.arena.mechanics.foresight import Foresight
from rules.carwars.arena.mechanics.shots import Prospect, best_at_each, prospects
from rules.carwars.car import Car
from rules.carwars.data.maneuvers import read_maneuver
from rules.carwars.mechanics.maneuvers import ANGLES
from rules.carwars.mechanics.triggers import in_words, unready, with_its_link
from rules.carwars.screens.sheet import conditions, motion
from rules.common.lookup.odds import rough_percent
from rules.core.pages import Choice, Page
from rules.ldb.commands.options import LeagueCaller
from rules.ldb.data import BAILING
from rules.ldb.mechanics.identities import car_of
from rules.ldb.mechanics.orders import (
    BAIL,
    NO_FIRE,
    Target,
    can_drop,
    flat_out,
    ordered_speed,
    read_fire,
    room_to_turn,
    speeds,
    spelt_out,
)
from rules.ldb.mechanics.preview import foresee
from rules.ldb.mechanics.sealed_orders import peek
from rules.ldb.mechanics.shots import find_target, mounts_with
from rules.ldb.screens.drafts import Draft
from rules.ldb.screens.picture import sketch_league
from rules.ldb.screens.report import name_of
from rules.ldb.state import Duellist, League, Order
from rules.space.arena_sketch import ArenaSketch
from rules.text.lines import Line, capital, note, spoken
from rules.text.measures import inches, mixed, plain
from rules.text.refusals import Refusal

_SIDES = ("left", "right")
MOVES = [
    "straight",
    *(f"{side} {angle}" for side in _SIDES for angle in ANGLES),
    *(f"{kind} {side}" for kind in ("drift", "steep drift", "swerve 15") for side in _SIDES),
    *("wheelie", "come down", "jump", "two wheel left", "two wheel right"),
    *("bootlegger", "t-stop", "pivot"),
]
_ON_THE_MAP = [
    *MOVES[:-3],
    *(f"{kind} {side}" for kind in ("bootlegger", "t-stop") for side in _SIDES),
    *(f"pivot {side} {angle}" for side in _SIDES for angle in (45, 90, 135, 180)),
]
_MOST_IN_ARC = 4


def warning(game: League, car: Car, order: Order) -> str:
    if not game.entrants[car.id].hidden:
        return ""
    if order == Order():
        return "Flat out and straight, it stays hidden among the driverless phantoms."
    return "That reveals who drives it."


def _with_its_twins(car: Car, gun: str) -> str:
    mounts = mounts_with(car, gun)
    return f"Linked, so it fires {in_words(car, mounts)}" if mounts[1:] else ""


class Sheet:
    def __init__(self, caller: LeagueCaller, duellist: Duellist, draft: Draft) -> None:
        """With no draft, it opens on the order that is sealed."""
        self.game, self._rules, self._view = caller.game, caller.rules, caller.view
        self.duellist, self.car = duellist, car_of(self._view, duellist)
        self.sealed = peek(self._view, duellist.order)
        self.draft = Draft.of(self.sealed) if self.sealed and draft == Draft() else draft
        self.order: Order | None = None
        self._fault = ""
        try:
            self.order = self.draft.order(self.game, self.car)
        except Refusal as fault:
            self._fault = str(fault)

    @cached_property
    def _seen(self) -> Foresight | None:
        if not (self.game.arena and self.order):
            return None
        return foresee(self._rules, self._view, self.car, self.order)

    @cached_property
    def _weapon(self) -> str:
        with suppress(Refusal):
            fire = read_fire(self.game, self.car, self.draft.fire or NO_FIRE)
            return fire if fire in self.car.guns else ""
        return ""

    @cached_property
    def _shots(self) -> list[Prospect]:
        """From where it would end: with the chosen weapon, or else with its best at each."""
        if not self._seen:
            return []
        game, car = self._seen.scene.game, self._seen.journey.car
        found = prospects(game, car, [each for each in game.running_cars if each is not car])
        trigger = self._weapon and with_its_link(car, self._weapon)
        return best_at_each(each for each in found if trigger in ("", each.trigger))

    def page(self) -> Page:
        game, car, order = self.game, self.car, self.order
        page = Page(f"{self.duellist.name} in {car.name}")
        page.lines.append(Line(" · ".join([motion(game, car), *conditions(car)])))
        if self.sealed:
            label = "Standing" if self.duellist.standing else "Sealed"
            page.lines.append(Line(spelt_out(game, car, self.sealed), label))
        if not order:
            page.lines.append(Line(self._fault, "Not yet"))
        elif order != self.sealed:
            page.lines.append(
                Line(spelt_out(game, car, order), "Replace it with" if self.sealed else "Draft")
            )
        page.lines += self._outlook()
        if order and (advice := " ".join(filter(None, self._advice(order)))):
            page.lines.append(note(advice))
        page.picture = self._picture() if game.arena else None
        return page

    def _advice(self, order: Order) -> Iterator[str]:
        game, car = self.game, self.car
        speed = ordered_speed(game, car, order)
        if 0 < speed < car.speed and not room_to_turn(game, car, speed):
            yield "A braking car goes straight for an inch, so no maneuver fits at this speed."
        if order != self.sealed:
            yield warning(game, car, order)
            yield "Seal gives it for this phase, and Keep to it for each, until danger lies ahead."

    def _outlook(self) -> Iterator[Line]:
        if not ((seen := self._seen) and self.order):
            return
        game, car = seen.scene.game, seen.journey.car
        if seen.chance < 1:
            yield Line(f"{rough_percent(seen.chance)} to keep it", "Control")
        yield from (met := seen.lines())
        in_arc = [f"{self._called(s.target)} {rough_percent(s.chance)}" for s in self._shots]
        yield Line(" · ".join(in_arc[:_MOST_IN_ARC]) or "nobody that it could hit", "In arc")
        if self._weapon:
            found = find_target(game, car, self.order)
            yield Line(
                self._called(found[0]) if found else "nobody, and spends nothing",
                "Fires at",
            )
        if met or in_arc:
            yield note("That is if all the others go straight on.")

    def _is_its_mate(self, car: Car) -> bool:
        team = self.game.team_of(self.duellist)
        return any(car_of(self._view, each).id == car.id != self.car.id for each in team.duellists)

    def _called(self, car: Car) -> str:
        name = name_of(self.game, car.id)
        return f"{name} (your team-mate)" if self._is_its_mate(car) else name

    def _picture(self) -> ArenaSketch:
        number, pose = self.game.vehicles.index(self.car) + 1, self.car.map_counter.pose
        sketch = sketch_league(self._rules, self.game, pose.xy)
        own = [n for n, each in enumerate(self.game.vehicles, 1) if self._is_its_mate(each)]
        own.append(number)
        pieces = [replace(piece, up=piece.number == number) for piece in sketch.pieces]
        pieces = [
            replace(p, caption=f"{p.caption}, yours") if p.number in own else p for p in pieces
        ]
        if not (seen := self._seen):
            return replace(sketch, pieces=pieces)
        return replace(sketch, pieces=pieces, ghost=seen.ghost(self._shots[:_MOST_IN_ARC]))

    def speeds(self) -> list[Choice]:
        game, top = self.game, flat_out(self.game, self.car)
        return [
            Choice(
                str(plain(mph)),
                f"{mixed(abs(mph))} mph{' in reverse' if mph < 0 else ''}: "
                f"{inches(game.moves(abs(mph)))} this phase",
                "flat out" if mph == top else "",
            )
            for mph in speeds(game, self.car)
        ]

    def maneuvers(self, option: str) -> list[Choice]:
        """None where there is nothing to choose, and nothing to put right."""
        game, car, draft = self.game, self.car, self.draft
        draft = replace(draft, then=None) if option == "move" else draft
        moves = _ON_THE_MAP if game.arena else MOVES
        chosen = getattr(draft, option) or ""
        skidded = [] if "skid" in chosen or not chosen else [f"{chosen} skid"]
        legal = [
            m for m in (moves[0], *skidded, *moves[1:]) if draft.can_drive(game, car, **{option: m})
        ]
        needs_mending = not self.draft.can_drive(game, car)
        if not (legal[1:] or needs_mending):
            return []
        return [Choice(move, capital(str(read_maneuver(move) or move))) for move in legal]

    def firing_actions(self) -> list[Choice]:
        game, car, bailing = self.game, self.car, self.game.entrants[self.car.id].bailing
        can_aim = car.can_aim and len(game.running_cars) > 1
        choices = [Choice(NO_FIRE, "No fire")]
        choices += [
            Choice(name, capital(spoken(name)), _with_its_twins(car, name))
            for name in car.guns
            if can_aim and not unready(car, name)
        ]
        choices += [
            Choice(kind, f"Drop {spoken(kind)}") for kind in game.droppers if can_drop(car, kind)
        ]
        if self.draft.can_drive(game, car, fire=BAIL):
            choices.append(
                Choice(BAIL, f"Bail out, {bailing + 1} of {len(BAILING)}", BAILING[bailing])
            )
        return choices

    def targets(self) -> list[Choice]:
        game = self.game
        others = [each for each in game.running_cars if each.id != self.car.id and self._weapon]
        if not (game.arena and others):
            return [Choice(each.name, each.name) for each in others]
        chances = {each.target.id: each.chance for each in self._shots}
        choices = [Choice("nearest", "The nearest in arc")]
        for nearest, suffix in ((True, ", or else the nearest"), (False, " alone")):
            for each in sorted(others, key=lambda each: -chances.get(each.id, 0)):
                odds = f"{rough_percent(chances[each.id])} to hit" if each.id in chances else ""
                name = " ".join(dict.fromkeys([each.name, name_of(game, each.id)]))
                name += " (your team-mate)" if self._is_its_mate(each) else ""
                choices.append(Choice(str(Target(each.id, nearest)), name + suffix, odds))
        return choices
