"""A duellist's private order sheet: what it shows, and its menus and buttons."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property

from msgspec.structs import replace

from rules.carwars.arena.mechanics.marks import BODY, marks_for
from rules.carwars.car import Car
from rules.carwars.data.maneuvers import menu_of_maneuvers
from rules.carwars.data.shorthand import read_maneuver
from rules.carwars.mechanics.triggers import in_words, unready
from rules.carwars.plans.terms import USUAL_TURNS
from rules.carwars.screens.sheet import conditions, motion
from rules.carwars.supplies import supplies_of
from rules.core.commands import Command
from rules.core.pages import MENU_SIZE, THE_CLOCK, Choice, Menu, Offer, Page, open_offers
from rules.ldb.commands.options import LeagueCaller
from rules.ldb.data import BAILING
from rules.ldb.mechanics import orders
from rules.ldb.mechanics.identities import car_of
from rules.ldb.mechanics.kills import jump_damage
from rules.ldb.mechanics.orders import BAIL, NO_FIRE
from rules.ldb.mechanics.sealed_orders import peek
from rules.ldb.mechanics.shots import mounts_with
from rules.ldb.screens.drafts import Draft
from rules.ldb.screens.record_sheet import league_sheet
from rules.ldb.state import Duellist, League, Order
from rules.text.lines import Line, capital, note, spoken
from rules.text.measures import inches, mixed, plain
from rules.text.refusals import Refusal


def warning(game: League, car: Car, order: Order) -> str:
    """Tell a hidden car's owner whether this order gives it away."""
    if not game.entrants[car.id].hidden:
        return ""
    if order == Order():
        return "Flat out and straight, it stays hidden among the driverless phantoms."
    return "That reveals who drives it."


def _with_its_twins(car: Car, gun: str) -> str:
    mounts = mounts_with(car, gun)
    return f"Linked, so it fires {in_words(car, mounts)}" if mounts[1:] else ""


def _skidded(chosen: str) -> list[str]:
    """The chosen maneuver as each kind of skid."""
    with suppress(Refusal):
        if chosen and (turn := read_maneuver(chosen)):
            skids = [replace(turn, skid=True, controlled=0), *turn.with_each_controlled_skid()]
            return [each.spelt for each in skids]
    return []


class Sheet:
    """The sheet where the GM keeps the map, so that the bot can foresee nothing."""

    moves = ["straight", *(each.spelt for each in menu_of_maneuvers(on_a_map=False))]

    def __init__(self, caller: LeagueCaller, duellist: Duellist, draft: Draft) -> None:
        """With no draft, it opens on the order that is sealed."""
        self.game, self._rules, self._view = caller.game, caller.rules, caller.view
        self.duellist, self.car = duellist, car_of(self._view, duellist)
        self.sealed = peek(self._view, duellist.order)
        self.draft = Draft.of(self.sealed) if self.sealed and draft == Draft() else draft
        self.short = self.draft.in_short(self.game, self.car)  # as a button carries it
        self.order: Order | None = None
        self._fault = ""
        try:
            self.order = self.draft.order(self.game, self.car)
        except Refusal as fault:
            self._fault = str(fault)

    @cached_property
    def _weapon(self) -> str:
        with suppress(Refusal):
            fire = orders.read_fire(self.game, self.car, self.draft.fire or NO_FIRE)
            return fire if fire in self.car.guns else ""
        return ""

    @property
    def as_chosen(self) -> Draft:
        """The draft as its menus word it, with whatever stands where nothing was picked."""
        game, car, order = self.game, self.car, self.order
        full = self.draft.in_full(game, car)
        if not order:
            return full
        mph = orders.ordered_speed(game, car, order) * (-1 if order.reverse else 1)
        return Draft(
            str(plain(mph)),
            full.move or "straight",
            full.then or "straight",
            full.fire or NO_FIRE,
            full.completed(game, car).target,
            full.aim or BODY,
        )

    @property
    def can_aim(self) -> bool:
        return bool(self._weapon)

    def page(self) -> Page:
        game, car, order = self.game, self.car, self.order
        page = Page(f"{self.duellist.name} in {car.name}", is_planner=True)
        page.picture = league_sheet(game, car)
        page.lines += [Line(" · ".join([self._motion(), *conditions(car)])), supplies_of(car)]
        if self.sealed:
            page.lines.append(Line(orders.spelt_out(game, car, self.sealed), "Sealed"))
        if not order:
            page.lines.append(Line(self._fault, "Not yet"))
        elif order != self.sealed and (self.sealed or order.turns[1:] or order.aim):
            # Any other draft can be read from the menus.
            label = "Replace it with" if self.sealed else "Draft"
            page.lines.append(Line(orders.spelt_out(game, car, order), label))
        page.lines += self._outlook()
        if order and (advice := " ".join(filter(None, self._advice(order)))):
            page.lines.append(note(advice))
        return page

    def _motion(self) -> str:
        return motion(self.game, self.car)

    def _outlook(self) -> Iterable[Line]:
        return ()

    def _advice(self, order: Order) -> Iterator[str]:
        game, car = self.game, self.car
        speed = orders.ordered_speed(game, car, order)
        if 0 < speed < car.speed and not orders.room_to_turn(game, car, speed):
            yield "A braking car goes straight for an inch, so no maneuver fits at this speed."
        if order.fire == BAIL:
            jump, left = jump_damage(car.at_speed(speed)), car.tracks["driver"].remaining
            yield f"A jump at this speed does {jump} to its driver, who has {left} DP."
        if order != self.sealed:
            yield warning(game, car, order)
        if order != self.sealed and not game.arena:
            yield f"Seal gives it for this phase, and Seal and repeat for {USUAL_TURNS} seconds."

    def speeds(self) -> list[Choice]:
        game, top = self.game, orders.flat_out(self.game, self.car)
        return [
            Choice(
                str(plain(mph)),
                f"{mixed(abs(mph))} mph{' in reverse' if mph < 0 else ''}: "
                f"{inches(game.moves(abs(mph)))} this phase",
                "flat out" if mph == top else "",
            )
            for mph in orders.speeds(game, self.car)
        ]

    def maneuvers(self, option: str) -> list[Choice]:
        """The menu is empty where there is nothing to choose and nothing to put right."""
        game, car, draft = self.game, self.car, self.draft
        draft = replace(draft, then=None) if option == "move" else draft
        chosen = getattr(draft, option) or ""
        offered = [self.moves[0], *_skidded(chosen), *self.moves[1:]]
        legal = [m for m in offered if draft.can_drive(game, car, **{option: m})]
        needs_mending = not self.draft.can_drive(game, car)
        if not (legal[1:] or needs_mending):
            return []
        return [Choice(move, capital(str(read_maneuver(move) or move))) for move in legal]

    def firing_actions(self) -> list[Choice]:
        game, car, bailing = self.game, self.car, self.game.entrants[self.car.id].bailing
        can_aim = car.can_aim and len(game.running_cars) > 1
        choices = [Choice(NO_FIRE, "No fire")]
        if car.stunned:
            return choices
        choices += [
            Choice(name, capital(spoken(name)), _with_its_twins(car, name))
            for name in car.guns
            if can_aim and not unready(car, name)
        ]
        choices += [
            Choice(kind, f"Drop {spoken(kind)}")
            for kind in game.droppers
            if orders.can_drop(car, kind)
        ]
        if self.draft.can_drive(game, car, fire=BAIL):
            label = f"Bail out, {bailing + 1} of {len(BAILING)}"
            hurts = f", for {jump_damage(car)} damage" if bailing + 1 == len(BAILING) else ""
            choices.append(Choice(BAIL, label, BAILING[bailing] + hurts))
        return choices

    @property
    def _others(self) -> list[Car]:
        return self.game.cars_but(self.car) if self._weapon else []

    def targets(self) -> list[Choice]:
        return [Choice(each.name, each.name) for each in self._others]

    def aims(self) -> list[Choice]:
        aims = marks_for(self.car) if self._weapon else []
        choices = [Choice(aim, capital(orders.in_words(aim)), self._odds_at(aim)) for aim in aims]
        return choices and [Choice(BODY, "The side that faces you", self._odds_at("")), *choices]

    def _odds_at(self, aim: str) -> str:
        return ""


# A phone has room for four menus, so each of these takes the place of another while it is shown.
_SECOND_MANEUVER, _AIM = 1, 2
Redraw = Callable[[str, Draft, int], Offer]  # from a label, a draft, and the spare menu to show


def seals(sheet: Sheet, give_order: type[Command]) -> list[Offer]:
    if not sheet.order:
        return []
    draft = sheet.draft.completed(sheet.game, sheet.car).in_short(sheet.game, sheet.car)
    if not (sheet.order.target or sheet.order.nearest):
        draft = replace(draft, target=None)
    if not sheet.order.aim:
        draft = replace(draft, aim=None)
    values = {"duellist": sheet.duellist.ref, **draft.values}
    seal = Offer("Seal", give_order, values, THE_CLOCK, weight="owed")
    repeat = Offer("Seal and repeat", give_order, values | {"standing": True}, THE_CLOCK)
    return open_offers((sheet.order != sheet.sealed, seal), (not sheet.game.arena, repeat))


def changes(sheet: Sheet, redraw: Redraw, spare: int) -> list[Offer]:
    draft, blank = sheet.draft, Draft().completed(sheet.game, sheet.car)
    second, aiming = spare == _SECOND_MANEUVER, spare == _AIM
    can_turn_twice = draft.move not in (None, "straight") and sheet.maneuvers("then")
    is_crowded = can_turn_twice and sheet.can_aim  # the row holds five, and two are the seals
    return open_offers(
        (second, redraw("First maneuver", sheet.short, 0)),
        (not second and can_turn_twice, redraw("Second maneuver", sheet.short, _SECOND_MANEUVER)),
        (sheet.can_aim, redraw("Target" if aiming else "Aim", sheet.short, 0 if aiming else _AIM)),
        (not is_crowded and draft not in (Draft(), blank), redraw("Start again", blank, 0)),
    )


def menus(sheet: Sheet, redraw: Redraw, spare: int) -> list[Menu]:
    full = sheet.as_chosen

    def menu(label: str, option: str, choices: list[Choice], **cleared: None) -> Menu:
        """The menu's own option stays unabbreviated, so that it shows as the one chosen."""
        draft = replace(sheet.short, **{option: getattr(full, option)}, **cleared)
        return Menu(redraw(label, draft, spare), option, choices[:MENU_SIZE])

    if spare == _SECOND_MANEUVER:
        steering = menu("Second maneuver", "then", sheet.maneuvers("then"))
    elif sheet.order:
        steering = menu("Maneuver", "move", sheet.maneuvers("move"))
    else:  # a second maneuver may be what no longer fits
        steering = menu("Maneuver", "move", sheet.maneuvers("move"), then=None)
    every = [
        menu("Speed", "speed", sheet.speeds()),
        steering,
        menu("Fire", "fire", sheet.firing_actions()),
        menu("Aim", "aim", sheet.aims())
        if spare == _AIM
        else menu("Target", "target", sheet.targets()),
    ]
    return [each for each in every if each.choices]
