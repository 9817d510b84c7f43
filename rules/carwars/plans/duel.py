"""How a plan meets each duty of a Car Wars duel, in the book's order."""

from collections.abc import Generator, Sequence, Set
from functools import partial
from math import dist

from msgspec.structs import replace

from rules.carwars.arena.commands.drive import Drive, drive_with
from rules.carwars.arena.commands.shots import fire, fire_at_its_mark
from rules.carwars.arena.computer.outlook import Course
from rules.carwars.arena.duties import MakeMove, SetOff, Shoot, forced_to
from rules.carwars.arena.mechanics.caution import harmless_orders, in_its_way, is_clear_to_follow
from rules.carwars.arena.mechanics.foresight import Foresight, foresee
from rules.carwars.arena.mechanics.journeys import Journey
from rules.carwars.arena.mechanics.moves import Orders, move_unasked, set_out, speed_changes
from rules.carwars.arena.mechanics.phases import next_phase_in_the_arena
from rules.carwars.arena.mechanics.targets import Prospect, rivals_of
from rules.carwars.arena.mechanics.traffic import move_together
from rules.carwars.arena.mechanics.turn_order import (
    anyone_has_moved,
    can_set_off,
    has_to_move,
    is_asked_to_set_off,
    may_move_now,
    next_to_move,
)
from rules.carwars.arena.mechanics.victory import is_decided
from rules.carwars.arena.screens.picture import sketch_arena
from rules.carwars.car import Car
from rules.carwars.commands.drops import Drop
from rules.carwars.commands.maneuvers import SetSpeed
from rules.carwars.computer import pace_of, speeds_worth_weighing
from rules.carwars.duties import DuelView
from rules.carwars.mechanics import triggers
from rules.carwars.plans import steering
from rules.carwars.plans.commands import GivePlan, ShowPlan, ways_to_plan
from rules.carwars.plans.firing import best_shot, foresees_a_better
from rules.carwars.plans.piloting import Piloting, Step, thought
from rules.carwars.plans.terms import ASK, Aim, Listed
from rules.carwars.state import CarWars, DuelScene
from rules.chance.preview import Trial, preview
from rules.common.turns.clock import EndTurn
from rules.core.commands import Action, Command
from rules.core.computer import Thinking
from rules.core.duties import Duty
from rules.core.engine import Move, Scene
from rules.core.pages import Offer, offer
from rules.core.plans import Halt, Plan, Plans, moment_of
from rules.core.vehicles import Ref
from rules.core.views import View
from rules.space.arena_sketch import ArenaSketch
from rules.text.names import fold
from rules.text.refusals import Refusal

_MOST_REHEARSED = 8  # vehicles, as a crowd is slow to play out

Deciding = Generator[None, None, Orders | None]


def _signed(car: Car, change: Orders) -> float:
    return change.speed_for(car.speed) * (-1 if change.reverses(car) else 1)


def _has_run_its_course(plan: Plan) -> bool:
    """One that was halted has met trouble, which its owner may want to steer through by hand."""
    return bool(plan.moves) and not plan.halted


class DuelPlanning(Piloting[CarWars]):
    def car_of(self, view: DuelView, driver: int) -> Car:
        car = view.game.by_id(driver)
        assert car
        return car

    def rivals(self, view: DuelView, driver: int) -> list[Car]:
        return rivals_of(view.game, self.car_of(view, driver))

    def droppers(self, game: CarWars, car: Car) -> Sequence[str]:
        return list(dict.fromkeys(triggers.with_its_link(car, name) for name in car.droppers))

    def find_dropper(self, game: CarWars, car: Car, typed: str) -> str:
        typed = next(
            (each for each in car.droppers if car.weapon(each).drops == fold(typed)), typed
        )
        return triggers.find_trigger(car, game.unabbreviated(typed), game.round, car.droppers)

    def sketch(self, view: DuelView, driver: int) -> ArenaSketch:
        game, car = view.game, self.car_of(view, driver)
        sketch, own = (
            sketch_arena(self.rules, game, car.map_counter.pose.xy),
            game.vehicles.index(car),
        )
        return replace(sketch, pieces=[replace(p, up=p.number == own + 1) for p in sketch.pieces])

    def must_plan(self, game: CarWars, driver: int, plan: Plan) -> bool:
        car = self.car_of(View(game), driver)
        # A vehicle that is stranded is never asked to move, but it may still have guns.
        is_stranded = plan.moves and not (car.speed or car.done or car.map_counter.moved)
        is_new_turn = game.phase == 1 and (
            has_to_move(game, car) or can_set_off(car) or is_stranded
        )
        return bool(is_new_turn or plan.halted == moment_of(game)) and not is_decided(game)

    def follow(
        self, scene: Scene[CarWars, Car], move: Move, plans: Plans, by_the_bot: bool
    ) -> Plans:
        """A move by hand answers the question that a halted plan had raised."""
        changed = dict(super().follow(scene, move, plans, by_the_bot))
        id = move.vehicle if isinstance(move, Drive | EndTurn) else None
        if id and id in plans and plans[id].halted:
            changed[id] = replace(plans[id], halted="")
        return changed

    def stands_for(self, duty: Duty[CarWars], plan: Plan) -> bool:
        return isinstance(duty, MakeMove | SetOff | Shoot) and _has_run_its_course(plan)

    def stage(self, game: CarWars) -> object:
        return next_to_move(game) is None

    def unprompted(self, view: DuelView, driver: int, plan: Plan) -> Thinking:
        """Speed changes before anyone moves, and a drop falls once all have."""
        game, car = view.game, self.car_of(view, driver)
        if is_decided(game):
            return []
        if change := (yield from self._new_speed(view, driver, plan)):
            mph = int(change.speed_for(car.speed))
            return [drive_with(car, change) if change.reverse else SetSpeed(mph, car.ref)]
        dropper = "" if next_to_move(game) else self._drop(view, driver, plan)
        return [Drop(dropper, vehicle=car.ref)] if dropper else []

    def _new_speed(self, view: DuelView, driver: int, plan: Plan) -> Deciding:
        game, car = view.game, self.car_of(view, driver)
        terms = self.terms(game, car, plan)
        is_aim = isinstance(terms.route, Aim)
        if terms.speed is not None:
            changes = {_signed(car, each): each for each in speed_changes(game, car)}
            if plan.once:  # a typed move brakes as hard as it was told to
                return changes.get(-terms.speed if car.map_counter.reversing else terms.speed)
            mph = steering.towards_speed(game, car, terms.speed, changes)
            is_rash = is_aim and mph > car.speed and not is_clear_to_follow(game, car.at_speed(mph))
            return None if is_rash and car.speed else changes.get(mph)
        if not is_aim or terms.route == Aim("straight") or forced_to(car):
            return None
        paces = {pace_of(game, car, each): each for each in speeds_worth_weighing(game, car)}
        is_fresh = game.phase == 1 or plan.given == moment_of(game)
        if all(each == Orders() for each in paces.values()) or not (
            is_fresh or in_its_way(game, car)
        ):
            return None
        best, *_ = yield from steering.weigh(
            game, car, terms, self.rivals(view, driver), paces, False
        )
        return None if paces[best.pace] == Orders() else paces[best.pace]

    def _drop(self, view: DuelView, driver: int, plan: Plan) -> str:
        game, car = view.game, self.car_of(view, driver)
        dropping = self.terms(game, car, plan).dropping
        ready = dropping and dropping.dropper in triggers.ready_triggers(
            car, game.round, car.droppers
        )
        return (
            dropping.dropper if dropping and ready and self.is_drop_due(view, driver, plan) else ""
        )

    def answer(self, view: DuelView, duty: Duty[CarWars], plan: Plan) -> Thinking:
        game, driver = view.game, self.driver_of(duty)
        if not game.arena:
            return (yield from super().answer(view, duty, plan))
        car = self.car_of(view, driver)
        terms = self.terms(game, car, plan)
        if not plan.is_running(game):
            return []
        if isinstance(duty, MakeMove):
            orders = yield from self._steered(view, driver, plan)
            if not orders:
                orders = self._unsteered(view, driver, plan)
                self._need_a_clear_way(view, driver, plan, orders)
            return [drive_with(car, orders)]
        if not isinstance(duty, Shoot | SetOff):
            return []
        shot = self._shot(view, driver, plan)
        if not shot:
            return [EndTurn(car.ref)]
        assert terms.firing
        if terms.firing.mode == ASK:
            return []
        return [(fire_at_its_mark if terms.firing.mark else fire)(car, shot), EndTurn(car.ref)]

    def _steered(self, view: DuelView, driver: int, plan: Plan) -> Deciding:
        """The best move for an aim that steers, of those that hit nothing solid."""
        game, car, rivals = view.game, self.car_of(view, driver), self.rivals(view, driver)
        terms = self.terms(game, car, plan)
        if isinstance(route := terms.route, Listed) or route.kind == "straight" or forced_to(car):
            return None

        def try_out(course: Course) -> Foresight:
            return foresee(self.rules, game, car, Orders(course.maneuver))

        courses = yield from steering.weigh(
            game, car, terms, rivals, [pace_of(game, car, Orders())], False
        )
        allowed = steering.meant_to_hit(route, car, rivals)
        course = yield from steering.first_clear(game, car, courses, allowed, try_out)
        return Orders(course.maneuver) if course else None

    def _unsteered(self, view: DuelView, driver: int, plan: Plan) -> Orders:
        game, car = view.game, self.car_of(view, driver)
        route = self.terms(game, car, plan).route
        if plan.why and forced_to(car):  # there is nothing to ask until it can steer again
            return Orders()
        if isinstance(route, Listed):
            return Orders(route[plan.made] if plan.made < len(route) else None)
        if forced_to(car) or (route.kind == "straight" and is_clear_to_follow(game, car)):
            return Orders()
        return harmless_orders(game, car)

    def _need_a_clear_way(self, view: DuelView, driver: int, plan: Plan, orders: Orders) -> None:
        """Ask at once about a move that is illegal, or would hit what its owner has not seen.

        An aim that has just been given is the answer to that, and a forced move leaves no choice.
        """
        game, car = view.game, self.car_of(view, driver)
        route = self.terms(game, car, plan).route
        if isinstance(route, Listed):
            is_settled = not orders.maneuver and (
                forced_to(car) or steering.has_room(game, car, car.speed)
            )
        else:
            is_settled = (
                plan.given == moment_of(game)
                or forced_to(car)
                or steering.has_room(game, car, car.speed)
            )
        if is_settled:
            return
        try:
            hits = steering.hits_in(foresee(self.rules, game, car, orders))
        except Refusal as refusal:
            raise Halt(f"move {plan.made + 1} cannot be made. {refusal}".rstrip(".")) from None
        if isinstance(route, Aim):
            allowed = steering.meant_to_hit(route, car, self.rivals(view, driver))
            hits = [each for each in hits if steering.is_solid(each) and each not in allowed]
        self.need_clear(game, plan, hits)

    def _shot(self, view: DuelView, driver: int, plan: Plan) -> Prospect | None:
        game, car = view.game, self.car_of(view, driver)
        route, _, firing, *_ = self.terms(game, car, plan)
        assert firing
        shot = best_shot(game, car, firing, self.rivals(view, driver))
        if not shot or firing.mode == ASK or self.rules.is_out(game, car):
            return shot
        moves = route[plan.made :] if isinstance(route, Listed) else ()
        waits = self._keeps_a_hand_to_drop(game, car, plan)
        return None if waits or foresees_a_better(game, car, firing, shot, moves) else shot

    def _keeps_a_hand_to_drop(self, game: CarWars, car: Car, plan: Plan) -> bool:
        """A drop that is ordered for a later phase needs the turn's one firing action."""
        dropping = self.terms(game, car, plan).dropping
        is_to_come = (
            dropping
            and not plan.dropped
            and dropping.when.isdigit()
            and int(dropping.when) > game.phase
        )
        return bool(is_to_come) and not triggers.free_hands(car)[1:]

    def rehearse(self, view: DuelView, driver: int, plan: Plan) -> tuple[Step, DuelView]:
        game, at = view.game, self.car_of(view, driver).map_counter.pose.xy
        named = [driver, *self.terms(game, self.car_of(view, driver), plan).targets]
        near = sorted(
            game.vehicles, key=lambda car: (car.id not in named, dist(at, car.map_counter.pose.xy))
        )
        cast = [car for car in game.vehicles if car in near[:_MOST_REHEARSED]]
        trial = Trial(partial(self._play_phase, driver, plan))
        played = preview(self.rules, View(replace(game, vehicles=cast)), trial)
        journeys, shot, drops = trial.result
        seen = Foresight(played, played.scene.other(driver), journeys)
        later = played.then(Trial(next_phase_in_the_arena))
        return Step(game.round, game.phase, seen._replace(preview=later), shot, drops), View(
            later.game
        )

    def _play_phase(
        self, driver: int, plan: Plan, scene: DuelScene
    ) -> tuple[tuple[Journey, ...], Prospect | None, str]:
        view, car, journeys = View(scene.game), scene.other(driver), list[Journey]()
        change = thought(self._new_speed(view, driver, plan))
        if change and not change.reverse:
            SetSpeed(int(change.speed_for(car.speed)), car.ref).resolve(scene)
        elif change:
            journeys.append(set_out(scene, car, change))
            move_together(journeys)
        while mover := next_to_move(scene.game):
            if mover is car:
                steered = thought(self._steered(view, driver, plan))
                orders = replace(steered or self._unsteered(view, driver, plan), asks=False)
                journeys.append(set_out(scene, car, orders))
                move_together(journeys[-1:])
            else:
                move_unasked(scene, mover)
        drops = self._drop(view, driver, plan)
        car.fired += triggers.free_hands(car)[: bool(drops)]
        shot = self._shot(view, driver, replace(plan, made=plan.made + len(journeys)))
        car.fired += triggers.free_hands(car)[: bool(shot)]
        return tuple(journeys), shot, drops

    def in_place_of(
        self, game: CarWars, action: Action, waiting: Set[int], planned: Set[int]
    ) -> Command | None:
        if not (isinstance(action, Drive) and game.arena) or action.orders.reverse:
            return None
        car, mover = game.by_id(action.vehicle), next_to_move(game)
        if not (car and mover and (has_to_move(game, car) or can_set_off(car))):
            return None
        speeds_come_first = planned - {car.id} and not anyone_has_moved(game)
        if not speeds_come_first and (may_move_now(game, car) or mover.id in waiting):
            return None
        foresee(self.rules, game, car, action.orders)  # which refuses an illegal move
        speed = None if action.speed is None else str(action.speed)
        moves = str(Listed([action.orders.maneuver]))
        return GivePlan(moves, car.ref, speed, ASK, drop=action.drop, once=True)

    def offers(self, game: CarWars, asked: Plans) -> list[Offer]:
        """Whoever has only a shot to take keeps the room on the message for that."""
        if not game.arena or is_decided(game):
            return []
        cars = [self.car_of(View(game), id) for id in asked]
        if not any(has_to_move(game, c) or self.must_plan(game, c.id, asked[c.id]) for c in cars):
            return []
        rivals = {rival.name for id in asked for rival in self.rivals(View(game), id)}
        mover = next_to_move(game)
        quarry = rivals.pop() if len(rivals) == 1 else ""
        can_drive = any(is_asked_to_set_off(game, car) for car in cars)
        if mover:
            can_drive = mover.id in asked and not _has_run_its_course(asked[mover.id])
        is_opening = game.phase == 1 and mover and not any(plan.moves for plan in asked.values())
        by_hand, races = bool(is_opening) or not can_drive, bool(game.contest.goals.course)
        return ways_to_plan(asked, quarry, by_hand, races)

    def panel(self, game: CarWars, driver: Ref | None) -> list[Offer]:
        return [offer("Plan", ShowPlan(vehicle=driver), None)] if game.arena else []
