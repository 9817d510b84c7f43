"""Help in choosing: the legal builds, and what each weapon can expect."""

from typing import Annotated

from rules.batmobile.commands.assembly import MaxLevel, PickParts, may_build
from rules.batmobile.commands.options import BatCaller
from rules.batmobile.data import DESIGNATOR, SLOTS, WEAPONS
from rules.batmobile.mechanics.assembly import legal_builds
from rules.batmobile.mechanics.weapons import designates_itself, expected_wounds
from rules.batmobile.state import Batmobile
from rules.core.options import Option
from rules.core.pages import Page, offer
from rules.referee.commands import TableQuery
from rules.text.lines import Line, code, columns, count, heading, note

_BUILDS_A_ROW = 5


class ShowBuilds(TableQuery, frozen=True):
    """Show the legal builds, and each weapon's expected wounds"""

    slash = "batmobile builds"
    example = "max_level:10 defence:2"
    belongs_to = Batmobile
    quick = True
    private = True

    max_level: MaxLevel
    defence: Annotated[int, Option("The target's total defence; 0 unless you say")] = 0

    def show(self, caller: BatCaller) -> Page:
        game = caller.game
        builds = legal_builds(game, self.max_level)
        page = Page(f"{count(len(builds), 'legal build')} up to level {self.max_level}")
        page.lines += [
            heading(f"Expected wounds against defence {self.defence}"),
            *self._weapons(game),
        ]
        real_dice = all(c in game.faces for weapon in WEAPONS.values() for c in weapon.pool)
        stand_ins = "" if real_dice else " The dice faces are stand-ins."
        page.lines.append(note(f"Exact, with the rifle rerolling its blanks.{stand_ins}"))
        page.lines.append(Line(f"the levels of {', '.join(SLOTS)}, in that order.", "Builds"))
        for total in sorted({sum(build) for build in builds}, reverse=True):
            codes = ["".join(map(str, build)) for build in builds if sum(build) == total]
            page.lines.append(heading(f"Level {total}"))
            for start in range(0, len(codes), _BUILDS_A_ROW):
                page.lines.append(code(" ".join(codes[start : start + _BUILDS_A_ROW])))
        if caller.running and builds and may_build(caller):
            page.offers.append(offer("Open the picker", PickParts(self.max_level), None, "likely"))
        return page

    def _weapons(self, game: Batmobile) -> list[Line]:
        aims = [False, True] if designates_itself(game, DESIGNATOR) else [False]
        rows = [["", "plain", "designator"][: len(aims) + 1]]
        for level in game.offered("weapon"):
            weapon = WEAPONS[level]
            expected = (expected_wounds(game, weapon, self.defence, aim) for aim in aims)
            rows.append([weapon.name, *(f"{float(wounds):.2f}" for wounds in expected)])
        return columns(rows)
