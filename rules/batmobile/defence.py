"""The villain's attacks, on the Batmobile or a hero, and the Batmobile's counterattack."""

from typing import Annotated

from rules.batmobile.action import (
    BatAction,
    BatCaller,
    BatScene,
    CarAction,
    need_on_board,
    need_working,
    side_of,
    the_car,
)
from rules.batmobile.attacks import ATTACK_ODDS, outcome, show_dice, show_score, strike
from rules.batmobile.components import COUNTERATTACK, ELECTRIFIED_BODY
from rules.batmobile.hero import Roll, pool_option, successes_of
from rules.batmobile.pools import Score, roll_pool
from rules.batmobile.state import MOST_COUNTERS, UNSTORED, Batmobile, Car, Miniature
from rules.batmobile.targets import (
    DEFENCE,
    NOT_STORED,
    a_villain,
    aim,
    ask_for_defence,
    defence_of,
    labels,
    read_miniature,
    target_ids,
    villains,
)
from rules.common.options import SMALL_NUMBERS
from rules.common.sheets.declared_attacks import anyone_declares, need_right_to_attack
from rules.core.events import Gravity, Hit
from rules.core.options import Option, Typed
from rules.referee.commands import Restricted
from rules.referee.forms import Reserved
from rules.text.lines import count
from rules.text.names import listed, pick
from rules.text.refusals import Question, Refusal

THE_CAR = -1  # as a target, among the miniatures' ids

Attacker = Annotated[
    int | None, a_villain("The stored villain that attacks, if any", or_else=False)
]


def _attacker(scene: BatScene, id: int | None) -> Miniature | None:
    attacker = aim(scene, id)
    if attacker and attacker.side != "villain":
        raise Refusal(f"{attacker.name} is a hero, and attacks with /batmobile hero.")
    return attacker


def _exposed_car(scene: BatScene) -> Car:
    car = need_working(the_car(scene))
    need_on_board(car, "be attacked")
    if not car.armoured:
        raise Refusal("I need its defence and life from the armour card first: /batmobile armour.")
    return car


def _defend(
    scene: BatScene, car: Car, successes: int, melee: bool, attacker: Miniature | None
) -> int:
    """Its wounds. Whatever choice its controller has open stays open."""
    assert car.life and car.defence is not None
    wounds, car.in_play = max(successes - car.defence, 0), True
    car.set_wounds(car.wounds + wounds)
    scene.happens(Hit(car.id, wounds))
    scene.rests_on(car, "defence", "life")
    scene.step("Attack", f"{successes} against automatic defence {car.defence}")
    scene.record(wounds=wounds, hurts=wounds > 0, life=car.life.remaining)
    if melee and car.build["accessory"] == ELECTRIFIED_BODY and not car.neutralised:
        if len(car.counters) >= MOST_COUNTERS:
            raise Refusal(f"{car.name} has {MOST_COUNTERS} counterattacks to settle first.")
        car.set_counters([*car.counters, attacker.id if attacker else UNSTORED])
    return wounds


class Defend(BatAction, Restricted, frozen=True):
    """Declare an attack's successes on the Batmobile's automatic defence"""

    slash = "batmobile defend"
    example = "successes:4"
    form = ("successes", "melee")
    topic = "defence"
    tells = Gravity.WRECK

    successes: Annotated[int, Option("The attack's successes", menu=SMALL_NUMBERS)]
    melee: Annotated[bool, Option("It was a melee attack")] = False
    attacker: Attacker = None

    def permit(self, caller: BatCaller) -> None:
        if caller.game.car:
            need_right_to_attack(caller, caller.game.car)

    def resolve(self, scene: BatScene) -> str:
        car = _exposed_car(scene)
        wounds = _defend(scene, car, self.successes, self.melee, _attacker(scene, self.attacker))
        took = f"{car.name} takes {count(wounds, 'wound')}"
        return f"{took} and is neutralised" if car.neutralised else took


def _targets(caller: BatCaller, typed: Typed) -> dict[str, str]:
    game, car = caller.game, caller.game.car
    others = labels(game.standing("hero")) | NOT_STORED
    if not (car and car.life and car.exposed):
        return others
    is_theirs = caller.is_gm or caller.owners.get(car.id) == caller.player
    if not (anyone_declares(game) or is_theirs):
        return others
    condition = f"life {car.life.remaining}/{car.life.boxes}, defence {car.defence}"
    return {car.name: f"{car.name} · {condition}"} | others


def _read_target(caller: BatCaller, text: str, typed: Typed) -> int:
    car = caller.game.car
    ids = target_ids(caller.game) | ({car.name: THE_CAR} if car else {})
    target = ids[pick(text, ids, "target")]
    if car and target == THE_CAR:
        need_right_to_attack(caller, car)
    return target


def _ranges(caller: BatCaller, typed: Typed) -> dict[bool, str]:
    """It matters only to an electrified body."""
    car = caller.game.car
    matters = car and car.exposed and car.build["accessory"] == ELECTRIFIED_BODY
    return {True: "Melee", False: "Ranged"} if matters else {}


def _last_pool(caller: BatCaller, typed: Typed) -> str:
    return caller.game.villain.pool if caller.game.villain else ""


class Attack(BatAction, Reserved, frozen=True):
    """Attack the Batmobile or a hero, with dice for me to roll or successes that you rolled"""

    slash = "batmobile attack"
    example = "target:Robin pool:2 orange"
    form = ("target", "pool", "melee", "attacker", "defence")
    form_needs = ("melee",)
    title = "The villain attacks"
    rolls = "dice"
    odds = ATTACK_ODDS
    topic = "villain"

    target: Annotated[
        int, Option("Who is attacked", read=_read_target, suggest=_targets, closed=True)
    ]
    pool: Annotated[Roll, pool_option(preset=_last_pool)]
    melee: Annotated[
        bool | None, Option("A melee attack lets an electrified body counterattack", menu=_ranges)
    ] = None
    attacker: Attacker = None
    defence: Annotated[
        int | None,
        Option("A hero's total, if it is not just their stored defence", menu=SMALL_NUMBERS),
    ] = None

    @classmethod
    def admit(cls, caller: BatCaller) -> None:
        if side_of(caller) == "hero" and anyone_declares(caller.game):
            raise Refusal("You play the heroes, so that attack is for the villain to roll.")

    def resolve(self, scene: BatScene) -> str:
        game, attacker = scene.game, _attacker(scene, self.attacker)
        who = attacker.name if attacker else "The villain"
        if game.villain and not game.villains_turn:
            scene.note("This is outside the villain's turn.")
        if game.villain and isinstance(self.pool, list):
            game.villain.remember(self.pool)
        if self.target == THE_CAR:
            car = _exposed_car(scene)
            if self.melee is None and car.build["accessory"] == ELECTRIFIED_BODY:
                words = f"Is it a melee attack, which {car.name} can counter? Add melee."
                raise Question(words, "melee", {"Melee": True, "Ranged": False})
            if self.defence not in (None, car.defence):
                scene.note(f"{car.name} has only its automatic defence, so I used that.")
            scene.record(successes=(successes := successes_of(scene, self.pool)))
            wounds = _defend(scene, car, successes, bool(self.melee), attacker)
            return f"{who} deals {count(wounds, 'wound')} to {car.name}"
        hero = aim(scene, self.target)
        score = Score(successes_of(scene, self.pool), False, defence_of(hero, self.defence))
        return f"{who} {strike(scene, score, hero)}"


def _attackers(caller: BatCaller, typed: Typed) -> dict[str, str]:
    """Where nobody said who attacked, it can have been any villain."""
    game = caller.game
    owed = game.car.counters if game.car else []
    if UNSTORED in owed or not owed:
        return labels(villains(game)) | NOT_STORED
    return labels(each for each in villains(game) if each.id in owed)


class Counter(CarAction, frozen=True):
    """Counterattack with the electrified body, after a melee attack"""

    slash = "batmobile counter"
    form = ("target", "defence")
    form_needs = ("target",)
    title = "Counterattack"
    rolls = "dice"
    odds = ATTACK_ODDS
    topic = "accessories"

    defence: Annotated[int | None, DEFENCE] = None
    target: Annotated[
        int | None, Option("Who attacked it", read=read_miniature, suggest=_attackers, closed=True)
    ] = None

    def resolve(self, scene: BatScene) -> str:
        car = need_working(the_car(scene))
        if car.build["accessory"] != ELECTRIFIED_BODY:
            raise Refusal(f"{car.name} has no electrified body, so it cannot counterattack.")
        if not car.counters:
            raise Refusal("It counters once after each melee attack, and none is left to answer.")
        if self.target is None and len(set(car.counters)) > 1:
            names = [name for name, id in target_ids(scene.game).items() if id in car.counters]
            words = f"Whom does it counterattack: {listed(names, 'or')}? Add target."
            raise Question(words, "target", {name: name for name in names})
        target = aim(scene, car.counters[0] if self.target is None else self.target)
        _use_counter(car, target)
        ask_for_defence(self.target, self.defence)
        faces = roll_pool(scene.game, scene.dice, COUNTERATTACK.pool)
        show_dice(scene, "Dice", COUNTERATTACK.pool, faces)
        defence = defence_of(target, self.defence)
        score = Score(sum(faces), False, defence, COUNTERATTACK.electricity)
        show_score(scene, score, target, scene.game.car)
        return f"The counterattack {outcome(score, target)}"


def _use_counter(car: Car, target: Miniature | None) -> None:
    owed = list(car.counters)
    answered = target.id if target and target.id in owed else UNSTORED
    if answered not in owed:
        raise Refusal("It can counterattack only a miniature that has just attacked it in melee.")
    owed.remove(answered)
    car.set_counters(owed)


class LetPass(CarAction, frozen=True):
    slash = "batmobile let pass"
    typed = False
    topic = "accessories"

    def resolve(self, scene: BatScene) -> str:
        car = the_car(scene)
        if not car.counters:
            raise Refusal("No counterattack is open.")
        car.set_counters([])
        return f"{car.name} makes no counterattack"


def drop_void_counters(game: Batmobile, car: Car) -> None:
    """Those on an attacker that has since been neutralised or removed."""
    standing = {UNSTORED, *(each.id for each in game.standing())}
    if not standing.issuperset(car.counters):
        car.set_counters([id for id in car.counters if id in standing])
