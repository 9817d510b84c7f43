"""Moving the Batmobile: off the board, and down again on whoever is there."""

from collections.abc import Sequence

from rules.batmobile.data import INSTANT_ENGINE, PUSH_DICE, WOUNDING_ENGINES
from rules.batmobile.mechanics.dice import dice_in_words, die_of
from rules.batmobile.mechanics.turns import LANDING, spend_action, stranded_by_moving
from rules.batmobile.mechanics.wounds import mark_wounds, wound
from rules.batmobile.state import Batmobile, BatScene, Car
from rules.core.events import Moved
from rules.core.vehicles import MOST_BOXES
from rules.text.lines import count
from rules.text.names import fold, listed
from rules.text.refusals import Refusal

Listed = Sequence[int | str]  # Each is a stored miniature's id, or any other's name.


def lift_off(scene: BatScene, car: Car) -> str:
    stranded = stranded_by_moving(car)
    spend_action(scene, car, "move")
    if car.build["engine"] == INSTANT_ENGINE:
        car.place = "landing"
        scene.record(lands="now")
        scene.step("Land it", LANDING)
        return f"{car.name} leaves the board and lands at once"
    car.place, car.actions = "away", 0
    if stranded:
        scene.step("Stranded", f"{count(stranded, 'action')} lost. Undo, to use it first.")
    scene.record(lands="next-turn")
    return f"{car.name} leaves the board until the heroes' next turn"


def put_down(scene: BatScene, car: Car, area: str) -> None:
    if car.place == "on-board":
        raise Refusal(f"{car.name} is on the board. It lands after /batmobile move.")
    if car.place == "away":
        raise Refusal(f"{car.name} lands when the heroes' next turn starts.")
    if car.area and fold(area) == fold(car.area):
        raise Refusal(f"It left {car.area}, so it must land in another Batmobile area.")
    car.area, car.place = area, "on-board"
    scene.happens(Moved(car.id))


def clear_area(scene: BatScene, car: Car, pushed: Listed, trapped: Listed) -> None:
    game = scene.game
    for place, each in enumerate(pushed, 1):
        scene.subjects[f"Wounds {place}"] = f"Wounds on {_name(game, each)}"
    scene.record(wounds=[_push(scene, car, each) for each in pushed], neutralised=len(trapped))
    if trapped:
        names = [_name(game, each) for each in trapped]
        scene.step("Trapped and neutralised", listed(names, most=len(names)))
    for miniature in game.miniatures:
        if miniature.id in trapped:
            mark_wounds(scene, miniature, MOST_BOXES, car)  # No corrected life can undo this.


def _name(game: Batmobile, who: int | str) -> str:
    """A name that is not stored says so, so that a typo cannot pass for a stored miniature."""
    if isinstance(who, int) and (stored := game.miniature(who)):
        return stored.name
    return f"{who} (not stored)" if game.miniatures else str(who)


def _push(scene: BatScene, car: Car, who: int | str) -> int:
    name = _name(scene.game, who)
    if car.build["engine"] not in WOUNDING_ENGINES:
        scene.step(name, "pushed back, unhurt")
        return 0
    faces = scene.dice.scored("a push", die_of(scene.game, "yellow"), PUSH_DICE)
    rolled = dice_in_words(scene, ["yellow"] * PUSH_DICE, faces)
    effect = f"{count(sum(faces), 'wound')} from {rolled}"
    if isinstance(who, int) and (stored := scene.game.miniature(who)):
        wound(scene, stored, sum(faces), car, cause=effect)
    else:
        scene.step(name, effect)
    return sum(faces)
