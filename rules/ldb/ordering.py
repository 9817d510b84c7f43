"""Giving orders: typed, or chosen on a private sheet."""

from typing import Annotated, Literal

from msgspec import structs

from rules.carwars.arming import unready
from rules.carwars.car import Car
from rules.carwars.display import conditions, motion
from rules.carwars.steering import ANGLES
from rules.carwars.turns import Turn, read_turn
from rules.core.commands import Command
from rules.core.engine import Move
from rules.core.options import Option, Typed, parsed, values_of
from rules.core.pages import MENU_SIZE, THE_CLOCK, Choice, Menu, Offer, Page, offer
from rules.core.vehicles import Ref
from rules.core.views import View
from rules.ldb.action import (
    LeagueAction,
    LeagueCaller,
    LeagueScene,
    OwnRacer,
    car_names,
    car_of,
    date_seals,
    need_stage,
    only_own_racer,
    open_claims,
    own_duellists,
    racer,
    read_car,
    read_own_racer,
)
from rules.ldb.orders import (
    BAIL,
    NO_FIRE,
    NewSpeed,
    Order,
    compose_order,
    flat_out,
    read_fire,
    read_new_speed,
    speeds,
)
from rules.ldb.resolving import drive
from rules.ldb.state import Duellist, League
from rules.ldb.values import BAILING
from rules.referee.commands import Look, Restricted
from rules.referee.store import Archive
from rules.text.lines import Line, capital, note, spoken
from rules.text.measures import inches, mixed, plain
from rules.text.refusals import Refusal

_MOVES = [
    "straight",
    *(f"{side} {angle}" for side in ("left", "right") for angle in ANGLES),
    *(
        f"{kind} {side}"
        for kind in ("drift", "steep drift", "swerve 15")
        for side in ("left", "right")
    ),
    *("bootlegger", "t-stop", "pivot"),
]


def _moves(caller: LeagueCaller, typed: Typed) -> list[str]:
    return _MOVES


def _speeds(caller: LeagueCaller, typed: Typed) -> list[str]:
    return ["max", "hold"]


def _fire_actions(caller: LeagueCaller, typed: Typed) -> list[str]:
    """The same for every car, so that it gives none away."""
    weapons = [name for car in caller.game.vehicles[:1] for name in car.guns]
    return [*weapons, *caller.game.droppers, BAIL]


def _read_fire(caller: LeagueCaller, text: str, typed: Typed) -> str:
    duellist = racer(caller.game, typed["duellist"])
    return read_fire(caller.game, car_of(caller.view, duellist), text)


def _warning(game: League, car: Car, order: Order) -> str:
    if not game.entrants[car.id].hidden:
        return ""
    return (
        "Flat out and straight, it stays hidden among the driverless phantoms."
        if order == Order()
        else "That reveals who drives it."
    )


def _unasked_speed(game: League, car: Car) -> Literal["max", "hold"]:
    """Only a hidden car has cause to go flat out unasked."""
    return "max" if game.entrants[car.id].hidden else "hold"


class GiveOrder(LeagueAction, Restricted, frozen=True):
    """Seal this phase's speed, movement and fire. You can revise them until the reveal"""

    slash = "ldb order"
    role = "move"
    odds = {"kept_control": "Keeps control"}
    topic = "orders"

    duellist: OwnRacer = None
    speed: Annotated[
        NewSpeed | None,
        Option(
            "The new mph, max or hold. Leave it out to use the order sheet",
            read=parsed(read_new_speed),
            suggest=_speeds,
            secret=True,
        ),
    ] = None
    move: Annotated[
        Turn | None,
        Option(
            "Such as left 45 or drift right. Add at 2 to make it in the second inch",
            read=parsed(read_turn),
            suggest=_moves,
            secret=True,
        ),
    ] = None
    then: Annotated[
        Turn | None,
        Option(
            'A second maneuver, if it moves 2" or more',
            read=parsed(read_turn),
            suggest=_moves,
            secret=True,
        ),
    ] = None
    fire: Annotated[
        str | None,
        Option(
            "A weapon, a dropper or bail-out", read=_read_fire, suggest=_fire_actions, secret=True
        ),
    ] = None
    target: Annotated[
        Ref | None, Option("The car to fire at", read=read_car, suggest=car_names, secret=True)
    ] = None

    @classmethod
    def detour(cls, typed: Typed) -> type[Command] | None:
        return None if "speed" in typed or typed["odds"] else OrderSheet

    def permit(self, caller: LeagueCaller) -> None:
        date_seals(caller, self.duellist or 0)

    def order(self, view: View[League] | LeagueScene) -> tuple[Car, Order]:
        game = view.game
        need_stage(game, "orders")
        car = car_of(view, racer(game, self.duellist))
        asked = _unasked_speed(game, car) if self.speed is None else self.speed
        turns = {name: turn for name, turn in (("move", self.move), ("then", self.then)) if turn}
        order = compose_order(game, car, asked, list(turns.values()), self.fire, self.target)
        for name, turn in turns.items():  # last, so that any answer will be taken
            turn.need_angle(name)
        return car, order

    def resolve(self, scene: LeagueScene) -> str:
        (car, order), game = self.order(scene), scene.game
        duellist = game.duellist(self.duellist)
        duellist.order = scene.seal(order.encode())
        sealed_for = f"Sealed for {duellist.name} in {car.name}: {order.in_words(game, car)}."
        scene.aside = " ".join(filter(None, [scene.aside, sealed_for, _warning(game, car, order)]))
        scene.only_counts = True
        sealed = sum(bool(each.order) for each in game.racing)
        scene.record(sealed=duellist.order, orders_in=sealed)
        return f"Orders: {sealed} of {len(game.racing)} in"

    def for_odds(self) -> tuple[Move, str]:
        return _DriveNow(self), ""


class _DriveNow(Move, frozen=True):
    given: GiveOrder

    def resolve(self, scene: LeagueScene) -> str:
        car, order = self.given.order(scene)
        scene.record(kept_control=drive(scene, scene.involve(car), order))
        return ""


class OrderSheet(Look, frozen=True):
    """It holds a draft of GiveOrder's options as text, since a draft may be at fault."""

    slash = "ldb sheet"
    typed = False
    private = True
    belongs_to = League

    duellist: str | None = None
    speed: str | None = None
    move: str | None = None
    then: str | None = None
    fire: str | None = None
    target: str | None = None

    async def show(self, caller: LeagueCaller, archive: Archive) -> Page:
        need_stage(caller.game, "orders")
        game = caller.game
        own = sorted(
            (d for d in own_duellists(caller) if d in game.racing), key=lambda d: bool(d.order)
        )
        if not (own or self.duellist) and (claims := open_claims(caller)):
            return Page("Claim a team to give its orders", offers=claims)
        if self.duellist:
            duellist = racer(game, read_own_racer(caller, self.duellist, {}))
        else:
            duellist = own[0] if own else racer(game, only_own_racer(caller, {}))
        view = caller.view
        car, draft = car_of(view, duellist), structs.replace(self, duellist=str(duellist.ref))
        page = Page(
            f"{duellist.name} in {car.name}",
            [Line(" · ".join([motion(game, car), *conditions(car)]))],
        )
        if sealed := view.peek(duellist.order):
            page.lines.append(Line(Order.decode(sealed).in_words(game, car), "Sealed"))
        values = {"speed": _unasked_speed(game, car), **values_of(draft)}
        try:
            _, order = caller.read(GiveOrder, values).order(view)
        except Refusal as fault:
            page.lines.append(Line(str(fault), "Not yet"))
        else:
            if order.encode() != sealed:
                label = "Replace it with" if duellist.order else "Draft"
                page.lines.append(Line(order.in_words(game, car), label))
                page.lines.append(
                    note(f"{_warning(game, car, order)} It counts once you press Seal.".strip())
                )
                page.offers.append(Offer("Seal", GiveOrder, values, THE_CLOCK, weight="likely"))
        page.menus = draft.menus(caller, car)
        if draft != OrderSheet(draft.duellist):
            page.offers.append(_sheet_offer("Start again", duellist))
        page.offers += [_sheet_offer(other.name, other) for other in own if other != duellist][:2]
        return page

    def _drivable(self, caller: LeagueCaller, **changes: str | None) -> bool:
        """Whether the draft would be legal with these changes, whatever becomes of its shot."""
        draft = structs.replace(self, **changes)
        draft = structs.replace(draft, fire=BAIL if draft.fire == BAIL else None, target=None)
        try:
            caller.read(GiveOrder, values_of(draft)).order(caller.view)
        except Refusal:
            return False
        return True

    def _menu(self, label: str, option: str, choices: list[Choice]) -> Menu:
        return Menu(offer(label, self, about=None), option, choices[:MENU_SIZE])

    def _move_menus(self, caller: LeagueCaller) -> list[Menu]:
        """Buttons need the fifth row, so one menu serves for both maneuvers."""
        first = structs.replace(self, then=None)
        steps = [(first, "Maneuver", "move")]
        if self.move not in (None, "straight"):
            steps.insert(0, (self, "Second maneuver", "then"))
        for draft, label, option in steps:
            legal = [move for move in _MOVES if draft._drivable(caller, **{option: move})]
            if legal[1:] or (legal and option == "move" and not self._drivable(caller)):
                return [draft._menu(label, option, [Choice(move, capital(move)) for move in legal])]
        return []

    def menus(self, caller: LeagueCaller, car: Car) -> list[Menu]:
        game = caller.game
        top, bailing = flat_out(game, car), game.entrants[car.id].bailing
        mph = [
            Choice(
                str(plain(speed)),
                f"{mixed(speed)} mph: {inches(game.moves(speed))} this phase",
                "flat out" if speed == top else "",
            )
            for speed in speeds(game, car)
        ]
        targets = [Choice(each.name, each.name) for each in game.running_cars if each is not car]
        weapons = [n for n in car.guns if targets and car.can_aim and not unready(car, n)]
        fire = [
            Choice(NO_FIRE, "No fire"),
            *(Choice(name, capital(spoken(name))) for name in weapons),
        ]
        fire += [Choice(kind, f"Drop {kind}") for kind in game.droppers]
        if self._drivable(caller, fire=BAIL):
            label = f"Bail out, {bailing + 1} of {len(BAILING)}"
            fire.append(Choice(BAIL, label, BAILING[bailing]))
        menus = [
            self._menu("Speed", "speed", mph),
            *self._move_menus(caller),
            self._menu("Fire", "fire", fire),
        ]
        if self.fire in weapons:
            menus.append(self._menu("Target", "target", targets))
        return menus


def _sheet_offer(label: str, duellist: Duellist) -> Offer:
    return offer(label, OrderSheet(str(duellist.ref)), about=None)


GIVE_ORDERS = offer("Give orders", OrderSheet(), about=None, weight="likely")
