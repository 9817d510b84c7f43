"""Random legal and illegal play in every game."""

import random
from copy import deepcopy

import msgspec
import pytest

from rules.core.commands import Undoing
from rules.text.refusals import Refusal
from tests.support.openings import OPENINGS
from tests.support.random_play import actions_of, random_line
from tests.support.tabletop import LIBRARY, PEOPLE, Tabletop


class Play:
    def __init__(self, game):
        self.top = Tabletop(*OPENINGS[game].lines)
        self.earlier, self.done = [], set()

    def _position(self):
        return self.top.state, dict(self.top.table.snapshot.owners)

    def act(self, line, by):
        before, table = self._position(), msgspec.json.encode(self.top.table)
        depth = len(self.top.undo_points)
        try:
            self.top.do(line, by)
        except Refusal:
            assert msgspec.json.encode(self.top.table) == table
            return
        self.done.add(self.top.entries[-1].action)
        if LIBRARY.commands[self.top.entries[-1].action].undoing is Undoing.BARRIER:
            self.earlier.clear()
        elif len(self.top.undo_points) > depth:
            self.earlier.append(deepcopy(before))
        else:
            assert self._position() == before

    def undo(self):
        if self.earlier:
            self.top.do("/undo")
            assert self._position() == self.earlier.pop()

    def check_that_an_import_would_accept_it(self):
        snapshot = self.top.table.snapshot
        state = self.top.rules.checked(snapshot.state, snapshot.version)
        assert state.open_secrets() == self.top.table.snapshot.secrets.keys()
        for vehicle in state.vehicles:
            assert all(0 <= track.damage <= track.boxes for track in vehicle.tracks.values())
        self.top.look_at_everything()


@pytest.mark.parametrize("game", LIBRARY.rulesets)
@pytest.mark.usefixtures("dealt_in_order")
def test_random_play(game):
    done = set()
    for chance in map(random.Random, range(60)):
        play = Play(game)
        play.check_that_an_import_would_accept_it()
        for _ in range(50):
            if chance.random() < 0.25:
                play.undo()
            else:
                play.act(random_line(game, chance), chance.choice(["gm", "gm", *PEOPLE]))
            play.check_that_an_import_would_accept_it()
        done |= play.done
    but_for_building = [kind for kind in actions_of(game) if not kind.slash.startswith("arena")]
    assert len(done) > len(but_for_building) / 2, "too little of the game was reached"
