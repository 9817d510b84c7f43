"""Opening an arena, leaving it and finishing it."""

from typing import Annotated

from msgspec.structs import replace

from rules.carwars.arena.commands.layouts import described_layouts, layout_names, read_layout
from rules.carwars.arena.mechanics.setup import open_arena
from rules.carwars.car import Car
from rules.carwars.data.blueprints import Blueprint
from rules.carwars.data.charts import Surface
from rules.carwars.data.weapons import Dropped
from rules.common.sheets.templates import from_template
from rules.core.events import Gravity
from rules.core.options import Option, Typed, parsed, usually
from rules.ldb.commands import options
from rules.ldb.commands.options import LeagueAction, LeagueCaller
from rules.ldb.data import DROPPERS
from rules.ldb.mechanics.identities import car_of
from rules.ldb.mechanics.kills import put_out
from rules.ldb.mechanics.orders import read_mph
from rules.ldb.mechanics.runs import finish_run, has_no_rivals, open_run
from rules.ldb.screens.standings import result_lines
from rules.ldb.state import DuellistRef, LeagueScene, Team
from rules.text.lines import count
from rules.text.measures import plain
from rules.text.names import NOTE_LENGTH, comma_list, pick
from rules.text.refusals import Refusal

_USUAL_LAYOUT, _OWN_MAP = "bowl", "none"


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
            suggest=lambda caller, typed: list(DROPPERS),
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
        game, layout = scene.game, self.layout
        options.need_stage(game, "paddock")
        if game.is_finished or game.contest.result:
            raise Refusal(
                f"The championship is over after {count(game.run, 'run')}. /ldb standings has its "
                "result."
            )
        if len(game.teams) < 2:
            raise Refusal("An arena takes two teams or more. Players enter with /ldb team.")
        stock = replace(self.template, speed=float(self.speed), surface=self.surface or "dry")
        open_run(scene, stock, self.droppers or ())
        scene.record(run=game.run, sealed=[entrant.hidden for entrant in game.entrants.values()])
        if layout:
            open_arena(scene, replace(layout, surface=self.surface or layout.surface))
            scene.step("Arena", f"the {layout.name}, {layout.size}")
        else:
            scene.note(
                "You keep the map. The usual one is a round bowl, entered facing its middle."
            )
        return f"Run {game.run} of {game.runs} begins"


def _read_leaver(caller: LeagueCaller, text: str, typed: Typed) -> DuellistRef:
    """Leaving is public, so a GM may do it for anyone."""
    if caller.is_gm:
        return options.find_duellist(caller.game, text).ref
    return options.read_own_racer(caller, text, typed)


class Leave(LeagueAction, frozen=True):
    """Drive out of the arena. It counts as a kill"""

    slash = "ldb leave"
    topic = "kills"

    duellist: Annotated[DuellistRef | None, options.which_duellist(_read_leaver)] = None

    def resolve(self, scene: LeagueScene) -> str:
        options.need_stage(scene.game, "orders", "geometry")
        duellist = options.racer(scene.game, self.duellist)
        put_out(scene, scene.involve(car_of(scene, duellist)), "left")
        if scene.game.arena and has_no_rivals(scene.game):
            finish(scene)
            return f"{duellist.name} leaves the arena, which ends the run"
        return f"{duellist.name} leaves the arena"


def finish(scene: LeagueScene) -> list[Team]:
    """Finish the run, show the standings, and return the winners."""
    game = scene.game
    winners = finish_run(scene)
    scene.record(run=game.run, scores=[plain(team.scores.get(game.run, 0)) for team in game.teams])
    if game.is_finished:
        scene.record(champions=[team.id for team in winners])
    told = result_lines(game)
    scene.working += told
    scene.brief = [*(scene.brief or []), *told]
    return winners


class FinishArena(LeagueAction, frozen=True):
    """Finish the arena: scores, skill points, prestige and replacements (GM)"""

    slash = "ldb finish"
    for_gm = "finish an arena"
    topic = "championship"
    tells = Gravity.WIN

    def resolve(self, scene: LeagueScene) -> str:
        options.need_stage(scene.game, "orders", "geometry")
        options.need_shots_resolved(scene.game)
        seats = tuple(team.seat for team in finish(scene))
        if not seats:
            return f"Run {scene.game.run} ends with no score"
        return scene.rules.who_wins(scene.game, seats)
