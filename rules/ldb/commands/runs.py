"""Opening an arena, and leaving it."""

import secrets
from copy import deepcopy
from typing import Annotated

from msgspec.structs import replace

from rules.carwars.arena.commands.layouts import described_layouts, layout_names, read_layout
from rules.carwars.arena.mechanics.setup import open_arena
from rules.carwars.car import Car
from rules.carwars.data.blueprints import Blueprint
from rules.carwars.data.bodies import CREW_DP
from rules.carwars.data.charts import Surface
from rules.carwars.data.weapons import Dropped
from rules.common.sheets.templates import from_template
from rules.core.options import Option, Typed, parsed, usually
from rules.core.vehicles import Track
from rules.ldb.commands.options import (
    LeagueAction,
    LeagueCaller,
    LeagueScene,
    car_of,
    duellist_names,
    find_duellist,
    need_stage,
    only_own_racer,
    racer,
    read_own_racer,
)
from rules.ldb.data import DROPPERS, FIELD, RUNS
from rules.ldb.mechanics.kills import put_out
from rules.ldb.mechanics.orders import read_mph
from rules.ldb.mechanics.runs import finish_if_decided
from rules.ldb.state import DuellistRef, Entrant
from rules.text.lines import count
from rules.text.measures import mixed
from rules.text.names import NOTE_LENGTH, comma_list, pick
from rules.text.refusals import Refusal

_USUAL_LAYOUT, _OWN_MAP = "bowl", "none"


def _droppers(caller: LeagueCaller, typed: Typed) -> list[str]:
    return list(DROPPERS)


def _read_droppers(text: str) -> list[Dropped]:
    return list(dict.fromkeys(pick(kind, DROPPERS, "dropper") for kind in comma_list(text)))


def _layouts(caller: LeagueCaller, typed: Typed) -> dict[str, str]:
    return described_layouts(caller, typed) | {_OWN_MAP: "none: the GM keeps the map"}


def _read_layout(caller: LeagueCaller, text: str, typed: Typed) -> Blueprint | None:
    return None if text == _OWN_MAP else read_layout(caller, text, typed)


class OpenArena(LeagueAction, frozen=True):
    """Open the next arena: deal the stock cars in secret, and add phantoms (GM)"""

    slash = "ldb arena"
    example = "template:hornet layout:bowl"
    form = ("template", "layout", "speed", "droppers")
    for_gm = "open an arena"
    uses_templates = uses_layouts = True
    topic = "phantoms"

    template: Annotated[Car, from_template("The stock car that everyone drives")]
    speed: Annotated[
        float,
        Option(
            "The mph at which they enter; 0 unless you say",
            read=parsed(read_mph),
            menu=usually(*range(0, 65, 5)),
        ),
    ] = 0
    droppers: Annotated[
        list[Dropped] | None,
        Option(
            "What the cars can drop without limit, besides their own droppers",
            read=parsed(_read_droppers),
            length=NOTE_LENGTH,
            suggest=_droppers,
            comma_list=True,
        ),
    ] = None
    layout: Annotated[
        Blueprint | None,
        Option(
            "The bot keeps this map and plays each phase. Left out, the GM keeps one",
            read=_read_layout,
            players_text=True,
            suggest=layout_names,
            menu=_layouts,
            preset=lambda caller, typed: _USUAL_LAYOUT,
        ),
    ] = None
    surface: Annotated[Surface | None, Option("The arena's floor, if not dry or the layout's")] = (
        None
    )

    def resolve(self, scene: LeagueScene) -> str:
        need_stage(scene.game, "paddock")
        game = scene.game
        if game.run == RUNS:
            raise Refusal(
                f"The championship is over after {RUNS} runs. /ldb standings has its result."
            )
        if len(game.teams) < 2:
            raise Refusal("An arena takes two teams or more. Players enter with /ldb team.")
        stock = deepcopy(self.template)
        stock.speed = float(self.speed)
        stock.in_the_league, stock.gunnery = True, {}
        for person in stock.people[1:]:
            scene.note("Duellists drive alone, so the stock car's other seats are empty.")
            stock.unseat(person)
        stock.tracks["driver"] = Track(CREW_DP)
        fitted = {stock.weapon(name).drops for name in stock.droppers}
        game.droppers = [kind for kind in DROPPERS if kind in (*fitted, *(self.droppers or ()))]
        game.arena, game.shots, stock.surface = None, [], self.surface or "dry"
        game.vehicles, game.markers, game.entrants, game.swipes, game.ledger = [], [], {}, [], []
        game.run, game.round, game.phase, game.stage = game.run + 1, 1, 1, "orders"
        drivers = [duellist.id for duellist in game.duellists]
        phantoms = max(FIELD - len(drivers), 0)
        drivers += [0] * phantoms
        # Not by the seed, which a GM can reveal at any time.
        secrets.SystemRandom().shuffle(drivers)
        for number, driver in enumerate(drivers, 1):
            car = deepcopy(stock)
            car.name = f"Car {number}"
            game.add(car)
            game.entrants[car.id] = Entrant(hidden=scene.seal(str(driver)))
        scene.record(run=game.run, sealed=[entrant.hidden for entrant in game.entrants.values()])
        scene.step(
            "Field", f"{count(len(game.duellists), 'duellist')} and {count(phantoms, 'phantom')}"
        )
        scene.step(f"All drive the {stock.name}", f"at {mixed(stock.speed)} mph, unchanged")
        scene.step("Your car", "is on your private order sheet")
        if layout := self.layout:
            open_arena(scene, replace(layout, surface=self.surface or layout.surface))
            scene.step("Arena", f"the {layout.name}, {layout.size}")
        else:
            scene.note(
                "You keep the map. The usual one is a round bowl, entered facing its middle."
            )
        if stock.stand_ins:
            scene.stand_in("the stock car's figures")
        return f"Run {game.run} of {RUNS} begins"


def _read_leaver(caller: LeagueCaller, text: str, typed: Typed) -> DuellistRef:
    """It is public, so a GM may do it for anyone."""
    return (
        find_duellist(caller.game, text).ref
        if caller.is_gm
        else read_own_racer(caller, text, typed)
    )


class Leave(LeagueAction, frozen=True):
    """Drive out of the arena. It counts as a kill"""

    slash = "ldb leave"
    topic = "kills"

    duellist: Annotated[
        DuellistRef | None,
        Option(
            "Which of your two", read=_read_leaver, left_out=only_own_racer, suggest=duellist_names
        ),
    ] = None

    def resolve(self, scene: LeagueScene) -> str:
        need_stage(scene.game, "orders", "geometry")
        duellist = racer(scene.game, self.duellist)
        put_out(scene, scene.involve(car_of(scene, duellist)), "left")
        ends = ", which ends the run" if finish_if_decided(scene) else ""
        return f"{duellist.name} leaves the arena{ends}"
