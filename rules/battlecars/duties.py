"""What each vehicle owes, and the moves that meet it."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from rules.battlecars.commands.fire import Fire, HoldFire, answers_to
from rules.battlecars.commands.moves import Drive
from rules.battlecars.commands.pods import Drop
from rules.battlecars.commands.skids import Face, Skid
from rules.battlecars.commands.turns import RevealSpeeds, SetSpeed
from rules.battlecars.data.charts import ANGLES, PASSIVES
from rules.battlecars.machine import Machine
from rules.battlecars.mechanics.caution import Caution
from rules.battlecars.mechanics.plans import Path
from rules.battlecars.mechanics.pods import landings, pods_with
from rules.battlecars.mechanics.prospects import legal_shots, open_attacks
from rules.battlecars.mechanics.speeds import open_speeds, speeds_in_reach
from rules.battlecars.mechanics.travel import obstacle_ahead
from rules.battlecars.state import Battlecars
from rules.common.turns.clock import EndTurn, RunClock
from rules.core.commands import Action
from rules.core.duties import Duty, GmsCall
from rules.core.game import MOST_MARKERS
from rules.core.vehicles import Ref
from rules.core.views import View
from rules.space.grid import HEADINGS, eighths
from rules.text.lines import count

BikeView = View[Battlecars]


class _Owed(Duty[Battlecars], frozen=True):
    def machine(self, view: BikeView) -> Machine:
        machine = view.game.by_id(self.seat)
        assert machine
        return machine


class SkidDriverless(_Owed, frozen=True):
    routine = True

    def default(self, view: BikeView) -> Action:
        return Skid("driver-killed", self.machine(view).ref)


class _Driving(_Owed, frozen=True):
    cruises = True


class SealSpeed(_Driving, frozen=True):
    def moves(self, view: BikeView) -> list[SetSpeed]:
        machine = self.machine(view)
        return [SetSpeed(speed, machine.ref) for speed in speeds_in_reach(view.game, machine)]

    def default(self, view: BikeView) -> Action:
        game, machine = view.game, self.machine(view)
        speeds = _speeds_to_try(machine, speeds_in_reach(game, machine))
        speed = Caution(game, machine).safest(speeds).speed if machine.at else speeds[0]
        return SetSpeed(speed, machine.ref)


class ShowSpeeds(Duty[Battlecars], frozen=True):
    """This is owed where the last vehicle cannot seal a speed, as it has already set off."""

    routine, timed = True, False

    def default(self, view: BikeView) -> Action:
        return RevealSpeeds()


class SetFacing(_Owed, frozen=True):
    def moves(self, view: BikeView) -> list[Action]:
        return [Face(heading, self.machine(view).ref) for heading in HEADINGS]

    def default(self, view: BikeView) -> Action:
        return _safest_facing(view.game, self.machine(view))


class ReturnFire(_Owed, frozen=True):
    """The duty's `about` is the attacker."""

    def moves(self, view: BikeView) -> list[Action]:
        machine = self.machine(view)
        attack = next(attack for attack in machine.may_answer if attack.attacker == self.about)
        return [*answers_to(view.game, machine, attack), self.default(view)]

    def default(self, view: BikeView) -> Action:
        return HoldFire(Ref(self.about), self.machine(view).ref)


class TakeTurn(_Driving, frozen=True):
    """A vehicle may stop short and go on, so its legal paths are listed one straight at a time."""

    is_a_turn = True

    def moves(self, view: BikeView) -> Iterator[Action]:
        game, machine = view.game, self.machine(view)
        yield from (SetSpeed(speed, machine.ref) for speed in open_speeds(game, machine))
        if not machine.may_face:
            yield from _straights(game, machine)
            for shot in legal_shots(game, machine):
                yield Fire(shot.weapon, target=shot.target.ref, vehicle=machine.ref)
        if not machine.at and machine.speed and machine.kind != "pedestrian":
            yield from (Skid("corner", machine.ref, angle) for angle in ANGLES)
        yield from _drops(game, machine)
        if not machine.points_left:
            yield EndTurn(machine.ref)

    def default(self, view: BikeView) -> Action | None:
        """Hold course, or else stop short of what is in the way, or else steer round it."""
        game, machine = view.game, self.machine(view)
        if not (machine.point and machine.points_left):
            return EndTurn(machine.ref)
        if machine.may_face:
            return _safest_facing(game, machine)
        course = Caution(game, machine).safest(_speeds_for_the_turn(game, machine))
        speed = None if course.speed == machine.speed else course.speed
        if course.path:
            return Drive(Path(course.path), machine.ref, confirmed=True, speed=speed)
        return EndTurn(machine.ref) if speed is None else SetSpeed(speed, machine.ref)


def _speeds_to_try(machine: Machine, legal: Collection[int]) -> list[int]:
    """The legal speed nearest its own, and then the slower ones, as going faster avoids nothing."""
    nearest = min(legal, key=lambda speed: abs(speed - machine.speed))
    return sorted((speed for speed in legal if speed <= nearest), reverse=True)


def _speeds_for_the_turn(game: Battlecars, machine: Machine) -> list[int]:
    return _speeds_to_try(machine, {machine.speed, *open_speeds(game, machine)})


def _safest_facing(game: Battlecars, machine: Machine) -> Face:
    """Of facings that are equally safe, it takes the nearest to the one that it has."""
    speeds = _speeds_for_the_turn(game, machine)
    headings = sorted(HEADINGS, key=lambda each: abs(eighths(machine.heading, each)))
    courses = {h: Caution(game, replace(machine, heading=h)).safest(speeds) for h in headings}
    return Face(min(headings, key=lambda each: courses[each].rank), machine.ref)


def _straights(game: Battlecars, machine: Machine) -> Iterator[Drive]:
    for heading in HEADINGS:
        for points in range(1, machine.points_left + 1):
            is_blocked = obstacle_ahead(game, machine, heading, points)
            if not (is_blocked and machine.kind == "pedestrian"):
                yield Drive(Path([heading] * points), machine.ref, confirmed=True)
            if is_blocked:
                break


def _drops(game: Battlecars, machine: Machine) -> Iterator[Drop]:
    for kind in PASSIVES if not machine.locked and len(game.markers) < MOST_MARKERS else ():
        for pod in pods_with(machine, kind):
            places = map(str, landings(game, machine, pod)) if machine.at else [None]
            if pod not in machine.dropped_from:
                yield from (Drop(kind, machine.ref, at, pod) for at in places)


def _duties_of(game: Battlecars, machine: Machine, its_turn: bool) -> Iterator[_Owed]:
    id, left = machine.id, machine.points_left
    if machine.may_face:
        yield SetFacing(id, "set the facing")
    for attack in open_attacks(game, machine):
        if not attack.waived:
            yield ReturnFire(id, "return fire, or hold it", attack.attacker)
    if its_turn:
        rest = f"move {count(left, 'more point')}" if left else "fire, or end your turn"
        # A turn that an order brings is a new one, even in the same round.
        yield TakeTurn(id, rest if machine.has_set_off else "take your turn", game.first or 0)


def duties(game: Battlecars) -> list[Duty[Battlecars]]:
    owed: list[Duty[Battlecars]] = [
        SkidDriverless(machine.id, "the skid for its dead driver")
        for machine in game.vehicles
        if machine.owes_skid
    ]
    fighting, mover = game.fighting, game.to_move
    if game.is_decided or not fighting:
        return [*owed, GmsCall(None, "end the game")]
    unsealed, speeds_known = game.unsealed, game.speeds_known
    owed += [SealSpeed(machine.id, "seal a speed") for machine in unsealed]
    for machine in fighting:
        its_turn = machine is mover if game.first else not machine.done
        owed += _duties_of(game, machine, its_turn and speeds_known)
    if not (unsealed or speeds_known):
        owed.append(ShowSpeeds(None, "reveal the speeds"))
    return owed if mover else [*owed, RunClock(None, "start the next round")]
