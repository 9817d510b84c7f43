"""How the computer chooses a move, in any game: the best ideas are tried on dice of its own."""

from random import Random
from statistics import fmean
from typing import NamedTuple

from rules.chance.branches import SampleDice
from rules.core.commands import Action
from rules.core.computer import Idea, Level, Thinking
from rules.core.duties import Duty
from rules.core.engine import apply
from rules.core.game import G, V
from rules.core.ruleset import Ruleset
from rules.core.views import View
from rules.text.refusals import Refusal


class Skill(NamedTuple):
    blur: float  # how far off its first impression of an idea usually is, in points of damage
    notices: int  # how many ideas it notices at most
    ideas: int  # how many of those it looks at more closely
    trials: int  # how often it tries each of those


SKILLS: dict[Level, Skill] = {"rookie": Skill(4, 12, 3, 1), "ace": Skill(0.1, 10_000, 5, 3)}
_MOST_REFUSED = 10


def choose(rules: Ruleset[G, V], view: View[G], duty: Duty[G], level: Level) -> Thinking:
    """The moves that it would make, the best first. The view must be that of the duty's seat.

    Its dice follow from the duty alone, so neither the seed nor a commitment can sway it.
    """
    computer, skill, key = rules.computer, SKILLS[level], duty.key(view.game)
    assert computer
    assert duty.seat is not None
    whim, ideas = Random(key), list[Idea]()
    for idea in computer.ideas(view, duty):
        ideas.append(idea._replace(promise=idea.promise + whim.gauss(0, skill.blur)))
        yield
    ideas = sorted(whim.sample(ideas, min(len(ideas), skill.notices)), key=lambda i: -i.promise)
    friends, judged = computer.friends(view, duty.seat), list[tuple[float, Action]]()
    for move, promise, rehearsal in ideas[: skill.ideas + _MOST_REFUSED]:
        values = []
        try:
            for trial in range(skill.trials):
                if rehearsal is None:
                    break
                luck = Random(f"{key}:{trial}")  # the same for each idea, so that they compare
                untouched = luck.getstate()
                scene = apply(rules, view, rehearsal, SampleDice(luck))
                values.append(computer.value(scene, friends))
                yield
                if luck.getstate() == untouched:
                    break
        except Refusal:
            continue
        judged.append((promise + fmean(values or [0]), move))
        if len(judged) == skill.ideas:
            break
    moves = [move for _, move in sorted(judged, key=lambda each: -each[0])]
    last_resort = duty.default(view) if ideas and not moves else None
    return [last_resort] if last_resort else moves
