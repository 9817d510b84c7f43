"""/status and /game table: all that a table needs to pick up where it left off."""

from rules.common.board.maps import picture_of
from rules.common.board.markers import marker_lines
from rules.common.game.box import SHOW_BOX
from rules.common.game.end import ways_to_end
from rules.common.game.start import setup_offers, start_offers
from rules.common.scenarios.goals import goal_lines, score_lines
from rules.common.scenarios.lobby import late_offers, lobby_page
from rules.common.scenarios.rematch import rematch_offers
from rules.common.sheets.vehicles import PANEL, ShowVehicle, as_text, brief_lines, titled
from rules.common.turns.conceding import concede_offers
from rules.common.turns.pace import pace_at
from rules.common.turns.pings import NUDGE, whom_to_nudge
from rules.common.turns.whose_turn import (
    for_this_pace,
    offers_for,
    pause_lines,
    seats_to_serve,
    waiting_lines,
)
from rules.core.game import Marker
from rules.core.pages import Choice, Offer, Page, menus_of, offer
from rules.core.record_sheets import Overview
from rules.record.log import BOT_PLAYER
from rules.referee.caller import NO_GM, AnyCaller
from rules.referee.commands import Query
from rules.referee.fresh_losses import ShowsSheets
from rules.referee.store import Archive
from rules.referee.waits import Wait, waits_of
from rules.text.lines import Line, capital, heading, in_reading_order, mention
from rules.text.names import listed
from rules.workers import RULES

_LAST_EVENTS, _LOOKED_BACK = 2, 20


class Status(Query, frozen=True):
    """Show the whole game: clock, vehicles, markers, what is owed and the last events"""

    slash = "status"

    async def answer(self, caller: AnyCaller, archive: Archive) -> Page:
        page = await RULES.run(_status_page, caller)
        await _add_last_events(page, caller, archive)
        return page


STATUS = offer("Status", Status(), about=None)


class ShowTable(Query, frozen=True):
    """Post the table, pin it, and keep it up to date (GM)"""

    slash = "game table"
    is_shared = True

    async def answer(self, caller: AnyCaller, archive: Archive) -> Page:
        if caller.player != BOT_PLAYER:  # the bot asks for it again, to keep it current
            caller.need_gm("pin the table")
        page = Page("The game is over")
        if caller.running and caller.table.snapshot.lobby:
            page = await RULES.run(lobby_page, caller)
            page.pins = True
            return page
        if caller.running:
            waits = await RULES.run(waits_of, caller)
            page = await RULES.run(_game_page, caller, waits)
            page.tools = [STATUS, PANEL]
            page.tools += [NUDGE] if whom_to_nudge(caller, waits) else []
            page.offers = [*setup_offers(caller), *rematch_offers(caller), *late_offers(caller)]
        await _add_last_events(page, caller, archive)
        page.pins = True
        return page


PIN_TABLE = offer("Pin the table", ShowTable(), None, "likely")


async def _add_last_events(page: Page, caller: AnyCaller, archive: Archive) -> None:
    """The bot's moves that rolled no dice are passed over, as most only turn the clock."""
    table = caller.table
    newest = await archive.entries(upto=table.last, limit=_LOOKED_BACK)
    own = (entry for entry in newest if entry.n >= table.seating.began)
    if entries := [e for e in own if e.player != BOT_PLAYER or e.dice][:_LAST_EVENTS]:
        page.lines.append(heading("Last events"))
        page.lines += [Line(f"#{entry.n} {entry.text.verdict}") for entry in reversed(entries)]
        page.players_text += " ".join(entry.text.verdict for entry in entries)
    page.lines = in_reading_order(page.lines)
    page.footer = f"As of #{table.last} · {table.last_hash[:6]}" if table.last else ""


def _status_page(caller: AnyCaller) -> Page:
    if not caller.running:
        lines = [Line("Pick one to start it. /roll, quick rolls and markers work without.")]
        offers = [*start_offers(caller), *rematch_offers(caller)]
        lines += _markers(caller.table.snapshot.markers)
        return Page("No game runs in this channel", lines, offers, tools=[SHOW_BOX])
    if caller.table.snapshot.lobby:
        return lobby_page(caller)
    waits = waits_of(caller)
    page = _game_page(caller, waits)
    _add_controls(page, caller, waits)
    return page


def _game_page(caller: AnyCaller, waits: list[Wait]) -> Page:
    game, rules, seating = caller.game, caller.rules, caller.table.seating
    winners = result.seats if (result := rules.result(game)) else ()
    title = [rules.title, rules.time(game), *([rules.who_wins(game, winners)] if winners else [])]
    page = Page(" · ".join(title), picture=picture_of(rules, game))
    lines = page.lines
    lines += waiting_lines(caller, waits) if rules.seats(game) else [Line(rules.first_step)]
    lines += [*pause_lines(caller, waits), *rules.summary(game)]
    lines += [*goal_lines(rules, game.contest.goals), *score_lines(rules, game)]
    gms = listed(map(mention, seating.gms))
    lines.append(Line(f"{gms} · pace {pace_at(caller)}" if gms else NO_GM, "GM"))
    if game.house_rules:
        house_rules = ", ".join(f"{name} {value}" for name, value in game.house_rules.items())
        lines.append(Line(house_rules, "House rules"))
    _add_vehicles(page, caller)
    lines += _markers([each for each in game.markers if each.note or not each.lies])
    return page


def _markers(markers: list[Marker]) -> list[Line]:
    return [heading("Markers"), *marker_lines(markers)] if markers else []


def _add_controls(page: Page, caller: AnyCaller, waits: list[Wait]) -> None:
    game = caller.game
    own_up = (v for v in caller.own_vehicles() if v.id in seats_to_serve(caller, waits))
    met = waits
    if caller.request.private and not caller.is_gm:  # nobody else can press its buttons
        met = [w for w in waits if caller.owners.get(w.duty.seat or 0) in (None, caller.player)]
    offers = [*setup_offers(caller), *offers_for(caller, met, next(own_up, None))]
    if len(game.vehicles) == 1:
        offers += caller.steps_for(game.vehicles[0])
    offers += [*caller.steps_for(None), *caller.claim_offers(), *ways_to_end(caller)]
    offers += rematch_offers(caller)
    offers += late_offers(caller) if caller.player not in caller.owners.values() else []
    page.offers = for_this_pace(caller, waits, offers)
    if set(whom_to_nudge(caller, waits)) - {caller.player}:
        page.tools.append(NUDGE)
    page.tools += concede_offers(caller)
    if page.picture_in_words:
        page.tools.append(as_text())
    if len(game.vehicles) > 1:
        choices = [Choice(vehicle.ref, vehicle.name) for vehicle in game.vehicles]
        page.menus = menus_of(Offer("Open a vehicle's panel", ShowVehicle), "vehicle", choices)


def _add_vehicles(page: Page, caller: AnyCaller) -> None:
    """The picture shows their state, so the text has only their owners and what else ails them."""
    game, rules = caller.game, caller.rules
    sheets = rules.sheets_at_a_glance(game)
    if not rules.stock_vehicles and game.vehicles:
        names = (titled(caller, each) for each in game.vehicles)
        page.lines.append(Line(", ".join(names), "Seats"))
    if not sheets:
        page.lines += brief_lines(caller)
        return
    page.picture = page.picture or Overview(sheets, game.markers)
    page.picture_in_words = brief_lines(caller)
    shown = (
        {each.vehicle for each in page.picture.sheets}
        if isinstance(page.picture, ShowsSheets)
        else ()
    )
    noted: dict[str, list[str]] = {}
    for sheet in sheets:
        off_the_map = [] if sheet.vehicle in shown else [sheet.fate, *sheet.readings, *sheet.harm]
        if words := " · ".join(filter(None, [*off_the_map, *sheet.notes])):
            noted.setdefault(capital(words), []).append(sheet.name)
    page.lines += [Line(words, listed(names, most=len(names))) for words, names in noted.items()]
