"""What a preview of a plan shows is what driving it does."""

from math import prod
from random import Random

import pytest

from rules.battlecars.commands.moves import Drive
from rules.battlecars.data.charts import DODGE_ROLL, FACING_ROLL, PASSIVES, TREES_ROLL
from rules.battlecars.events import Met
from rules.battlecars.mechanics.plans import Path, Plan
from rules.battlecars.mechanics.previews import Foresight, Steps
from rules.battlecars.screens.dangers import danger_lines
from rules.chance.branches import SampleDice, every_way
from rules.core.dice import Dice
from rules.core.engine import apply
from rules.core.events import Befell, Collided, Moved, Skidded
from rules.core.views import View
from rules.space.grid import HEADINGS, Point, turned
from tests.rules.battlecars.test_board import SIZE, board

KINDS = ("bike", "car", "pedestrian")


def cases(kind, count):
    """Seeded boards with things strewn about, each with a plan for Viper."""
    top = board()
    if kind != "bike":
        top.run("/vehicle remove vehicle:Viper", f"/vehicle add name:Viper kind:{kind}")
    for seed in range(count):
        chance, game = Random(seed), top.game
        viper, hog = game.find("Viper"), game.find("Hog")
        spots = [Point(x, y) for x in range(SIZE) for y in range(SIZE) if (x, y) != (4, 4)]
        other, *strewn = chance.sample(spots, chance.choice([3, 12, 30]))
        viper.at, viper.heading, hog.at = "E5", chance.choice(HEADINGS), str(other)
        viper.speed = viper.start_speed = chance.randint(1, min(viper.top_speed, 8))
        for point in strewn:
            thing = chance.choice([*PASSIVES, "trees", "trees", "building", "grass"])
            if thing in PASSIVES:
                game.place(thing, str(point))
            else:
                game.board.paint(point, point, thing)
        path = [viper.heading]
        for _ in range(chance.randint(1, viper.speed)):
            path.append(turned(path[-1], chance.choice([0, 0, 0, 1, -1, 2])))
        plan = Plan(viper.speed, path[1:], [], [], whole=False)
        seen = Foresight(game, viper, plan)
        if not (kind == "pedestrian" and Foresight(_swept(game), viper, plan).collision):
            yield top.rules, game, viper, plan, seen


def _swept(game):
    """Someone on foot is refused a blocked path, even past mines."""
    game = game.copy()
    game.markers.clear()
    return game


def drive(rules, game, viper, plan, dice):
    return apply(rules, View(game), Drive(Path(plan.steered), viper.ref), dice)


def driven_points(scene, viper):
    moves = [move for move in scene.befell(viper, Moved) if not move.drifting]
    return [viper.at, *(at for move in moves for at in move.through[1:])]


@pytest.mark.parametrize("kind", KINDS)
def test_what_is_certain_happens_and_what_takes_no_die_was_shown(kind):
    sure = 0
    for rules, game, viper, plan, seen in cases(kind, 120):
        shown = list(map(str, seen.points))
        for luck in map(Random, range(4)):
            untouched = luck.getstate()
            scene = drive(rules, game, viper, plan, SampleDice(luck))
            went, now = driven_points(scene, viper), scene.game.by_id(viper.id)
            assert went == shown[: len(went)], "it goes nowhere that was not shown"
            assert seen.arrives or not scene.facts["completed"]
            if luck.getstate() == untouched:
                assert seen.is_certain
            else:
                assert danger_lines(seen, viper, plan)
            if seen.is_certain:
                assert (tuple(scene.events[: len(seen.events)]), went) == (seen.events, shown)
            if scene.facts["completed"]:
                assert (now.at, now.heading) == (shown[-1], seen.machine.heading)
        sure += seen.is_certain
    assert 10 < sure < 120, "both sorts of plan were tried"


class _Branching(Dice):
    """Every face of the first so many risks is played out. Any other die shows its best."""

    def __init__(self, ways, risks):
        super().__init__()
        self._ways, self._risks = ways, risks

    def one(self, label, die):
        if label not in (TREES_ROLL, DODGE_ROLL, FACING_ROLL):
            return 1
        self._risks -= 1
        if self._risks >= 0:
            return self._ways.one(label, die)
        return 1 if label == FACING_ROLL else 8


def _outline(scene, viper):
    """How it fared, up to its first skid."""
    outline = []
    for event in scene.befell(viper, Befell):
        if isinstance(event, Skidded):
            return [*outline, event.spun]
        if isinstance(event, Moved | Met | Collided):
            outline.append(event)
    return outline


def test_its_risks_have_the_chances_that_playing_out_the_dice_gives():
    labels = set()
    for *case, seen in cases("bike", 150):
        risks, viper = seen.risks[:2], case[2]
        if not risks or not all(risk.chance for risk in seen.risks):
            continue
        best = _outline(drive(*case, _Branching(None, 0)), viper)

        def goes_well(ways, case=case, best=best, risks=risks):
            return _outline(drive(*case, _Branching(ways, len(risks))), case[2]) == best

        ways = every_way(goes_well)
        assert sum(chance for well, chance in ways if well) == prod(r.chance for r in risks)
        labels |= {risk.label for risk in risks}
    assert labels == {TREES_ROLL, DODGE_ROLL, FACING_ROLL}


@pytest.mark.parametrize("kind", KINDS)
def test_steps_that_share_a_preview_would_each_have_had_the_same(kind):
    for _, game, viper, plan, _ in cases(kind, 4):
        steps = Steps(game, viper)
        for at in (Point(x, y) for x in range(0, SIZE, 2) for y in range(SIZE)):
            if game.vehicle_at(at) or game.board[at] == "building":
                continue
            for heading in steps.safe_headings(at, "N", plan.speed)[:3]:
                seen = steps.foresee(at, "N", heading, plan.speed)
                alone = (seen.expected_harm(), bool(seen.collision), seen.arrives)
                assert steps.step(at, "N", heading, plan.speed) == alone
