"""What a vehicle was built with. Nothing here changes in a fight."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.carwars.data.charts import TOP_SPEED
from rules.carwars.data.weapons import Weapon
from rules.core.game import Note
from rules.core.vehicles import FEW, Key

LONGEST_LINE = 2000
LONGEST, OVERSIZED_LENGTH = 5, 2  # the second is a stand-in
Parts = Annotated[tuple[Key, ...], FEW]
TrikeSize = Literal["light", "medium", "heavy", "extra-heavy"]


class Fittings(
    Struct,
    frozen=True,
    kw_only=True,
    omit_defaults=True,
    rename="kebab",
    forbid_unknown_fields=True,
):
    line: Annotated[str, Meta(max_length=LONGEST_LINE)] = ""  # the stat line, if it had one
    notes: Annotated[tuple[Note, ...], FEW] = ()  # what of that was not understood, for the GM
    top_speed: Annotated[float, Meta(ge=0, le=TOP_SPEED)] = TOP_SPEED
    trike: TrikeSize | None = None
    length: Annotated[float, Meta(ge=1, le=LONGEST)] | None = None  # inches, if it is oversized
    cargo: bool = False  # it has spaces to spare, which damage can pass through
    wheels: Parts = ()  # its tyres, where they are not its body's usual ones
    solid_tyres: bool = False
    off_road_suspension: bool = False
    off_road_grip: Annotated[int, Meta(ge=-1, le=1)] = 0  # what its tyres do to its HC there
    fireproof: bool = False
    reflective: bool = False
    ramplate: bool = False
    spoiler: bool = False
    airdam: bool = False
    in_sidecar: Parts = ()  # people and weapons
    sidecar_spaces: Annotated[int, Meta(ge=1, le=6)] = 2  # a light one's
    weapons: Annotated[dict[Key, Weapon], FEW] = {}  # by mount, where not as in the catalogue
    links: Annotated[tuple[Parts, ...], FEW] = ()
    computers: Annotated[dict[Key, Literal[1, 2]], FEW] = {}  # by seat or by mount
