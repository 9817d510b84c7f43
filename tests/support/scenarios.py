"""Ready scenarios, laid out with the rules alone."""

from rules.common.scenarios.laying_out import full_field, lay_out, playable
from rules.core.commands import Action
from rules.games import RULESETS
from tests.support.tabletop import LIBRARY, Tabletop

READY = {
    name: each for rules in RULESETS if rules.staging for name, each in rules.staging.ready.items()
}


def laid_out(name, seats=2, seed=bytes(32)):
    """A `Tabletop` with the usual vehicle at each of the scenario's first starting places."""
    rules = LIBRARY.rulesets[READY[name].game]
    opening = full_field(rules, playable(rules, READY[name], {}, {}), seats)

    class LayOut(Action, frozen=True):
        slash = "game begin"

        def resolve(self, scene):
            lay_out(rules, scene, opening)
            return name

    top = Tabletop(f"/game start game:{READY[name].game}", seed=seed)
    top.unasked(LayOut())
    return top
