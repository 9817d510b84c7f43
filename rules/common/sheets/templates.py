"""/template: record sheets that a whole server can start vehicles from."""

import re
from collections.abc import Callable
from typing import Annotated, Any

from rules.common.options import AnyVehicle
from rules.core.game import V
from rules.core.options import Option, Typed
from rules.core.pages import MENU_SIZE, File, Page
from rules.core.sheets import SheetFormat, described, read_toml
from rules.core.vehicles import Vehicle
from rules.referee.caller import AnyCaller, Caller
from rules.referee.commands import TableCommand, TableQuery
from rules.referee.store import Template
from rules.referee.transaction import AnyTransaction
from rules.text.lines import Line, heading
from rules.text.names import fold, look, matches, pick
from rules.text.refusals import Refusal
from rules.text.uploads import file_text

MOST_TEMPLATES = 50
_MOST_BYTES = 32 * 2**10

Shelf = dict[str, Template]
Replace = Annotated[bool, Option("Replace the template that has this name")]


def _format(caller: Caller[Any, V]) -> SheetFormat[V]:
    if caller.rules.sheets is None:
        raise Refusal(f"{caller.rules.title} has no record sheets to keep as templates.")
    return caller.rules.sheets


def _saved_sheets(caller: Caller[Any, Any]) -> dict[str, str]:
    return {name: template.sheet for name, template in caller.templates.items()}


def _samples(caller: Caller[Any, Any]) -> dict[str, str]:
    """A server may have saved a template before a sample took its name, and that one wins."""
    saved = set(map(look, caller.templates))
    return {name: text for name, text in _format(caller).samples.items() if name not in saved}


def template_names(caller: Caller[Any, Any], typed: Typed) -> list[str]:
    return [*caller.templates, *_samples(caller)]


def described_templates(caller: Caller[Any, Any], typed: Typed) -> dict[str, str] | None:
    form = _format(caller)
    sheets = _saved_sheets(caller) | _samples(caller)
    if len(sheets) > MENU_SIZE:
        return None
    return {name: f"{name}: {described(form, text)}" for name, text in sheets.items()}


def read_template(caller: Caller[Any, V], text: str, typed: Typed) -> V:
    sheets = _samples(caller) | _saved_sheets(caller)
    return _format(caller).read(sheets[pick(text, sheets, "template")])


def from_template(
    help: str = "A sample or saved sheet to start from",
    left_out: Callable[[AnyCaller, Typed], None] | None = None,
) -> Option[AnyCaller]:
    """The option that gives a move a vehicle to copy."""
    return Option(
        help,
        read=read_template,
        left_out=left_out,
        players_text=True,
        suggest=template_names,
        label="Model",
        menu=described_templates,
    )


def _saved_names(caller: AnyCaller, typed: Typed) -> list[str]:
    return list(caller.templates)


def _need_author(caller: AnyCaller, shelf: Shelf, name: str, to: str) -> None:
    """Anyone can become a GM by starting a game, so that role counts for nothing here."""
    request = caller.request
    if shelf[name].author != request.person.id and not request.manages_server:
        raise Refusal(f"Only whoever saved {name}, or a member with Manage Server, can {to}.")


def shelve(
    transaction: AnyTransaction, shelf: Shelf, name: str, text: str, replace: bool, remover: str
) -> None:
    for taken in matches(name, (saved for saved in shelf if look(saved) == look(name))):
        _need_author(transaction, shelf, taken, "replace it. Choose another name")
        if not replace:
            raise Refusal(
                f"This server has a template called {taken}. Add replace:True to replace it."
            )
        del shelf[taken]
    if len(shelf) >= MOST_TEMPLATES:
        raise Refusal(
            f"A server holds {MOST_TEMPLATES} templates. Their authors, or a member with Manage "
            f"Server, can make room with {remover}."
        )
    shelf[name] = Template(text, transaction.request.person.id)


def forget(transaction: AnyTransaction, shelf: Shelf, typed: str, what: str) -> str:
    name = pick(typed, shelf, what)
    _need_author(transaction, shelf, name, "remove it")
    del shelf[name]
    return name


def file_stem(name: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", fold(name)).strip("-") or "sheet"


def keep_template(
    transaction: AnyTransaction,
    vehicle: Vehicle,
    name: str,
    replace: bool,
    used_by: str | None = None,
) -> str:
    sheets = _format(transaction)
    if look(name) in _samples(transaction):
        raise Refusal(f"{name} is the name of a sample sheet. Choose another in the name option.")
    sheet = sheets.write(vehicle, name)
    shelve(transaction, transaction.templates, name, sheet, replace, "/template remove")
    transaction.report.step(name, described(sheets, sheet))
    transaction.report.step("Use it", f"{used_by or sheets.add_command} with template:{name}")
    return f"Template {name} is saved for this server"


class SaveTemplate(TableCommand, frozen=True):
    """Save a vehicle's sheet, undamaged, as a template for this server"""

    slash = "template save"
    example = "name:Racer"
    uses_templates = True
    topic = "sheets"

    name: Annotated[str, Option("What to call the template")]
    vehicle: AnyVehicle = None
    replace: Replace = False

    def carry_out(self, transaction: AnyTransaction) -> str:
        transaction.report.note(
            "It keeps the ammunition that the vehicle has now, so save before the fight."
        )
        return keep_template(transaction, transaction.find(self.vehicle), self.name, self.replace)


def _upload(data: bytes) -> dict[str, Any]:
    return read_toml(file_text(data))


class ImportTemplate(TableCommand, frozen=True):
    """Add a template to this server from a TOML file"""

    slash = "template import"
    uses_templates = True
    topic = "sheets"

    file: Annotated[
        dict[str, Any],
        Option("A .toml sheet, as /template export makes", length=_MOST_BYTES, read_file=_upload),
    ]
    name: Annotated[str | None, Option("What to call it, if not as in the file")] = None
    replace: Replace = False

    def carry_out(self, transaction: AnyTransaction) -> str:
        vehicle = _format(transaction).vehicle_in(self.file)
        return keep_template(transaction, vehicle, self.name or vehicle.name, self.replace)


class RemoveTemplate(TableCommand, frozen=True):
    """Delete a template of yours, or any with Manage Server; /undo cannot bring it back"""

    slash = "template remove"
    example = "name:Racer"
    uses_templates = True

    name: Annotated[str, Option("Which template", suggest=_saved_names)]

    def carry_out(self, transaction: AnyTransaction) -> str:
        _format(transaction)
        name = forget(transaction, transaction.templates, self.name, "saved template")
        return f"Template {name} is deleted"


class _TemplateQuery(TableQuery, frozen=True):
    uses_templates = True
    private = True


class ExportTemplate(_TemplateQuery, frozen=True):
    """Get a template or a sample sheet as a TOML file to edit"""

    slash = "template export"
    example = "name:bike"

    name: Annotated[str, Option("Which template", suggest=template_names)]

    def show(self, caller: AnyCaller) -> Page:
        vehicle = read_template(caller, self.name, {})
        file = File(
            f"{file_stem(vehicle.name)}.toml", _format(caller).write(vehicle, vehicle.name).encode()
        )
        advice = Line("Edit it in any text editor, and bring it back with /template import.")
        return Page(f"Template {vehicle.name}", [advice], files=[file])


class ListTemplates(_TemplateQuery, frozen=True):
    """List this server's templates and the sample sheets"""

    slash = "template list"

    def show(self, caller: AnyCaller) -> Page:
        form = _format(caller)
        page = Page(f"Templates for {form.add_command}")
        for title, sheets in (
            ("This server's", _saved_sheets(caller)),
            (form.samples_title, _samples(caller)),
        ):
            if sheets:
                page.lines.append(heading(title))
                page.lines += [Line(described(form, text), name) for name, text in sheets.items()]
                page.players_text += " ".join(sheets)
        return page
