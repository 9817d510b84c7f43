"""/template: record sheets that a whole server can start vehicles from."""

import re
from typing import Annotated

from rules.battlecars.action import BikeAction, BikeScene
from rules.battlecars.sheetfile import describe, read_sheet, samples, write_sheet
from rules.battlecars.state import Battlecars, Machine
from rules.common.options import OwnVehicle, Typed
from rules.core.commands import Look
from rules.core.errors import Refusal
from rules.core.lines import Line, heading
from rules.core.names import file_text, fold, pick
from rules.core.options import Option
from rules.core.pages import File, Page
from rules.core.store import Archive
from rules.core.view import View

MOST_TEMPLATES = 50
_MOST_BYTES = 32 * 2**10

BikeView = View[Battlecars, Machine]
Replace = Annotated[bool, Option("Replace the template that has this name")]


def template_names(view: BikeView, typed: Typed) -> list[str]:
    return [*view.templates, *samples()]


def _saved_names(view: BikeView, typed: Typed) -> list[str]:
    return list(view.templates)


def from_template(view: BikeView, typed: str) -> Machine:
    sheets = samples() | view.templates
    return read_sheet(sheets[pick(typed, sheets, "template")])


def _keep(scene: BikeScene, machine: Machine, name: str, replace: bool) -> str:
    scene.need_gm("save templates")
    if fold(name) in samples():
        raise Refusal(f"{name} is the name of a sample sheet. Choose another in the name option.")
    for taken in [saved for saved in scene.templates if fold(saved) == fold(name)]:
        if not replace:
            raise Refusal(
                f"This server has a template called {taken}. Add replace:True to replace it."
            )
        del scene.templates[taken]
    if len(scene.templates) >= MOST_TEMPLATES:
        raise Refusal(
            f"A server holds {MOST_TEMPLATES} templates. Make room with /template remove."
        )
    scene.templates[name] = write_sheet(machine, name)
    scene.step(name, describe(read_sheet(scene.templates[name])))
    scene.step("Use it", f"/vehicle add with template:{name}")
    return f"Template {name} is saved for this server"


class SaveTemplate(BikeAction, frozen=True):
    """Save a vehicle's sheet, undamaged, as a template for this server (GM)"""

    path = "template save"
    example = "name:Racer"
    uses_templates = True
    topic = "sheets"

    name: Annotated[str, Option("What to call the template")]
    vehicle: OwnVehicle = None
    replace: Replace = False

    def resolve(self, scene: BikeScene) -> str:
        return _keep(scene, scene.find(self.vehicle), self.name, self.replace)


def _read_upload(data: bytes) -> Machine:
    return read_sheet(file_text(data))


class ImportTemplate(BikeAction, frozen=True):
    """Add a template to this server from a TOML file (GM)"""

    path = "template import"
    uses_templates = True
    topic = "sheets"

    file: Annotated[
        Machine,
        Option(
            "A .toml sheet, as /template export makes", length=_MOST_BYTES, read_file=_read_upload
        ),
    ]
    name: Annotated[str | None, Option("What to call it, if not as in the file")] = None
    replace: Replace = False

    def resolve(self, scene: BikeScene) -> str:
        return _keep(scene, self.file, self.name or self.file.name, self.replace)


class RemoveTemplate(BikeAction, frozen=True):
    """Delete one of this server's templates; /undo cannot bring it back (GM)"""

    path = "template remove"
    example = "name:Racer"
    uses_templates = True

    name: Annotated[str, Option("Which template", suggest=_saved_names)]

    def resolve(self, scene: BikeScene) -> str:
        scene.need_gm("remove templates")
        name = pick(self.name, scene.templates, "saved template")
        del scene.templates[name]
        return f"Template {name} is deleted"


class _TemplateLook(Look, frozen=True):
    belongs_to = Battlecars
    quick = True
    uses_templates = True
    private = True


class ExportTemplate(_TemplateLook, frozen=True):
    """Get a template or a sample sheet as a TOML file to edit"""

    path = "template export"
    example = "name:bike"

    name: Annotated[str, Option("Which template", suggest=template_names)]

    async def show(self, view: BikeView, archive: Archive) -> Page:
        machine = from_template(view, self.name)
        stem = re.sub(r"[^a-z0-9]+", "-", fold(machine.name)).strip("-") or "sheet"
        file = File(f"{stem}.toml", write_sheet(machine, machine.name).encode())
        advice = Line("Edit it in any text editor, and bring it back with /template import.")
        return Page(f"Template {machine.name}", [advice], files=[file])


class ListTemplates(_TemplateLook, frozen=True):
    """List this server's templates and the sample sheets"""

    path = "template list"

    async def show(self, view: BikeView, archive: Archive) -> Page:
        page = Page("Templates for /vehicle add")
        for title, sheets in (
            ("This server's", view.templates),
            ("Samples (stand-ins)", samples()),
        ):
            if sheets:
                page.lines.append(heading(title))
                page.lines += [
                    Line(describe(read_sheet(text)), name) for name, text in sheets.items()
                ]
        return page
