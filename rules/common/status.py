"""/status: all that a table needs to pick up where it left off."""

from rules.common.maps import sketch
from rules.common.markers import marker_lines
from rules.common.options import AnyView
from rules.common.vehicles import ShowVehicle, titled
from rules.core.commands import Look
from rules.core.lines import Line, heading, mention, note
from rules.core.names import listed
from rules.core.pages import MENU_SIZE, Choice, Menu, Offer, Page
from rules.core.store import Archive

_LAST_EVENTS = 3


class Status(Look, frozen=True):
    """Show the whole game: clock, vehicles, markers, what is owed and the last events"""

    slash = "status"

    async def show(self, view: AnyView, archive: Archive) -> Page:
        if view.running:
            page = _game_page(view)
        else:
            page = Page("No game runs in this channel")
            page.lines.append(Line("Start one with /game start. /roll and quick rolls work now."))
        if events := await archive.entries(upto=view.table.last, limit=_LAST_EVENTS):
            page.lines.append(heading("Last events"))
            page.lines += [Line(f"#{entry.n} {entry.text.verdict}") for entry in reversed(events)]
            page.lines.append(note(f"Dice commitment: {view.table.commitment}"))
        return page


def _game_page(view: AnyView) -> Page:
    game, rules = view.game, view.rules
    page = Page(f"{rules.title} · {rules.time(game)}", tools=rules.table_offers(game))
    page.sketch = sketch(view) if game.board else None
    lines = page.lines
    lines.append(Line(listed(map(mention, view.table.seating.gms)), "GM"))
    if game.house_rules:
        house_rules = ", ".join(f"{name} {value}" for name, value in game.house_rules.items())
        lines.append(Line(house_rules, "House rules"))
    lines += rules.summary(game) + [Line(rules.first_step, "Next")] * (not game.vehicles)
    for vehicle in game.vehicles:
        lines += [heading(titled(view, vehicle)), *rules.sheet(game, vehicle, whole=False)]
    if game.markers:
        lines += [heading("Markers"), *marker_lines(game.markers)]
    if len(game.vehicles) == 1:
        page.offers = rules.panel(game, game.vehicles[0])
    elif game.vehicles:
        choices = [Choice(vehicle.ref, vehicle.name) for vehicle in game.vehicles]
        page.menus = [
            Menu(
                Offer("Open a vehicle's panel", ShowVehicle), "vehicle", choices[i : i + MENU_SIZE]
            )
            for i in range(0, len(choices), MENU_SIZE)
        ]
    return page
