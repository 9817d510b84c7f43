"""Random legal and illegal play in every game."""

from copy import deepcopy

import msgspec
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from rules.core.commands import Undoing
from rules.text.refusals import Refusal
from tests.support.openings import OPENINGS
from tests.support.random_play import actions_of, random_line
from tests.support.tabletop import LIBRARY, PEOPLE, Tabletop


@pytest.mark.parametrize("game", LIBRARY.rulesets)
@pytest.mark.usefixtures("dealt_in_order")
def test_random_play(game):
    lines = st.randoms(use_true_random=True).map(lambda chance: random_line(game, chance))
    done = set()

    class Play(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.top = Tabletop(*OPENINGS[game].lines)
            self.earlier = []

        def _position(self):
            return self.top.state, dict(self.top.table.snapshot.owners)

        @rule(line=lines, by=st.sampled_from(["gm", "gm", *PEOPLE]))
        def act(self, line, by):
            before, table = self._position(), msgspec.json.encode(self.top.table)
            depth = len(self.top.undo_points)
            try:
                self.top.do(line, by)
            except Refusal:
                assert msgspec.json.encode(self.top.table) == table
                return
            done.add(self.top.entries[-1].action)
            if LIBRARY.commands[self.top.entries[-1].action].undoing is Undoing.BARRIER:
                self.earlier.clear()
            elif len(self.top.undo_points) > depth:
                self.earlier.append(deepcopy(before))
            else:
                assert self._position() == before

        @rule()
        def undo(self):
            if self.earlier:
                self.top.do("/undo")
                assert self._position() == self.earlier.pop()

        @invariant()
        def the_state_is_one_that_an_import_accepts(self):
            snapshot = self.top.table.snapshot
            state = LIBRARY.rulesets[game].checked(snapshot.state, snapshot.version)
            assert state.open_secrets() == self.top.table.snapshot.secrets.keys()
            for vehicle in state.vehicles:
                assert all(0 <= track.damage <= track.boxes for track in vehicle.tracks.values())
            self.top.look_at_everything()

    run_state_machine_as_test(Play, settings=settings(max_examples=60, stateful_step_count=50))
    but_for_building = [kind for kind in actions_of(game) if not kind.slash.startswith("arena")]
    assert len(done) > len(but_for_building) / 2, "too little of the game was reached"
