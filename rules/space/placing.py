"""The state of a game whose vehicles can stand on a board."""

from collections.abc import Iterable
from typing import Annotated, TypeVar

from msgspec import Meta

from rules.core.game import Game, Marker
from rules.core.vehicles import Key, Setting, Vehicle
from rules.space.appearance import Appearance
from rules.space.board import Board
from rules.space.grid import Heading, Point
from rules.space.sketch import Shape
from rules.text.names import NAME_LENGTH, fold, look
from rules.text.refusals import Refusal, require


class Placed(Vehicle, kw_only=True):
    pictured = ("at",)

    at: Key = ""  # its point, if it is on a board
    heading: Heading = "N"

    @property
    def shape(self) -> Shape:
        return "counter"

    @property
    def appearance(self) -> Appearance:
        return Appearance()

    @property
    def allies(self) -> str:
        """The name of the side that it shares with others, if it has one."""
        return ""

    @property
    def point(self) -> Point | None:
        return Point.named(self.at)

    def gauges(self) -> dict[str, object]:
        return super().gauges() | ({"at": f"{self.at} {self.heading}"} if self.at else {})


class Sided(Placed, kw_only=True):
    """A vehicle that may fight for a side."""

    team: Annotated[str, Meta(max_length=NAME_LENGTH)] = ""  # its side in the fight, if any

    @property
    def allies(self) -> str:
        return self.team

    @property
    def camp(self) -> str | int:
        """A key that allies share. A vehicle with no side is a camp of its own."""
        return look(self.team) if self.team else self.id

    def join(self, side: str) -> None:
        require(len(side) <= NAME_LENGTH, f"A side's name can be {NAME_LENGTH} characters long.")
        self.team = "" if fold(side) == "none" else side

    @property
    def side_setting(self) -> Setting:
        return Setting(self.team or "none", self.join, players_text=True)


def allies_among(firer: Sided | None, targets: Iterable[Sided | None]) -> list[str]:
    """The names of the targets that fight for the firer's side."""
    others = (each for each in targets if each and each is not firer)
    return list(dict.fromkeys(each.name for each in others if firer and each.camp == firer.camp))


P = TypeVar("P", bound=Placed)


class GridGame(Game[P], kw_only=True):
    board: Board | None = None

    def last_trail(self) -> list[Point]:
        """The points of the latest move, if the vehicle that made it still stands at their end."""
        return []

    def skid_marks(self) -> list[list[Point]]:
        """The points of each skid that still shows on the board."""
        return []

    def need_board(self) -> Board:
        if self.board is None:
            raise Refusal("This game has no board. A GM lays one out with /map new.")
        return self.board

    def need_room_for_a_board(self) -> None:
        """Refuse, if the vehicles stand on something else."""

    def add(self, vehicle: P) -> None:
        super().add(vehicle)
        self.deploy(vehicle)

    def vehicle_at(self, point: Point) -> P | None:
        name = str(point) if self.board and point in self.board else None
        return next((vehicle for vehicle in self.vehicles if vehicle.at == name), None)

    def deploy(self, vehicle: P) -> None:
        """Put it on the first free starting point, if there is a board with one."""
        for point, heading in self.board.starts() if self.board else ():
            if not self.vehicle_at(point):
                vehicle.at, vehicle.heading = str(point), heading
                return

    def place(self, kind: str, at: str = "", note: str = "") -> Marker:
        if self.board and Point.named(at):
            at = str(self.board.point(at))
        return super().place(kind, at, note)

    def check(self) -> None:
        super().check()
        board, places = self.board, [vehicle.at for vehicle in self.vehicles if vehicle.at]
        require(not board or len(set(map(len, board.rows))) == 1, "Its board is not a rectangle.")
        require(
            all(board and (point := board.spot(at)) and str(point) == at for at in places),
            "A vehicle is off the board.",
        )
        require(len(set(places)) == len(places), "Two vehicles share a point.")
