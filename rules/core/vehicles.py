"""What every game's vehicles have in common: a name, damage tracks and editable values."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from rules.text.lines import Line, capital, gauge_rows, spoken
from rules.text.names import NAME_LENGTH, listed, pick, whole_number
from rules.text.refusals import Question, Refusal, require

MOST_BOXES = 99

Serial = Annotated[int, Meta(ge=1, le=999_999)]
Small = Annotated[int, Meta(ge=0, le=99)]
Named = Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH)]
Key = Annotated[str, Meta(max_length=64)]  # one of our own words, or a commitment
FEW = Meta(max_length=64)  # for a collection that play keeps far smaller


class Ref(int):
    """A vehicle's id in a move. Its text is how a button names that vehicle."""

    def __str__(self) -> str:
        return f"#{int(self)}"


def reference_in(text: str | None) -> int | None:
    """The id in a `#3`, which is how buttons name a vehicle."""
    found = re.fullmatch(r"#([0-9]{1,9})", text or "")
    return int(found[1]) if found else None


def _short(part: str) -> str:
    """A part's name in seven letters: `front-left-tyre` is FL tyre."""
    *where, last = part.split("-")
    if last == "tyre":
        return f"{''.join(word[0] for word in where).upper()} tyre"
    if where in (["left"], ["right"]):
        return f"{where[0][0].upper()} {last}"
    return capital(last.removesuffix("side"))


class Track(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    boxes: Small
    damage: Small = 0

    @property
    def remaining(self) -> int:
        return self.boxes - self.damage

    def take(self, amount: int) -> int:
        """Mark as much of the damage as fits, and say how much that was."""
        taken = min(amount, self.remaining)
        self.damage += taken
        return taken

    def restore(self, amount: int) -> int:
        restored = min(amount, self.damage)
        self.damage -= restored
        return restored

    def resize(self, boxes: int) -> None:
        self.boxes, self.damage = boxes, min(self.damage, boxes)


@dataclass(frozen=True)
class Setting:
    """A value that `/vehicle edit` can change."""

    current: object
    change: Callable[[str], None]
    gm_only: bool = False
    players_text: bool = False


def number_setting(holder: object, field: str, low: int = 0, high: int = 99) -> Setting:
    def change(typed: str) -> None:
        setattr(holder, field, whole_number(typed, spoken(field).capitalize(), low, high))

    return Setting(getattr(holder, field), change)


class Vehicle(Struct, kw_only=True, forbid_unknown_fields=True):
    pictured: ClassVar[tuple[str, ...]] = ()  # the gauges that the map shows, so a reply need not
    without_tracks: ClassVar[str] = ""  # what /damage says to do instead

    id: Serial
    name: Named
    tracks: Annotated[dict[Key, Track], FEW] = {}
    stand_ins: Annotated[list[Key], FEW] = []  # the values that are ours, not the game's

    @property
    def ref(self) -> Ref:
        return Ref(self.id)

    @property
    def stored(self) -> bool:
        """Whether this vehicle is in the game, unlike the throwaway one of a quick roll."""
        return self.id > 0

    @property
    def damage_in_all(self) -> int:
        return sum(track.damage for track in self.tracks.values())

    def has(self, part: str) -> bool:
        """Whether the part is there and still works."""
        track = self.tracks.get(part)
        return track is not None and track.damage < track.boxes

    def part_called(self, typed: str) -> str:
        return pick(typed, self.tracks, f"part of {self.name}")

    def resize(self, parts: Sequence[str], boxes: int) -> None:
        for part in parts:
            self.tracks[part].resize(boxes)
        self.confirm(*parts)

    def box_settings(self, groups: Mapping[str, Sequence[str]]) -> dict[str, Setting]:
        """A setting for the boxes of each named group of parts."""

        def change(parts: Sequence[str], typed: str) -> None:
            self.resize(parts, whole_number(typed, "Boxes", 0, MOST_BOXES))

        return {
            f"{name}-boxes": Setting(
                listed(dict.fromkeys(self.tracks[part].boxes for part in parts)),
                partial(change, parts),
            )
            for name, parts in groups.items()
        }

    def bars(self, parts: Sequence[str]) -> list[Line]:
        return gauge_rows(
            (_short(part), self.tracks[part].remaining, self.tracks[part].boxes) for part in parts
        )

    def in_brief(self, part: str) -> str:
        return f"{spoken(part)} {self.tracks[part].remaining}/{self.tracks[part].boxes}"

    def damage_in_brief(self, parts: Iterable[str]) -> list[str]:
        return [self.in_brief(part) for part in parts if self.tracks[part].damage]

    def gauges(self) -> dict[str, object]:
        """The values whose changes a reply reports."""
        return {spoken(part): track.remaining for part, track in self.tracks.items()}

    def like_gauges(self) -> dict[str, Sequence[str]]:
        """The gauges that a reply tells together when they change alike, by their joint name."""
        return {}

    def settings(self) -> dict[str, Setting]:
        return {}

    def confirm(self, *values: str) -> None:
        """Mark these values as real ones, and no longer stand-ins."""
        self.stand_ins = [name for name in self.stand_ins if name not in values]

    def check(self) -> None:
        require(reference_in(self.name) is None, f"“{self.name}” cannot be a vehicle's name.")
        for part, track in self.tracks.items():
            if track.damage > track.boxes:
                raise Refusal(f"{self.name} has more damage than boxes on {part}.")


def which_of(question: str, option: str, vehicles: Iterable[Vehicle]) -> Question:
    answers = {each.name: each.ref for each in vehicles}
    return Question(f"{question}: {listed(answers, 'or')}?", option, answers)
