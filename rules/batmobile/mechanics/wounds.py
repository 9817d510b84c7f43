"""What an attack's score does to a miniature."""

from rules.batmobile.mechanics.dice import Score
from rules.batmobile.state import UNSTORED, BatScene, Car, Miniature
from rules.core.events import Dealt
from rules.core.formulas import terms
from rules.core.vehicles import MOST_BOXES
from rules.text.lines import count
from rules.text.names import listed
from rules.text.refusals import Question, Refusal


def aim(scene: BatScene, id: int | None) -> Miniature | None:
    """Find the target, which is None if it is not stored."""
    target = scene.game.miniature(id)
    if target and not target.left:
        raise Refusal(f"{target.name} is neutralised already. Choose another.")
    return target


def defence_of(target: Miniature | None, total: int | None) -> int | None:
    return target.defence if target and total is None else total


def ask_for_defence(target: int | None, total: int | None) -> None:
    """Whoever names a target that is not stored wants its wounds, which need its defence."""
    if target == UNSTORED and total is None:
        answers = {str(defence): defence for defence in range(10)}
        raise Question("What is the target's total defence? Add defence.", "defence", answers)


def mark_wounds(scene: BatScene, target: Miniature, wounds: int, by: Car | None) -> None:
    """`by` is None where the attacker is another miniature."""
    was, target.wounds = target.left, min(target.wounds + wounds, MOST_BOXES)
    if lost := was - target.left:
        scene.happens(Dealt(by.id if by else 0, lost, int(not target.left), target.name))


def wound(scene: BatScene, target: Miniature, wounds: int, by: Car | None, cause: str = "") -> None:
    was = target.left
    mark_wounds(scene, target, wounds, by)
    change = f"life {was} → {target.left}" if wounds else ""
    if cause or change:
        scene.step(target.name, " · ".join(filter(None, [cause, change])))
    for value in target.stand_ins:
        scene.stand_in(f"{target.name}'s {value}")


def apply_score(scene: BatScene, score: Score, target: Miniature | None, by: Car | None) -> None:
    """Show how the score was reached, and wound the target if it is stored."""
    scene.record(successes=score.successes)
    if score.defence is None:
        if score.marksman:
            scene.step("Successes", f"{score.rolled}{terms([(score.marksman, 'designator')])}")
        shock = f", and {score.electricity} more if any is left" if score.electricity else ""
        scene.hint(f"No defence was given. Its wounds are the successes less the defence{shock}.")
        return
    modifiers = [
        (score.marksman, "designator"),
        (-score.defence, "defence"),
        (score.shock, "electricity"),
    ]
    if working := terms(modifiers):
        ending = f" = {score.wounds}" if score.successes >= score.defence else ", so 0"
        scene.step("Wounds", f"{score.rolled}{working}{ending}")
    scene.record(wounds=score.wounds, hurts=score.wounds > 0)
    if target:
        wound(scene, target, score.wounds, by)
        scene.record(target=target.id, target_life=target.left)


def _successes(score: Score) -> str:
    return count(score.successes, "success", "successes")


def outcome(score: Score, target: Miniature | None) -> str:
    if score.defence is None:
        return f"scores {_successes(score)}"
    return f"deals {count(score.wounds, 'wound')}" + (f" to {target.name}" if target else "")


def strike(scene: BatScene, score: Score, target: Miniature | None) -> str:
    """Apply a miniature's roll, and say what it did."""
    apply_score(scene, score, target, by=None)
    if target:
        return outcome(score, target)
    wounds = "" if score.defence is None else f": {count(score.wounds, 'wound')}"
    return f"rolls {_successes(score)}{wounds}"


def fallen(scene: BatScene) -> list[Miniature]:
    """List the miniatures that this move has neutralised so far."""
    stood = {each.id for each in scene.before.standing()}
    return [each for each in scene.game.miniatures if each.id in stood and not each.left]


def with_the_fallen(scene: BatScene, verdict: str) -> str:
    """Name whoever has been neutralised so far in this move, after what was done."""
    names = [each.name for each in fallen(scene)]
    if not names:
        return verdict
    return f"{verdict}; {listed(names, most=4)} {'are' if names[1:] else 'is'} neutralised"
