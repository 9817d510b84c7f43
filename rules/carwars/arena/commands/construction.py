"""/arena: opening one, changing it, and putting things in it."""

from abc import abstractmethod
from collections.abc import Iterator
from math import dist
from typing import Annotated, Any, Literal

from msgspec.structs import replace

from rules.carwars.arena.commands.layouts import LayoutOption
from rules.carwars.arena.mechanics.moves import record_place
from rules.carwars.arena.mechanics.setup import open_arena, place_vehicle, put_arena_away
from rules.carwars.commands.base import CarScene
from rules.carwars.data import arenas
from rules.carwars.data.arenas import LARGEST, SMALLEST, WALL_DP
from rules.carwars.data.blueprints import ready_layouts
from rules.carwars.data.charts import Surface
from rules.carwars.data.markers import SIZES, box_of
from rules.carwars.state import CarWars, Duel
from rules.common.options import OwnVehicle
from rules.core.commands import Action
from rules.core.game import MOST_MARKERS
from rules.core.options import Option, parsed
from rules.space.plane import XY, Box, Pose
from rules.text.lines import spoken
from rules.text.measures import plain, read_fraction
from rules.text.names import pick
from rules.text.refusals import Refusal, require

_WITHIN_REACH = 1  # inch, of the point at which something is erased


def _in_inches(what: str, help: str) -> Option[Any]:
    def read(text: str) -> float:
        unsigned = text.lstrip("-−")
        size = round(float(read_fraction(unsigned, what, 9999)), 3)
        return plain(size if unsigned == text else -size)

    return Option(help, read=parsed(read))


X = Annotated[float, _in_inches("x", "Inches east of the left edge")]
Y = Annotated[float, _in_inches("y", "Inches south of the top edge")]
_DEGREES: Option[Any] = Option("Degrees clockwise from north", -360, 360)
Heading = Annotated[int, _DEGREES]
Length = Annotated[float, _in_inches("length", "Inches along its heading")]
Width = Annotated[float, _in_inches("width", "Inches across")]


class _Construction(Action, frozen=True):
    belongs_to = Duel
    for_gm = "change the arena"
    topic = "arena"

    def resolve(self, scene: CarScene) -> str:
        scene.game.need_arena()
        return self.build(scene)

    @abstractmethod
    def build(self, scene: CarScene) -> str: ...


def _spot(scene: CarScene, x: float, y: float, heading: int = 0) -> tuple[float, float, int]:
    scene.game.floor.need_inside((x, y))
    return x, y, heading % 360


def _need_size(*sides: float) -> None:
    require(all(0.25 <= side <= LARGEST for side in sides), f'A side is ¼" to {LARGEST}" long.')


def _rebuild(scene: CarScene, **changes: object) -> None:
    scene.game.arena = replace(scene.game.floor, **changes)


def _add(scene: CarScene, among: str, thing: object, most: int = arenas.MOST_OTHERS) -> None:
    things = getattr(scene.game.floor, among)
    require(len(things) < most, f"An arena holds {most} {among}. Make room with /arena erase.")
    _rebuild(scene, **{among: (*things, thing)})


class NewArena(Action, frozen=True):
    """Open an arena, and put the vehicles at its gates (GM)"""

    slash = "arena new"
    example = "layout:foundry"
    belongs_to = Duel
    for_gm = "open an arena"
    topic = "arena"
    uses_layouts = True
    form = ("layout",)
    title = "Open an arena"

    layout: LayoutOption = None
    width: Annotated[
        int | None, Option("Inches across, if not the layout's", SMALLEST, LARGEST)
    ] = None
    height: Annotated[int | None, Option("Inches down, if not the layout's", SMALLEST, LARGEST)] = (
        None
    )

    def resolve(self, scene: CarScene) -> str:
        layout = (self.layout or ready_layouts()["open"]).stretched(self.width, self.height)
        open_arena(scene, layout)
        scene.record(width=plain(layout.width), height=plain(layout.height))
        scene.step("", "From now on the bot moves the counters, and measures everything.")
        return f"The {layout.name} arena opens, {layout.size}"


class RemoveArena(_Construction, frozen=True):
    """Put the arena away, and go back to typing ranges and collisions (GM)"""

    slash = "arena remove"
    for_gm = "put the arena away"

    def build(self, scene: CarScene) -> str:
        put_arena_away(scene.game)
        return "The arena is put away"


class PlaceVehicle(_Construction, frozen=True):
    """Put a vehicle anywhere in the arena, by its centre (GM)"""

    slash = "arena place"
    example = "x:10 y:12.5 heading:90"
    for_gm = "place vehicles"

    x: X
    y: Y
    heading: Annotated[int | None, _DEGREES] = None
    vehicle: OwnVehicle = None

    def build(self, scene: CarScene) -> str:
        car = scene.vehicle(self.vehicle)
        require(car.counter, f"{car.name} has left the arena.")
        heading = round(car.map_counter.pose.heading) if self.heading is None else self.heading
        pose = Pose(*_spot(scene, self.x, self.y, heading)).kept()
        place_vehicle(scene, car, pose)
        record_place(scene, car)
        return f"{car.name} is at {pose}, heading {pose.heading:g}°"


class BuildWall(_Construction, frozen=True):
    """Build a wall between two points (GM)"""

    slash = "arena wall"
    example = "x:4 y:8 to_x:10 to_y:8"

    x: X
    y: Y
    to_x: Annotated[float, _in_inches("to_x", "The x of its other end")]
    to_y: Annotated[float, _in_inches("to_y", "The y of its other end")]
    height: Annotated[
        arenas.Height, Option("A low one can be jumped and shot over; high unless you say")
    ] = "high"
    dp: Annotated[int, Option(f"It breaks at twice this; {WALL_DP} unless you say", 1, 999)] = (
        WALL_DP
    )

    def build(self, scene: CarScene) -> str:
        start, end = _spot(scene, self.x, self.y)[:2], _spot(scene, self.to_x, self.to_y)[:2]
        require(dist(start, end) >= 0.25, "A wall's ends are at least ¼\" apart.")
        wall = arenas.Wall(start, end, self.height, self.dp)
        for car in scene.game.on_the_floor:
            if car.box.overlaps(wall.box):
                raise Refusal(f"That would build on {car.name}. Use /arena place first.")
        _add(scene, "walls", wall, arenas.MOST_WALLS)
        return f"A {self.height} wall runs from {Pose(*start)} to {Pose(*end)}"


class BuildRamp(_Construction, frozen=True):
    """Put down a ramp, which rises along its heading (GM)"""

    slash = "arena ramp"
    example = "x:12 y:15 heading:0"

    x: X
    y: Y
    heading: Heading
    length: Length = 1.5
    width: Width = 1.5

    def build(self, scene: CarScene) -> str:
        _need_size(self.length, self.width)
        ramp = arenas.Ramp(*_spot(scene, self.x, self.y, self.heading), self.length, self.width)
        _add(scene, "ramps", ramp)
        return f"A ramp stands at {ramp.pose}, heading {ramp.heading}°"


class LayPatch(_Construction, frozen=True):
    """Lay a patch of ice, gravel or another surface (GM)"""

    slash = "arena patch"
    example = "surface:ice x:12 y:12 length:4 width:3"

    surface: Annotated[Surface, Option("What it is made of")]
    x: X
    y: Y
    length: Length = 2
    width: Width = 2
    heading: Heading = 0

    def build(self, scene: CarScene) -> str:
        _need_size(self.length, self.width)
        spot = _spot(scene, self.x, self.y, self.heading)
        patch = arenas.Patch(*spot, surface=self.surface, length=self.length, width=self.width)
        _add(scene, "patches", patch)
        return f"A patch of {spoken(self.surface)} lies at {patch.pose}"


class SetFloor(_Construction, frozen=True):
    """Change the surface of the whole arena, or its weather (GM)"""

    slash = "arena floor"
    example = "surface:light-rain"

    surface: Annotated[Surface, Option("Wherever there is no patch")]

    def build(self, scene: CarScene) -> str:
        _rebuild(scene, surface=self.surface)
        return f"The arena's floor is now {spoken(self.surface)}"


class AddGate(_Construction, frozen=True):
    """Mark a place at which a vehicle starts (GM)"""

    slash = "arena gate"
    example = "x:0 y:6 heading:90"

    x: X
    y: Y
    heading: Heading

    def build(self, scene: CarScene) -> str:
        gate = arenas.Spot(*_spot(scene, self.x, self.y, self.heading))
        _add(scene, "gates", gate)
        return f"A gate is at {gate.pose}, heading {gate.heading}°"


class LayCounter(_Construction, frozen=True):
    """Put down oil, mines, smoke or another counter (GM)"""

    slash = "arena counter"
    example = "kind:mines x:12 y:9"

    kind: Annotated[
        str,
        Option(
            "What it is",
            read=parsed(lambda text: pick(text, SIZES, "counter")),
            suggest=lambda caller, typed: SIZES,
        ),
    ]
    x: X
    y: Y
    heading: Heading = 0

    def build(self, scene: CarScene) -> str:
        pose = Pose(*_spot(scene, self.x, self.y, self.heading))
        if len(scene.game.markers) >= MOST_MARKERS:
            raise Refusal(f"An arena holds {MOST_MARKERS} counters. Make room with /marker clear.")
        marker = scene.drop(spoken(self.kind), pose.spelt)
        return f"{marker.label} lies at {marker.at}"


_Thing = Literal["counter", "wall", "ramp", "gate", "patch"]
_KEPT_AMONG = {"wall": "walls", "ramp": "ramps", "gate": "gates", "patch": "patches"}


def _things(game: CarWars) -> Iterator[tuple[_Thing, Any, Box]]:
    """Yield everything that can be erased, each before what it may lie on."""
    arena = game.floor
    yield from (("counter", each, box_of(each)) for each in game.markers if each.lies)
    yield from (("wall", each, each.box) for each in arena.walls)
    yield from (("ramp", each, each.box) for each in arena.ramps)
    yield from (("gate", each, Box(each.pose, 0.5, 1)) for each in arena.gates)
    yield from (("patch", each, each.box) for each in arena.patches)


class Erase(_Construction, frozen=True):
    """Take away the wall, ramp, patch, gate or counter at a point (GM)"""

    slash = "arena erase"
    example = "x:4 y:8"

    x: X
    y: Y
    what: Annotated[_Thing | None, Option("Which kind, where there are several")] = None

    def build(self, scene: CarScene) -> str:
        point: XY = _spot(scene, self.x, self.y)[:2]
        near = [
            (dist(point, box.nearest_to(point)), kind, thing)
            for kind, thing, box in _things(scene.game)
            if self.what in (None, kind) and box.is_within(_WITHIN_REACH, point)
        ]
        if not near:
            what = self.what or "wall, ramp, patch, gate or counter"
            raise Refusal(f"There is no {what} within an inch of {Pose(*point)}.")
        _, kind, thing = min(near, key=lambda each: round(each[0], 3))
        if kind == "counter":
            scene.clear(thing)
            return f"{thing.label} is gone"
        among = _KEPT_AMONG[kind]
        things = list(getattr(scene.game.floor, among))
        things.remove(thing)
        _rebuild(scene, **{among: tuple(things)})
        return f"The {kind} at {Pose(*point)} is gone"
