"""From a scenario and its entrants to a table that is ready for its first move."""

from collections.abc import Mapping
from random import Random
from typing import Any

from msgspec.structs import asdict, fields, replace

from rules.chance.branches import SampleDice
from rules.chance.preview import Trial
from rules.common.options import AnyScene
from rules.common.scenarios.goals import Rules, SetGoals, read_places
from rules.common.turns.pace import read_deadline
from rules.core.engine import apply
from rules.core.scenarios import (
    FILE,
    Entrant,
    Opening,
    Scenario,
    Staging,
    Start,
    Written,
    WrittenGoals,
)
from rules.core.sheets import SheetFormat, faults_in, faults_of, read_toml
from rules.core.vehicles import Vehicle
from rules.core.views import View
from rules.text.calendars import Calendar
from rules.text.names import fold, look, pick
from rules.text.refusals import Refusal, require

USUAL_LIMIT = 60  # rounds, turns or seconds, for a scenario on the bot's map that names none
_ONLY_SOME_GAMES = ("budget", "droppers", "settings")


def staging_of(rules: Rules) -> Staging[Any, Any]:
    if not rules.staging:
        raise Refusal(f"{rules.title} has no scenarios.")
    return rules.staging


def sheets_of(rules: Rules) -> SheetFormat[Any]:
    assert rules.sheets
    return rules.sheets


def written_out(
    rules: Rules, scenario: Scenario, templates: Mapping[str, str], layouts: Mapping[str, str]
) -> Scenario:
    """The scenario with whatever it names written into it, so that it needs no library."""
    staging, known = staging_of(rules), sheets_of(rules).samples | dict(templates)
    vehicles: list[Written] = []
    for place, each in enumerate(scenario.vehicles):
        with faults_in(f"vehicles[{place}]"):
            if isinstance(each, str):
                vehicles.append(read_toml(known[pick(each, known, "template")]))
            else:
                vehicles.append(each)
    drawn = scenario.map
    if drawn and isinstance(drawn, str):
        with faults_in("map"):
            drawn = staging.map_called(drawn, layouts)
    starts = scenario.starts or (Start(),) * staging.places
    goals = replace(scenario.goals, limit=scenario.goals.limit or (USUAL_LIMIT if drawn else 0))
    return replace(scenario, map=drawn, vehicles=tuple(vehicles), starts=starts, goals=goals)


def vehicles_of(rules: Rules, scenario: Scenario) -> dict[str, Vehicle]:
    """The vehicles of a scenario that is written out, by name."""
    vehicles: dict[str, Vehicle] = {}
    for place, written in enumerate(scenario.vehicles):
        assert isinstance(written, dict)
        with faults_in(f"vehicles[{place}]"):
            vehicle = sheets_of(rules).vehicle_in(written)
            require(look(vehicle.name) not in map(look, vehicles), "Another has the same name.")
        vehicles[vehicle.name] = vehicle
    return vehicles


def need_within_budget(rules: Rules, scenario: Scenario, vehicle: Vehicle) -> None:
    cost = staging_of(rules).cost_of(vehicle) if scenario.budget else 0
    if cost > scenario.budget:
        raise Refusal(
            f"{vehicle.name} costs ${cost:,}, which is ${cost - scenario.budget:,} over the "
            f"budget of ${scenario.budget:,}."
        )


def deadline_of(scenario: Scenario) -> int | Calendar:
    with faults_in("pace.deadline"):
        deadline = read_deadline(scenario.pace.deadline) if scenario.pace.deadline else 0
        has_a_zone = isinstance(deadline, int) or deadline.zone
        require(has_a_zone, "Name its time zone, as in daily 20:00 Europe/London.")
    return deadline


def _set_house_rules(rules: Rules, scene: AnyScene, scenario: Scenario) -> None:
    """One that the GM has set already stands."""
    for written, value in scenario.house_rules.items():
        with faults_in(f"house-rules.{written}"):
            rule = rules.house_rules[pick(written, rules.house_rules, "house rule")]
            text = ("on" if value else "off") if isinstance(value, bool) else str(value)
            scene.game.house_rules.setdefault(rule.name, pick(text, rule.values, "value"))


def _set_goals(rules: Rules, scene: AnyScene, scenario: Scenario) -> None:
    game, written = scene.game, scenario.goals
    if written == WrittenGoals():
        return
    with faults_in("goals.finish"):
        finish = read_places(rules, game, written.finish) if written.finish else None
        require(
            not (finish and finish[1:]), "A finish is one place. Put the others in checkpoints."
        )
    with faults_in("goals.checkpoints"):
        typed = ";".join(written.checkpoints)
        checkpoints = read_places(rules, game, typed) if typed else None
    with faults_in("goals.side"):
        sides = [*(each.side for each in scenario.starts), *rules.seats(game).values()]
        side = written.side and pick(written.side, dict.fromkeys(filter(None, sides)), "side")
    options = asdict(written) | {"finish": finish, "checkpoints": checkpoints, "side": side}
    unset = asdict(WrittenGoals())
    given: dict[str, Any] = {name: each for name, each in options.items() if each != unset[name]}
    with faults_in("goals"):
        SetGoals(**given).resolve(scene)


def lay_out(
    rules: Rules, scene: AnyScene, opening: Opening, in_order: bool = True
) -> tuple[Entrant, ...]:
    """Fill a bare table, and return the entrants with their seats."""
    staging, scenario = staging_of(rules), opening.scenario
    _set_house_rules(rules, scene, scenario)
    with faults_in("map"):
        staging.lay_map(scene, scenario)
    seated = []
    # Whoever has no fixed place goes last, so as to take nobody else's.
    for entrant in sorted(opening.entrants, key=lambda each: not scenario.starts[each.start].at):
        with faults_in(f"starts[{entrant.start}]"):
            seated.append(replace(entrant, seat=staging.enter(scene, scenario, entrant)))
    scene.working.clear()  # the sheets would fill a screen
    scene.notes.clear()
    staging.begin(scene, scenario)
    if in_order:
        staging.settle_the_order(scene)
    for place, marker in enumerate(scenario.markers):
        with faults_in(f"markers[{place}]"):
            scene.game.place(marker.kind, marker.at, marker.note)
    _set_goals(rules, scene, scenario)
    return tuple(seated)


def usual_vehicle(rules: Rules, scenario: Scenario, start: int) -> Vehicle:
    """What starts at this place, unless its driver brings another."""
    vehicles, meant = vehicles_of(rules, scenario), scenario.starts[start].vehicle
    if meant:
        with faults_in(f"starts[{start}].vehicle"):
            return vehicles[pick(meant, vehicles, "vehicle of this scenario")]
    return next(iter((vehicles or samples_for(rules, scenario)).values()))


def samples_for(rules: Rules, scenario: Scenario) -> dict[str, Vehicle]:
    """The samples that may enter, for a scenario that has no vehicles of its own."""
    sheets, staging = sheets_of(rules), staging_of(rules)
    samples = {name: sheets.sample(name) for name in sheets.samples}
    if scenario.budget:
        costs = {name: staging.cost_of(each) for name, each in samples.items()}
        within = [name for name in samples if costs[name] <= scenario.budget]
        require(within, "budget: no sample is that cheap, so list a vehicle under vehicles.")
        return {name: samples[name] for name in sorted(within, key=costs.__getitem__)[::-1]}
    return samples


def full_field(rules: Rules, scenario: Scenario, size: int | None = None) -> Opening:
    """The usual vehicle at each of the first starting places, with nobody in it."""
    entrants = []
    for start in range(len(scenario.starts))[:size]:
        name = f"Number {start + 1}"
        sheet = sheets_of(rules).write(usual_vehicle(rules, scenario, start), name)
        entrants.append(Entrant(name, start, sheet))
    return Opening(scenario, tuple(entrants))


def playable(
    rules: Rules, scenario: Scenario, templates: Mapping[str, str], layouts: Mapping[str, str]
) -> Scenario:
    """The scenario written out, once a trial has shown that it can be laid out in full."""
    with faults_of(FILE):
        for field in fields(scenario):
            is_foreign = field.name in _ONLY_SOME_GAMES and getattr(scenario, field.name)
            is_taken = not is_foreign or field.name in staging_of(rules).own_fields
            require(is_taken, f"{fold(field.name)}: {rules.title} has none.")
        require(scenario.vehicles or not scenario.stock, "stock: it needs a list of vehicles.")
        require(len(scenario.starts) != 1, "starts: a scenario needs two places or more.")
        scenario = written_out(rules, scenario, templates, layouts)
        for place, vehicle in enumerate(vehicles_of(rules, scenario).values()):
            with faults_in(f"vehicles[{place}]"):
                need_within_budget(rules, scenario, vehicle)
        deadline_of(scenario)
        field_of_all, bare = full_field(rules, scenario), rules.state()
        trial = Trial(lambda scene: lay_out(rules, scene, field_of_all))
        game = apply(rules, View(bare), trial, SampleDice(Random(0))).game
        rules.check_changes(game, bare, game.vehicles)
    return scenario
