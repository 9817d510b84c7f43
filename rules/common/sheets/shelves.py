"""A server's library of vehicles, arenas and scenarios, and who may change it."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import json

from rules.core.options import Option
from rules.core.pages import File, Page
from rules.core.scenarios import Scenario
from rules.core.sheets import SheetFormat, described
from rules.core.templates import TemplateKind
from rules.referee.caller import Caller
from rules.referee.library import Library
from rules.referee.store import SCENARIOS, Template
from rules.referee.transaction import Transaction
from rules.text.lines import Line, capital
from rules.text.names import fold, look, matches, pick
from rules.text.refusals import Refusal

MOST_TEMPLATES = 50  # of each kind

Replace = Annotated[bool, Option("Replace the template that has this name")]


class Vehicles(TemplateKind):
    noun = "template"

    def __init__(self, sheets: SheetFormat[Any], used_by: str | None = None) -> None:
        self.sheets, self._used_by = sheets, used_by or sheets.add_command
        self.shelf, self.title = sheets.game, f"Vehicles, for {sheets.add_command}"

    @property
    def ready(self) -> Mapping[str, str]:
        return self.sheets.samples

    def describe(self, stored: str) -> str:
        return described(self.sheets, stored)

    def file(self, stored: str) -> str:
        vehicle = self.sheets.read(stored)
        return self.sheets.write(vehicle, vehicle.name)

    def use(self, name: str) -> str:
        return f"{self._used_by} with template:{name}"


def scenario_from(stored: str) -> Scenario:
    return json.decode(stored, type=Scenario)


class Scenarios(TemplateKind):
    shelf, noun, title = SCENARIOS, "scenario", "Scenarios, for /game start"

    def __init__(self, library: Library) -> None:
        self._rulesets = library.rulesets

    @property
    def ready(self) -> Mapping[str, str]:
        return {
            name: json.encode(scenario).decode()
            for rules in self._rulesets.values()
            if rules.staging
            for name, scenario in rules.staging.ready.items()
        }

    def describe(self, stored: str) -> str:
        scenario = scenario_from(stored)
        return " · ".join(filter(None, [self._rulesets[scenario.game].title, scenario.about]))

    def file(self, stored: str) -> str:
        return scenario_from(stored).text

    def use(self, name: str) -> str:
        return f"/game start with scenario:{name}"


def saved(caller: Caller[Any, Any], shelf: str) -> dict[str, str]:
    return {name: each.sheet for name, each in caller.shelf(shelf).items()}


def all_of(caller: Caller[Any, Any], kind: TemplateKind) -> dict[str, str]:
    """A server may have saved a template before a ready one took its name, and that one wins."""
    own = saved(caller, kind.shelf)
    taken = set(map(look, own))
    return own | {name: text for name, text in kind.ready.items() if look(name) not in taken}


def _need_author(caller: Caller[Any, Any], template: Template, name: str, to: str) -> None:
    """Anyone can become a GM by starting a game, so that role counts for nothing here."""
    request = caller.request
    if template.author != request.person.id and not request.manages_server:
        raise Refusal(f"Only whoever saved {name}, or a member with Manage Server, can {to}.")


def shelve(
    transaction: Transaction[Any, Any], kind: TemplateKind, name: str, stored: str, replace: bool
) -> str:
    shelf, place = transaction.shelf(kind.shelf), transaction.request.place
    if look(name) in set(map(look, kind.ready)) - set(map(look, shelf)):
        raise Refusal(
            f"{name} is the name of a ready {kind.noun}. Choose another in the name option."
        )
    for taken in matches(name, (each for each in shelf if look(each) == look(name))):
        _need_author(transaction, shelf[taken], taken, "replace it. Choose another name")
        if not replace:
            raise Refusal(
                f"This {place} has a template called {taken}. Add replace:True to replace it."
            )
        del shelf[taken]
    if len(shelf) >= MOST_TEMPLATES:
        raise Refusal(
            f"A {place} holds {MOST_TEMPLATES} templates of each kind. Their authors, or a member "
            "with Manage Server, can make room with /template remove."
        )
    shelf[name] = Template(stored, transaction.request.person.id)
    transaction.report.step(name, kind.describe(stored))
    transaction.report.step("Use it", kind.use(name))
    return f"{capital(kind.noun)} {name} is saved for this {place}"


def forget(transaction: Transaction[Any, Any], kind: TemplateKind, typed: str) -> str:
    shelf = transaction.shelf(kind.shelf)
    name = pick(typed, shelf, f"saved {kind.noun}")
    _need_author(transaction, shelf[name], name, "remove it")
    del shelf[name]
    return f"{capital(kind.noun)} {name} is deleted"


def export(kind: TemplateKind, name: str, stored: str) -> Page:
    stem = re.sub(r"[^a-z0-9]+", "-", fold(name)).strip("-") or "sheet"
    file = File(f"{stem}.toml", kind.file(stored).encode())
    advice = Line("Edit it in any text editor, and bring it back with /template import.")
    return Page(f"{capital(kind.noun)} {name}", [advice], files=[file], players_text=name)
