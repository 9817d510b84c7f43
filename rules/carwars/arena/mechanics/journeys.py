"""One vehicle's move in a phase, leg by leg. Each leg's dice are rolled as it comes to it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.carwars.arena.mechanics import flight, paths
from rules.carwars.arena.mechanics.ground import come_to_rest, is_against_something, surface_under
from rules.carwars.arena.mechanics.paths import Leg
from rules.carwars.arena.mechanics.skids import measure_skid
from rules.carwars.arena.mechanics.turn_order import inches_due
from rules.carwars.car import Car
from rules.carwars.data.charts import SKID_BRAKING, Surface
from rules.carwars.data.maneuvers import Maneuver, Stunt
from rules.carwars.mechanics.control import take_blowouts
from rules.carwars.mechanics.crashes import named_skid
from rules.carwars.mechanics.legality import vehicle_faults
from rules.carwars.mechanics.maneuvers import brake, finish_skid_mildly, skid_choices, steer
from rules.carwars.mechanics.phases import roll_over
from rules.carwars.mechanics.stunts import do_stunt, mount
from rules.carwars.state import DuelScene
from rules.core.game import Marker
from rules.space.plane import GRAIN, Pose, veer
from rules.space.sweeps import Sweep
from rules.text.lines import spoken
from rules.text.measures import inches

T_STOP_SLOWING = 20  # mph an inch
_ON_AN_OBSTACLE = 0.125  # inches at a time, to find where it drops off
_SPENT = GRAIN / 100

Legs = Iterator[Leg]


class Overruling(NamedTuple):
    """The difficulty and surface that a GM has set for a maneuver, if any."""

    difficulty: int | None = None
    surface: Surface | None = None


NO_RULING = Overruling()


@dataclass
class _Steered:
    """A maneuver in a journey's story, which a collision may cut short."""

    name: str
    in_full: bool = True

    def __str__(self) -> str:
        return f"{'takes' if self.in_full else 'starts'} the {self.name}"


class Journey:
    def __init__(
        self,
        scene: DuelScene,
        car: Car,
        maneuvers: Sequence[Maneuver] = (),
        asks: bool = False,
        overruling: Overruling = NO_RULING,
        skids_from: float | None = None,
    ) -> None:
        """A journey that `asks` pauses for the driver to adjust an intentional skid's die.

        With `skids_from` the vehicle brakes to that speed as part of its intentional skid, or at
        the move's end if it never comes to that.
        """
        self.scene, self.car, self.counter = scene, car, car.map_counter
        self._planned = [each for each in maneuvers if not each.row.waits_for]
        self._waiting = [each for each in maneuvers if each.row.waits_for]
        self._asks, self._overruling, self._skids_from = asks, overruling, skids_from
        self.inches = inches_due(scene.game, car.at_speed(skids_from) if skids_from else car)
        self.left = self.inches  # the inches after the leg that it is on
        self.leg: Leg | None = None  # what remains of the leg that it is on
        self.poses: list[Pose] = [self.counter.pose]
        self.met: list[Marker] = []  # the counters that it drove over or close by
        self.told: list[str | _Steered] = []  # what it did, for a verdict
        self.struck: set[int] = set()  # the vehicles that it has collided with
        self.pushed: list[Car] = []
        self.skids: dict[Pose, Pose] = {}  # where each leg that it slid along began and ended
        self._slides_from: Pose | None = None
        self._legs = self._all_legs()

    def goes_on(self) -> bool:
        if not self.leg:
            self.leg = next(self._legs, None)
            is_fishtailing = self.leg and not self.leg.inches
            slides = is_fishtailing or self.counter.line is not None
            self._slides_from = self.counter.pose if slides else None
        return bool(self.leg)

    def advance(self, share: float) -> None:
        assert self.leg
        x, y, heading = self.leg.share(share).from_(self.counter.pose)
        self.counter.pose = Pose(x, y, heading % 360)
        self.leg = self.leg.share(1 - share) if share < 1 - _SPENT else None
        self.poses.append(self.counter.pose)
        if self._slides_from and not self.counter.aloft:
            self.skids[self._slides_from] = self.counter.pose

    def strike(self, other: Car | None) -> None:
        if other:
            self.struck.add(other.id)
        if self.scene.game.straight_after_a_collision:
            self._planned.clear()
            if self.leg and self.counter.line is None:
                self.leg = Leg.along(self.counter.course, self.leg.inches)

    @property
    def story(self) -> list[str]:
        return list(dict.fromkeys(map(str, self.told)))

    @property
    def on_the_way(self) -> list[str]:
        """All that the vehicle did, but for the maneuvers that it made in full."""
        others = (each for each in self.told if isinstance(each, str) or not each.in_full)
        return list(dict.fromkeys(map(str, others)))

    def halt(self) -> None:
        steered = [each for each in self.told if isinstance(each, _Steered)]
        if self.leg and self.leg.turn and steered:
            steered[-1].in_full = False
        self.leg, self.left = None, 0

    def break_off(self) -> None:
        """Drop this leg, so that its remaining inches are driven anew."""
        self.leg, self.left = None, self.left + (self.leg.inches if self.leg else 0)

    @property
    def has_tried(self) -> bool:
        """Whether it came to the ramp or the obstacle that its stunt needs."""
        return not self._waiting

    def tries(self, stunt: Stunt) -> bool:
        """Say whether the driver chose this stunt and can make it now. It is tried only once."""
        chosen = [each for each in self._waiting if each.kind == stunt]
        car = self.car
        if not chosen or car.helpless or car.no_grip or any(vehicle_faults(car, chosen[0])):
            return False
        self._waiting.remove(chosen[0])
        return True

    def rides_up(self, onto: str, height: str, uneven: bool) -> bool:
        """Let a cycle in a wheelie try to mount what it has met, and say whether it did."""
        car, counter = self.car, self.counter
        if counter.aloft or not self.tries("mount"):
            return False
        counter.aloft = mount(self.scene, car, height, uneven, car.surface)
        if counter.aloft:
            self.told.append(f"rides up onto {onto}")
            self.break_off()
        return counter.aloft

    def _surface_along(self, leg: Leg) -> Surface:
        sweep = Sweep(self.car.box, leg.from_(self.counter.pose))
        self.car.surface = surface_under(self.scene.game, self.car, sweep)
        return self.car.surface

    def _drive(self, leg: Leg) -> Legs:
        self.left = max(self.left - leg.inches, 0)
        self._surface_along(leg)
        yield leg

    def _straight(self, most: float = 1) -> Legs:
        """Drive straight, but no further than the end of this inch of the move."""
        to_the_inch = 1 - round(self.inches - self.left, 6) % 1
        return self._drive(Leg.along(self.counter.course, min(self.left, to_the_inch, most)))

    def _all_legs(self) -> Legs:
        car, counter = self.car, self.counter
        if self.left and not (counter.shaken or counter.to_fly):
            yield from self._what_is_owed()
        while self.left > _SPENT and car.speed:
            flight.come_down_if_unborne(self.scene, car)
            if counter.to_fly:
                yield from self._fly()
            elif counter.sliding == "t-stop":
                yield from self._slide_broadside()
            elif self._is_time_to_steer():
                yield from self._maneuver(self._planned.pop(0))
            else:
                yield from self._straight(_ON_AN_OBSTACLE if car.obstacle else 1)
            if car.obstacle and not flight.what_bears(self.scene.game, car):
                self.told += flight.take_off(self.scene, car, off_obstacle=True)
        for maneuver in self._planned:
            self.scene.note(f"{car.name} never comes to its {maneuver}.")
            if self._skids_from and car.speed > self._skids_from and not car.helpless:
                brake(self.scene, car, car.speed - self._skids_from, car.surface)
        for stunt in self._waiting:
            self.scene.note(f"{car.name}'s move does not come to {stunt.row.waits_for}.")

    def _is_time_to_steer(self) -> bool:
        car, counter = self.car, self.counter
        if not self._planned or car.helpless or car.no_grip or counter.swing or counter.shaken:
            return False
        return self.inches - self.left + _SPENT >= (self._planned[0].inch or 1) - 1

    def _what_is_owed(self) -> Legs:
        car, counter = self.car, self.counter
        resumes, counter.unmoved = counter.unmoved, 0
        if counter.thrown is not None:
            counter.line, counter.thrown, counter.sliding = counter.thrown, None, ""
        if counter.swing and not resumes:
            swing, counter.swing = counter.swing, 0
            self.told.append(f"fishtails {abs(swing)}°")
            yield paths.fishtail(swing, counter.nose, car.length)
        if not (self.left and (car.speed or resumes or car.skid_owed)):
            return
        if car.tumble:
            yield from self._tumble()
        elif counter.sliding == "bootlegger":
            self.told.append("ends its bootlegger")
            yield from self._drive(paths.half_a_bootlegger(counter.course, counter.spin, 1))
            car.stop()
        elif car.skid_owed or car.next_skid:
            yield from self._skid()

    def _tumble(self) -> Legs:
        car, counter = self.car, self.counter
        line = counter.line = counter.course
        if car.tumble == "vault":
            far, counter.aloft = min(self.left, car.flight), True
            car.flight = round(car.flight - far, 3)
            self.told.append(f"flies {inches(far)}")
            yield from self._drive(Leg.along(line, far))
            if not (car.flight and car.speed):
                self.told.append(flight.touch_down(self.scene, car))
        elif car.tumble == "spinout":
            self.told.append('spins on 1"')
            yield from self._drive(Leg.along(line, 1, 90 * counter.spin))
        else:
            self.told.append('rolls on 1"')
            askew = veer(line, counter.pose.heading) * counter.spin % 180
            roll_over(self.scene, car)
            yield from self._drive(Leg.along(line, 1, (90 - askew) * counter.spin))
        self.left = 0

    def _skid(self) -> Legs:
        car, counter = self.car, self.counter
        line = counter.line = counter.course
        if not car.skid_owed and (name := car.next_skid):
            self.scene.step(car.name, f"starts its move with the {spoken(name)} that it owes")
            car.next_skid = None
            named_skid(self.scene, car, name, car.surface, car.speed)
        measure_skid(self.scene, car)
        counter.thrown = counter.skid = None
        car.slid = far = min(car.skid_owed, self.left, 1)
        car.skid_owed = still_owed = round(car.skid_owed - far, 6)
        self.told.append(f"{'slides' if counter.steered else 'skids'} {inches(far)}")
        is_spent = not car.speed
        car.speed = car.speed or counter.skids_at  # whatever it hits, it hits at that
        yield from self._drive(Leg.along(line, far))
        if is_spent:
            car.speed = self.left = 0
        if still_owed:
            self.left = 0
            return
        if car.next_skid and counter.thrown is None:
            counter.throw()
        counter.line = None

    def _fly(self) -> Legs:
        counter, far = self.counter, min(self.left, self.counter.to_fly, 1)
        if not self.told and far < counter.to_fly:
            self.told.append("flies on")
        yield from self._drive(Leg.along(counter.course, far))
        counter.to_fly = round(max(counter.to_fly - far, 0), 6) if self.car.speed else 0
        if not counter.to_fly:
            self.told.append(flight.touch_down(self.scene, self.car))

    def _slide_broadside(self) -> Legs:
        far = min(self.left, 1)
        if not self.told:
            self.told.append("slides on broadside")
        yield from self._drive(Leg.along(self.counter.course, far))
        self.car.slow(T_STOP_SLOWING * far)

    def _maneuver(self, maneuver: Maneuver) -> Legs:
        scene, car, counter = self.scene, self.car, self.counter
        nose = counter.nose
        leg = paths.leg_of(maneuver, nose, car.length)
        surface = self._surface_along(Leg.along(nose, 1) if maneuver.skid else leg)
        if maneuver.row.stunt:
            self.told.append(do_stunt(scene, car, maneuver, surface))
            yield from self._straight()
            return
        if maneuver.row.angle_is_ours and not maneuver.angle:
            scene.stand_in(f"the {maneuver.name}'s angle")
        counter.spin = counter.steered = maneuver.way
        name = f"{maneuver.name} {maneuver.side} in a skid" if maneuver.skid else maneuver
        self.told.append(_Steered(str(name)))
        difficulty, road = self._overruling.difficulty, self._overruling.surface or surface
        braking = max(car.speed - self._skids_from, 0) + SKID_BRAKING if self._skids_from else 0
        kept = steer(
            scene,
            car,
            maneuver,
            road,
            reverse=counter.reversing,
            braking=min(braking, car.speed),
            difficulty=difficulty,
        )
        if car.skid_die:
            yield from self._skid_on_purpose(maneuver)
        elif maneuver.row.pivots and is_against_something(scene.game, car):
            self._shuffle_round(maneuver)
        elif maneuver.row.slide:
            counter.line, counter.sliding = round(nose) % 360, maneuver.row.slide if kept else ""
            yield from self._drive(leg)
            if counter.sliding == "t-stop":
                car.slow(T_STOP_SLOWING)
            if maneuver.row.slide == "bootlegger":
                self.left = 0
        else:
            yield from self._drive(leg)
        take_blowouts(scene, car)

    def _shuffle_round(self, maneuver: Maneuver) -> None:
        """Pivot and back off what it has run into, as a cycle has no other way out."""
        counter, was = self.counter, self.counter.pose
        counter.pose, self.left = was.turned(maneuver.degrees), 0
        if not come_to_rest(self.scene.game, self.car):
            counter.pose = was

    def _skid_on_purpose(self, maneuver: Maneuver) -> Legs:
        scene, car, counter = self.scene, self.car, self.counter
        counter.line = round(counter.nose) % 360
        yield Leg(0, 0, maneuver.degrees, 0)
        if not car.skid_die:  # a collision has done worse
            return
        if self._asks and self.left and len(skid_choices(scene.game, car)) > 1:
            counter.unmoved, self.left = self.left, 0
            return
        finish_skid_mildly(scene, car)
        if self.left and car.tumble:
            counter.thrown = None
            yield from self._tumble()
        elif self.left and car.skid_owed:
            yield from self._skid()
