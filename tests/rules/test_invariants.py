"""Random legal and illegal play in every game."""

from copy import deepcopy

import msgspec
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from rules.core.commands import Action, Undoing
from rules.core.errors import Refusal
from rules.core.options import fields_of
from tests.support.openings import OPENINGS, TEXTS
from tests.support.tabletop import LIBRARY, PEOPLE, Tabletop

SHARED = [
    "next",
    "damage",
    "repair",
    "marker add",
    "vehicle edit",
    "game rule",
    "map new",
    "map paint",
]


def _value(game, field):
    if field.choices:
        return st.sampled_from(field.choices)
    if field.kind is bool:
        return st.booleans()
    if field.kind is int:
        return st.integers(low := max(field.option.low, -1), low + 9)
    return st.sampled_from((TEXTS | OPENINGS[game].texts).get(field.name, ["ann"]))


def _lines(game, kind):
    fields = [field for field in fields_of(kind) if field.typed]
    usual = {"vehicle", "range", "target", "duellist"}
    options = st.fixed_dictionaries(
        {f.name: _value(game, f) for f in fields if f.required or f.name in usual},
        optional={f.name: _value(game, f) for f in fields if not f.required and f.name not in usual}
        | ({"override": st.just(True)} if kind.overridable else {}),
    )
    return options.map(lambda o: f"/{kind.slash} " + " ".join(f"{k}:'{v}'" for k, v in o.items()))


def _actions(game):
    own = LIBRARY.commands_of(LIBRARY.rulesets[game].state)
    return [
        kind
        for kind in [*own, *(LIBRARY.commands[path] for path in SHARED)]
        if issubclass(kind, Action) and not any(f.option.read_file for f in fields_of(kind))
    ]


@pytest.mark.parametrize("game", LIBRARY.rulesets)
@pytest.mark.usefixtures("dealt_in_order")
def test_random_play(game):
    lines = st.one_of([_lines(game, kind) for kind in _actions(game)])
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
            state = self.top.game  # decoding checks every bound
            state.check()
            assert state.open_secrets() == self.top.table.snapshot.secrets.keys()
            LIBRARY.rulesets[game].summary(state)
            for vehicle in state.vehicles:
                assert all(0 <= track.damage <= track.boxes for track in vehicle.tracks.values())
                LIBRARY.rulesets[game].sheet(state, vehicle, whole=True)
                LIBRARY.rulesets[game].panel(state, vehicle)

    run_state_machine_as_test(Play, settings=settings(max_examples=60, stateful_step_count=50))
    assert len(done) > len(_actions(game)) / 2, "too little of the game was reached"
