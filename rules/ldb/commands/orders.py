"""The commands that give an order and open its sheet."""

from typing import Annotated

from msgspec.structs import replace

from rules.carwars.arena.mechanics.marks import marks_for, read_mark
from rules.carwars.car import Car
from rules.carwars.data.maneuvers import Maneuver
from rules.carwars.data.shorthand import read_maneuver
from rules.carwars.mechanics.outcomes import kept_control
from rules.carwars.plans.terms import USUAL_TURNS
from rules.common.turns.conceding import concede_offers
from rules.core.commands import Command
from rules.core.engine import Move
from rules.core.options import Option, Typed, parsed
from rules.core.pages import Offer, Page, fits_a_button
from rules.ldb.commands import options
from rules.ldb.commands.options import LeagueAction, LeagueCaller
from rules.ldb.data import BAILING
from rules.ldb.mechanics import orders
from rules.ldb.mechanics.identities import car_of, reveal
from rules.ldb.mechanics.movement import drive
from rules.ldb.mechanics.orders import BAIL, NewSpeed, Target
from rules.ldb.mechanics.preview import drive_alone
from rules.ldb.mechanics.sealed_orders import peek, seal
from rules.ldb.screens.drafts import Draft
from rules.ldb.screens.map_sheet import MapSheet
from rules.ldb.screens.order_sheet import Sheet, changes, menus, seals, warning
from rules.ldb.state import Duellist, DuellistRef, League, LeagueScene, LeagueView, Order
from rules.referee.commands import LeadsOn, Prompt, Restricted
from rules.text.refusals import Question, Refusal

MatesDraft = Annotated[str | None, Option("", length=80, typed=False, secret=True)]


def _fire_actions(caller: LeagueCaller, typed: Typed) -> list[str]:
    """The list is the same for every car, so that it gives none away."""
    weapons = [name for car in caller.game.vehicles[:1] for name in car.guns]
    return [*weapons, *caller.game.droppers, BAIL]


def _targets(caller: LeagueCaller, typed: Typed) -> list[str]:
    names = options.car_names(caller, typed)
    if not caller.game.arena:
        return names
    return ["nearest", *names, *(f"{name} or nearest" for name in names)]


def _maneuver(description: str) -> Option[LeagueCaller]:
    read = parsed(read_maneuver)
    return Option(description, read=read, suggest=lambda caller, typed: Sheet.moves, secret=True)


def _read_duellist(caller: LeagueCaller, text: str, typed: Typed) -> DuellistRef:
    options.need_stage(caller.game, "orders")
    duellist = options.find_duellist(caller.game, text)
    if typed.get("public") and duellist not in options.own_duellists(caller):
        caller.need_gm("give another team's order")
        return duellist.ref
    try:
        return options.read_own_racer(caller, text, typed)
    except Refusal as refusal:
        if not caller.is_gm:
            raise
        words = f"{refusal} A GM can give one for an absent team, with public:True."
        raise Question(words, "public", {"Give it in public": True}) from None


def _read_fire(caller: LeagueCaller, text: str, typed: Typed) -> str:
    game = caller.game
    duellist = options.racer(game, typed["duellist"])
    car = game.vehicles[0] if typed.get("public") else car_of(caller.view, duellist)
    return orders.read_fire(game, car, text)


def _means_the_sealed_one(caller: LeagueCaller, typed: Typed) -> bool:
    """Where no part of an order is typed, the one that is already sealed is meant."""
    if typed.get("public") or typed.keys() & Draft.__struct_fields__:
        return False
    return bool(caller.game.duellist(typed["duellist"]).order)


class GiveOrder(LeagueAction, Restricted, LeadsOn, frozen=True):
    """Seal this phase's speed, movement and fire. You can revise them until the reveal"""

    slash = "ldb order"
    odds = {"kept_control": "Keeps control"}
    topic = "orders"

    duellist: Annotated[DuellistRef | None, options.which_duellist(_read_duellist)] = None
    speed: Annotated[
        NewSpeed | None,
        Option(
            "The new mph, max, hold or reverse 5. Leave it out to use the order sheet",
            read=parsed(orders.read_new_speed),
            suggest=lambda caller, typed: ["max", "hold"],
            secret=True,
        ),
    ] = None
    move: Annotated[
        Maneuver | None,
        _maneuver("Such as left 45 or drift right. Add at 2 to make it in the second inch"),
    ] = None
    then: Annotated[Maneuver | None, _maneuver('A second maneuver, if it moves 2" or more')] = None
    fire: Annotated[
        str | None,
        Option(
            "A weapon, a dropper or bail-out",
            length=64,
            read=_read_fire,
            suggest=_fire_actions,
            secret=True,
        ),
    ] = None
    target: Annotated[
        Target | None,
        Option(
            "A car, nearest, or a car or nearest",
            read=lambda caller, text, typed: orders.read_target(caller.game, text),
            suggest=_targets,
            secret=True,
        ),
    ] = None
    aim: Annotated[
        str | None,
        Option(
            "A side, the turret, a tyre, or tyre for the weakest in sight",
            read=lambda caller, text, typed: read_mark(caller.game.vehicles[0], text),
            suggest=lambda caller, typed: [
                a for car in caller.game.vehicles[:1] for a in marks_for(car)
            ],
            secret=True,
        ),
    ] = None
    standing: Annotated[
        bool, Option("Also make it a plan, to repeat for 3 seconds", secret=True)
    ] = False
    public: Annotated[bool, Option("For a GM: give an absent team's order, for all to see")] = False
    as_sealed: Annotated[bool, Option("", left_out=_means_the_sealed_one, typed=False)] = False
    other: MatesDraft = None

    @classmethod
    def detour(cls, typed: Typed) -> type[Command] | None:
        is_whole = "speed" in typed or any(map(typed.get, ("odds", "standing", "public")))
        return None if is_whole else OrderSheet

    @classmethod
    def as_written(cls, duellist: Duellist, written: Order) -> "GiveOrder":
        speed, target = orders.asked_by(written)
        move, then, *_ = *written.turns, None, None
        return cls(
            duellist.ref,
            speed,
            move,
            then,
            written.fire or None,
            target,
            written.aim or None,
        )

    def permit(self, caller: LeagueCaller) -> None:
        options.date_seals(caller, self.duellist or 0)

    def private_offers(self, game: League) -> list[Offer]:
        """The team-mate's sheet, with whatever was drafted on it."""
        duellist = game.duellist(self.duellist)
        mates = [d for d in game.team_of(duellist).duellists if d != duellist and d in game.racing]
        draft = Draft.unpacked(self.other)
        return [_sheet_button(d.name, d, draft, "") for d in mates if self.other or not d.order]

    def friends_aimed_at(self, view: LeagueView) -> list[str]:
        """A team knows its own cars. A GM's public order must not show which they are."""
        if self.public or not (self.target and self.target.car):
            return []
        game, duellist = view.game, view.game.duellist(self.duellist)
        mates = [each for each in game.team_of(duellist).duellists if each in game.racing]
        cars = (car_of(view, each) for each in mates if each is not duellist)
        return [car.name for car in cars if car.id == self.target.car]

    def order(self, view: LeagueView | LeagueScene) -> tuple[Car, Order]:
        game = view.game
        options.need_stage(game, "orders")
        duellist = options.racer(game, self.duellist)
        car = car_of(view, duellist)
        if self.as_sealed and (sealed := peek(view, duellist.order)):
            return car, sealed
        asked = orders.unasked_speed(game, car) if self.speed is None else self.speed
        turns = [turn for turn in (self.move, self.then) if turn]
        order = orders.compose_order(
            game, car, asked, turns, self.fire, self.target, self.aim or ""
        )
        self._need_angles()  # It asks last, so that any answer will be taken.
        return car, order

    def _need_angles(self) -> None:
        for name, turn in (("move", self.move), ("then", self.then)):
            if turn:
                turn.need_angle(name)

    def _seal(self, scene: LeagueScene, order: Order) -> str:
        game, duellist = scene.game, scene.game.duellist(self.duellist)
        duellist.order = seal(scene, order)
        sealed = sum(bool(each.order) for each in game.racing)
        scene.record(sealed=duellist.order, orders_in=sealed)
        return f"Orders: {sealed} of {len(game.racing)} in"

    def resolve(self, scene: LeagueScene) -> str:
        if self.public:
            return self._in_public(scene)
        (car, order), game = self.order(scene), scene.game
        who = f"{game.duellist(self.duellist).name} in {car.name}"
        words = f"Sealed for {who}: {orders.spelt_out(game, car, order)}."
        if self.standing:
            words += f" Its plan is to repeat that, for {USUAL_TURNS} seconds."
        if self.standing and order.speed is None and self.speed in (None, "max"):
            words += " It stays flat out, and so gains speed in every phase."
        if self.standing and order.fire == BAIL:
            words += f" It goes on bailing out, and is a kill after {len(BAILING)} phases in all."
        scene.aside = " ".join(filter(None, [scene.aside, words, warning(game, car, order)]))
        scene.only_counts = True
        return self._seal(scene, order)

    def _in_public(self, scene: LeagueScene) -> str:
        """Any but a phantom's order reveals the car first, so that no refusal can hint at it."""
        game, duellist = scene.game, options.racer(scene.game, self.duellist)
        car = car_of(scene, duellist)
        self._need_angles()  # This fault is the same in any car.
        was_hidden = bool(game.entrants[car.id].hidden)
        parts = self.move, self.then, self.fire, self.target, self.aim
        if self.speed not in (None, "max") or any(parts):
            reveal(scene, car)
        try:
            _, order = self.order(scene)
        except Refusal as refusal:
            if not was_hidden:
                raise
            scene.step("Not sealed", refusal)
            return f"{duellist.name} cannot take that order"
        is_hidden = game.entrants[car.id].hidden
        words = "flat out and straight" if is_hidden else orders.spelt_out(game, car, order)
        if duellist.order:
            scene.step("", "It replaces the order that was sealed.")
        scene.step("", self._seal(scene, order))
        return f"{duellist.name} is given an order in public: {words}"

    def for_odds(self) -> tuple[Move, str]:
        return _DriveNow(self), ""


class _DriveNow(Move, frozen=True):
    given: GiveOrder

    def resolve(self, scene: LeagueScene) -> str:
        car, order = self.given.order(scene)
        if scene.involve(car).counter:
            drive_alone(scene, car, order)
        else:
            drive(scene, car, order)
        scene.record(kept_control=kept_control(scene, car))
        return ""


class OrderSheet(Prompt, Restricted, frozen=True):
    """A private order sheet, whose buttons carry a draft and the team-mate's draft beside it."""

    slash = "ldb sheet"
    belongs_to = League

    duellist: str | None = None
    speed: str | None = None
    move: str | None = None
    then: str | None = None
    fire: str | None = None
    target: str | None = None
    aim: str | None = None
    other: MatesDraft = None
    spare: int = 0  # which of its spare menus is shown, if any

    def permit(self, caller: LeagueCaller) -> None:
        """The sheet is for whoever has a duellist in the arena, or could claim one."""
        if not options.open_claims(caller):
            options.own_racers(caller)

    def show(self, caller: LeagueCaller) -> Page:
        options.need_stage(caller.game, "orders")
        game = caller.game
        own = [each for each in options.own_duellists(caller) if each in game.racing]
        own.sort(key=lambda each: bool(each.order))
        if not (own or self.duellist) and (claims := options.open_claims(caller)):
            return Page("Claim a team to give its orders", offers=claims)
        if self.duellist:
            duellist = options.racer(game, options.read_own_racer(caller, self.duellist, {}))
        else:
            duellist = (own or options.own_racers(caller))[0]
        draft = Draft(self.speed, self.move, self.then, self.fire, self.target, self.aim)
        sheet = (MapSheet if game.arena else Sheet)(caller, duellist, draft)

        def redraw(label: str, draft: Draft, spare: int) -> Offer:
            return _sheet_button(label, duellist, draft, self.other or "", spare)

        page = sheet.page()
        page.menus = menus(sheet, redraw, self.spare)
        page.offers = [_with_other(each, self.other) for each in seals(sheet, GiveOrder)]
        page.offers += changes(sheet, redraw, self.spare)
        mates = [each for each in own if each != duellist]
        kept = sheet.short.packed if sheet.order != sheet.sealed else ""
        for mate in mates[:2]:  # only a GM can have more than one
            theirs = Draft.unpacked(None if mates[1:] else self.other)
            page.offers.append(_sheet_button(mate.name, mate, theirs, "" if mates[1:] else kept))
        page.offers += concede_offers(caller, game.team_of(duellist).seat)
        return page


def _sheet_button(
    label: str, duellist: Duellist, draft: Draft, other: str, spare: int = 0
) -> Offer:
    values = {"duellist": duellist.ref, **draft.values} | ({"spare": spare} if spare else {})
    return _with_other(Offer(label, OrderSheet, values, None), other)


def _with_other(button: Offer, other: str | None) -> Offer:
    values = {**button.values, "other": other}
    return replace(button, values=values) if other and fits_a_button(values) else button
