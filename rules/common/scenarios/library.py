"""/template list, export, import and remove, for every kind of template and in any channel."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import json
from msgspec.structs import replace

from rules.common.scenarios.laying_out import playable, sheets_of, vehicles_of
from rules.common.sheets.shelves import (
    Replace,
    Scenarios,
    Vehicles,
    all_of,
    export,
    forget,
    saved,
    scenario_from,
    shelve,
)
from rules.common.sheets.templates import keep_template
from rules.core.options import Option, Typed
from rules.core.pages import Page
from rules.core.ruleset import Ruleset
from rules.core.scenarios import FILE, Scenario, is_a_scenario, scenario_in
from rules.core.sheets import faults_in, faults_of, read_toml
from rules.core.templates import MapKind, TemplateKind
from rules.referee.caller import AnyCaller
from rules.referee.commands import TableCommand, TableQuery
from rules.referee.store import LAYOUTS
from rules.referee.transaction import AnyTransaction
from rules.text.lines import Line, heading
from rules.text.names import fold, listed, matches, pick
from rules.text.refusals import Question, Refusal
from rules.text.uploads import file_text

MOST_BYTES = 2**20  # which holds the largest arena that can be exported


def _rules_called(games: Sequence[Ruleset[Any, Any]], written: object) -> Ruleset[Any, Any]:
    """The game that a file names, by its key or its title."""
    by_title = {fold(rules.title): rules for rules in games}
    by_key = {rules.state.key(): rules for rules in games}
    with faults_in("game"):
        return by_title.get(fold(str(written))) or by_key[pick(str(written), by_key, "game")]


def ready_to_play(caller: AnyCaller, scenario: Scenario) -> Scenario:
    """The scenario with the server's vehicles and arenas written into it, if it can be played."""
    rules = caller.library.rulesets[scenario.game]
    templates = saved(caller, rules.sheets.game) if rules.sheets else {}
    return playable(rules, scenario, templates, saved(caller, LAYOUTS))


def keep_scenario(transaction: AnyTransaction, scenario: Scenario, replaces: bool) -> str:
    rules = transaction.library.rulesets[scenario.game]
    for vehicle in vehicles_of(rules, ready_to_play(transaction, scenario)).values():
        for doubt in sheets_of(rules).doubts(vehicle):
            transaction.report.note(doubt)
    stored = json.encode(scenario).decode()
    return shelve(transaction, Scenarios(transaction.library), scenario.name, stored, replaces)


def keep_map(
    transaction: AnyTransaction,
    kind: MapKind,
    written: dict[str, Any],
    name: str | None,
    replaces: bool,
) -> str:
    name, stored, warning = kind.read(written, name)
    if warning:
        transaction.report.note(warning)
    return shelve(transaction, kind, name, stored, replaces)


def _kinds(caller: AnyCaller, every: bool = True) -> dict[str, TemplateKind]:
    """Every kind of template by its shelf, or else those that the channel's game can use."""
    rulesets = list(caller.library.rulesets.values())
    if caller.ruleset and caller.ruleset.sheets:
        rulesets = [caller.ruleset, *(rulesets if every else ())]
    kinds: list[TemplateKind] = [Vehicles(rules.sheets) for rules in rulesets if rules.sheets]
    kinds += [rules.maps for rules in rulesets if rules.maps]
    return {kind.shelf: kind for kind in [*kinds, Scenarios(caller.library)]}


def _names(caller: AnyCaller, typed: Typed) -> list[str]:
    return list({name: 0 for kind in _kinds(caller).values() for name in all_of(caller, kind)})


def _saved_names(caller: AnyCaller, typed: Typed) -> list[str]:
    return list({name: 0 for shelf in _kinds(caller) for name in caller.shelf(shelf)})


def _find(caller: AnyCaller, typed: str, shelf: str | None, own: bool) -> tuple[TemplateKind, str]:
    """The template that is meant. Of two games' vehicles, it is that of the channel's game."""
    kinds = _kinds(caller)
    if shelf:
        shelf = pick(shelf, kinds, "kind")
        kinds = {shelf: kinds[shelf]}
    names = {
        key: list(caller.shelf(key) if own else all_of(caller, kind)) for key, kind in kinds.items()
    }
    everything = (name for each in names.values() for name in each)
    name = pick(typed, everything, "saved template" if own else "template")
    found = [key for key in kinds if matches(name, names[key])]
    found = [key for key in found if key in _kinds(caller, every=False)] or found
    if found[1:]:
        answers = {kinds[key].title: key for key in found}
        raise Question(f"Which {name}? Add kind: {listed(found, 'or')}.", "kind", answers)
    return kinds[found[0]], pick(name, names[found[0]], "template")


Kind = Annotated[
    str | None,
    Option("Which kind, where two share a name", suggest=lambda caller, typed: _kinds(caller)),
]


def upload(data: bytes) -> dict[str, Any]:
    return read_toml(file_text(data), "That file")


class ImportTemplate(TableCommand, frozen=True):
    """Add a vehicle, an arena or a scenario to this server from a TOML file"""

    slash = "template import"
    uses_library = True
    topic = "sheets"

    file: Annotated[
        dict[str, Any],
        Option("A .toml file, as /template export makes", length=MOST_BYTES, read_file=upload),
    ]
    name: Annotated[str | None, Option("What to call it, if not as in the file")] = None
    replace: Replace = False

    def carry_out(self, transaction: AnyTransaction) -> str:
        fields = {fold(key): value for key, value in self.file.items()}
        games = transaction.library.rulesets.values()
        if is_a_scenario(self.file):
            scenario = scenario_in(self.file)
            with faults_of(FILE):
                game = _rules_called([e for e in games if e.staging], scenario.game).state.key()
            scenario = replace(scenario, game=game, name=self.name or scenario.name)
            return keep_scenario(transaction, scenario, self.replace)
        maps = _kinds(transaction).get(LAYOUTS)
        if isinstance(maps, MapKind) and "game" not in fields and "width" in fields:
            return keep_map(transaction, maps, self.file, self.name, self.replace)
        sheets = transaction.ruleset and transaction.ruleset.sheets
        # Where players bring their own vehicles to a lobby, another game's file is a slip.
        if not sheets or ("game" in fields and not transaction.rules.staging):
            with faults_of():
                if "game" not in fields:
                    raise Refusal('game: say which game it is for, as in game = "carwars".')
                sheets = _rules_called([e for e in games if e.sheets], fields["game"]).sheets
        assert sheets
        vehicle = sheets.vehicle_in(self.file)
        name = self.name or vehicle.name
        for doubt in sheets.doubts(vehicle):
            transaction.report.note(doubt)
        return keep_template(transaction, vehicle, name, self.replace, Vehicles(sheets))


class RemoveTemplate(TableCommand, frozen=True):
    """Delete a template of yours, or any with Manage Server; /undo cannot bring it back"""

    slash = "template remove"
    example = "name:Racer"
    uses_library = True

    name: Annotated[str, Option("Which vehicle, arena or scenario", suggest=_saved_names)]
    kind: Kind = None

    def carry_out(self, transaction: AnyTransaction) -> str:
        return forget(transaction, *_find(transaction, self.name, self.kind, own=True))


class _TemplateQuery(TableQuery, frozen=True):
    uses_library = True
    private = True


class ExportTemplate(_TemplateQuery, frozen=True):
    """Get a vehicle, an arena or a scenario as a TOML file to edit"""

    slash = "template export"
    example = "name:bike"

    name: Annotated[str, Option("Which, of this server's or the ready ones", suggest=_names)]
    kind: Kind = None

    def show(self, caller: AnyCaller) -> Page:
        kind, name = _find(caller, self.name, self.kind, own=False)
        return export(kind, name, all_of(caller, kind)[name])


def _is_for_this_table(caller: AnyCaller, kind: TemplateKind, stored: str) -> bool:
    rules = caller.ruleset
    if not (isinstance(kind, Scenarios) and rules and rules.staging):
        return True
    return scenario_from(stored).game == rules.staging.game


class ListTemplates(_TemplateQuery, frozen=True):
    """List this server's vehicles, arenas and scenarios, and the ready ones"""

    slash = "template list"

    def show(self, caller: AnyCaller) -> Page:
        page = Page("Templates")
        for kind in _kinds(caller, every=False).values():
            templates = all_of(caller, kind)
            if templates or caller.ruleset:
                page.lines.append(heading(kind.title))
            if caller.ruleset and not templates:
                page.lines.append(Line("None yet. /template save keeps one."))
            for name, stored in templates.items():
                if _is_for_this_table(caller, kind, stored):
                    label = name if name in caller.shelf(kind.shelf) else f"{name} (ready)"
                    page.lines.append(Line(kind.describe(stored), label))
                    page.players_text += f" {name} {kind.describe(stored)}"
        return page
