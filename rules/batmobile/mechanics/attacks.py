"""The villain's attacks on the Batmobile, and its counterattack."""

from rules.batmobile.data import COUNTERATTACK
from rules.batmobile.mechanics.dice import Score, roll_pool, show_dice
from rules.batmobile.mechanics.turns import need_on_board, need_working, the_car
from rules.batmobile.mechanics.wounds import aim, apply_score, ask_for_defence, defence_of, outcome
from rules.batmobile.state import MOST_COUNTERS, UNSTORED, Batmobile, BatScene, Car, Miniature
from rules.core.events import Hit
from rules.core.vehicles import MOST_BOXES
from rules.text.refusals import Refusal, require


def attacker_of(scene: BatScene, id: int | None) -> Miniature | None:
    attacker = aim(scene, id)
    if attacker and attacker.side != "villain":
        raise Refusal(f"{attacker.name} is a hero, and attacks with /batmobile hero.")
    return attacker


def exposed_car(scene: BatScene) -> Car:
    car = need_working(the_car(scene))
    need_on_board(car, "be attacked")
    if not car.armoured:
        raise Refusal(
            f"I need {car.name}'s defence and life from the armour card first. "
            "Its controller or a GM enters them, with /batmobile armour."
        )
    return car


def defend(
    scene: BatScene, car: Car, successes: int, melee: bool, attacker: Miniature | None
) -> int:
    """Return the wounds that the Batmobile takes. Any open choice stays open."""
    assert car.life and car.defence is not None
    wounds, car.in_play = max(successes - car.defence, 0), True
    taken = scene.damage(car, "life", wounds, "an attack")
    car.overkill = min(wounds - taken, MOST_BOXES)
    scene.happens(Hit(car.id, taken))
    scene.rests_on(car, "defence", "life")
    scene.step("Attack", f"{successes} against automatic defence {car.defence}")
    scene.record(wounds=wounds, hurts=wounds > 0, life=car.life.remaining)
    if melee and car.electrified and not car.neutralised:
        if len(car.counters) >= MOST_COUNTERS:
            raise Refusal(f"{car.name} has {MOST_COUNTERS} counterattacks to settle first.")
        car.set_counters([*car.counters, attacker.id if attacker else UNSTORED])
    return wounds


def counterattack(scene: BatScene, car: Car, target_id: int | None, total: int | None) -> str:
    require(car.electrified, f"{car.name} has no electrified body, so it cannot counterattack.")
    require(car.counters, "It counters once after each melee attack, and none is left to answer.")
    target = aim(scene, car.counters[0] if target_id is None else target_id)
    _use_counter(car, target)
    ask_for_defence(target_id, total)
    faces = roll_pool(scene.game, scene.dice, COUNTERATTACK.pool)
    show_dice(scene, "Dice", COUNTERATTACK.pool, faces)
    score = Score(sum(faces), False, defence_of(target, total), COUNTERATTACK.electricity)
    apply_score(scene, score, target, car)
    return f"The counterattack {outcome(score, target)}"


def _use_counter(car: Car, target: Miniature | None) -> None:
    owed = list(car.counters)
    answered = target.id if target and target.id in owed else UNSTORED
    if answered not in owed:
        raise Refusal("It can counterattack only a miniature that has just attacked it in melee.")
    owed.remove(answered)
    car.set_counters(owed)


def drop_void_counters(game: Batmobile, car: Car) -> None:
    """Nobody counterattacks an attacker that has since been neutralised or removed."""
    standing = {UNSTORED, *(each.id for each in game.standing())}
    if not standing.issuperset(car.counters):
        car.set_counters([id for id in car.counters if id in standing])
