"""An arena as a TOML file: the ready layouts, and a server's own."""

from collections.abc import Sequence
from functools import cache
from importlib import resources
from typing import Annotated, Any, Self, TypeVar

import msgspec
import tomli_w
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from rules.carwars.data.arenas import MOST_OTHERS, MOST_WALLS, Arena, Spot
from rules.carwars.data.markers import SIZES, kind_of
from rules.core.game import MOST_MARKERS, Marker, Note
from rules.core.sheets import convert, faults_of, folded, read_toml
from rules.core.vehicles import Named
from rules.space.plane import XY, Inches
from rules.text.lines import spoken
from rules.text.names import fold
from rules.text.refusals import Refusal, require

_HEADER = "# A Rollcage arena. x runs east and y south, in inches from the top left corner.\n"
FILE = "That arena"
_AS_WRITTEN = ("name", "about", "kind", "at", "note")
_MOST = {"walls": MOST_WALLS, "counters": MOST_MARKERS} | dict.fromkeys(
    ("gates", "ramps", "patches"), MOST_OTHERS
)

S = TypeVar("S", bound=Spot)


class Strewn(Spot, frozen=True, kw_only=True):
    """A marker with a place. One on a round wall may lie a hair outside it."""

    x: Inches
    y: Inches
    kind: Named
    note: Note = ""


class Unplaced(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A marker that lies at no point of the arena."""

    kind: Named
    at: Note = ""
    note: Note = ""


def kind_called(written: str) -> str:
    """A kind that the rules know is read however it is spelt. A GM's own is left as it is."""
    return spoken(fold(written)) if fold(written) in SIZES else written


class Blueprint(Arena, frozen=True, kw_only=True):
    name: Named
    about: Note = ""
    counters: Annotated[tuple[Strewn, ...], Meta(max_length=MOST_MARKERS)] = ()
    markers: Annotated[tuple[Unplaced, ...], Meta(max_length=MOST_MARKERS)] = ()

    @classmethod
    def of(cls, name: str, arena: Arena, markers: Sequence[Marker]) -> Self:
        counters = tuple(
            Strewn(x=at[0], y=at[1], heading=round(at[2]), kind=each.kind, note=each.note)
            for each in markers
            if (at := each.lies)
        )
        others = tuple(Unplaced(each.kind, each.at, each.note) for each in markers if not each.lies)
        return cls(name=name, counters=counters, markers=others, **asdict(arena))

    @property
    def own_kinds(self) -> list[str]:
        """The kinds of counter in it that the rules do not know."""
        kinds = dict.fromkeys(each.kind for each in self.counters)
        return [kind for kind in kinds if kind_of(Marker(kind, 1)) not in SIZES]

    def __str__(self) -> str:
        return self.name

    @property
    def arena(self) -> Arena:
        return Arena(**{name: getattr(self, name) for name in Arena.__struct_fields__})

    @property
    def text(self) -> str:
        content = msgspec.to_builtins(self)
        return _HEADER + tomli_w.dumps({"name": self.name} | content)

    def stretched(self, width: float | None, height: float | None) -> Self:
        """Resize the arena. Everything but a wall keeps its size and heading."""
        if self.round:
            if width and height and width != height:
                raise Refusal(f"The {self.name} is round, so give only its width.")
            width = height = width or height
        width, height = width or self.width, height or self.height

        def moved(point: XY) -> XY:
            x, y = point[0] * width / self.width, point[1] * height / self.height
            return round(x, 3), round(y, 3)

        def all_moved(spots: Sequence[S]) -> tuple[S, ...]:
            return tuple(replace(s, x=(to := moved(s.pose.xy))[0], y=to[1]) for s in spots)

        return replace(
            self,
            width=width,
            height=height,
            walls=tuple(replace(w, start=moved(w.start), end=moved(w.end)) for w in self.walls),
            **{name: all_moved(getattr(self, name)) for name in _MOST if name != "walls"},
        )

    def check(self) -> None:
        super().check()
        for place, each in enumerate(self.counters):
            self.need_inside(each.pose.xy, f"counters[{place}]: ")
        in_all = len(self.counters) + len(self.markers)
        require(
            in_all <= MOST_MARKERS, f"An arena holds {MOST_MARKERS} counters and markers in all."
        )


def blueprint_in(written: dict[str, Any]) -> Blueprint:
    content: dict[str, Any] = folded(written, prose=_AS_WRITTEN)
    require("game" not in content, "It is a record sheet, which /template import takes.")
    for name, most in _MOST.items():
        if isinstance(things := content.get(name), list) and len(things) > most:
            raise Refusal(f"{name}: an arena holds {most}, and it has {len(things)}.")
    blueprint: Blueprint = convert({"name": "arena"} | content, Blueprint)
    blueprint.check()
    return blueprint


def parse_blueprint(text: str) -> Blueprint:
    written = read_toml(text, FILE)
    with faults_of(FILE):
        return blueprint_in(written)


@cache
def ready_layouts() -> dict[str, Blueprint]:
    files = resources.files(__package__).joinpath("layouts").iterdir()
    layouts = (parse_blueprint(file.read_text("utf-8")) for file in files)
    return {each.name: each for each in sorted(layouts, key=lambda each: each.name)}
