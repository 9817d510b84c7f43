"""/log: past entries, and how the dice have treated each player."""

from itertools import groupby
from typing import Annotated

from rules.common.options import vehicle_names
from rules.core.formulas import shown
from rules.core.options import Option
from rules.core.pages import Choice, Menu, Offer, Page, offer
from rules.record.log import Entry, entry_lines
from rules.record.luck import Tally, chance_of_such_luck, completed
from rules.record.secret_rolls import dice_shown_by
from rules.referee.caller import AnyCaller
from rules.referee.commands import Query
from rules.referee.store import Archive
from rules.referee.table import Person
from rules.text.lines import Line, bar, code, columns, count, heading, mention, note, small
from rules.text.names import matches, pick
from rules.text.refusals import Refusal

_PAGE_SIZE = 10
_DICE_IN_BRIEF = 8


class ShowLog(Query, frozen=True):
    """Page through past results, show one again, or see whether the dice hate you"""

    slash = "log"
    example = "entry:14"

    entry: Annotated[int | None, Option("Show this entry in full", low=1, high=10**9)] = None
    player: Annotated[Person | None, Option("Only this player's")] = None
    vehicle: Annotated[str | None, Option("Only this vehicle's", suggest=vehicle_names)] = None
    luck: Annotated[bool, Option("Compare each player's rolls with what chance would give")] = False
    number: int | None = None  # the player, as a button names them
    starts: int | None = None  # the newest entry on the page

    async def answer(self, caller: AnyCaller, archive: Archive) -> Page:
        if not caller.table.last:
            raise Refusal("Nothing has happened in this channel yet.")
        player = caller.table.number_of(self.player) if self.player else self.number
        if self.entry:
            return await _one_entry(caller, archive, self.entry)
        if self.luck:
            return _luck_page(await archive.luck(player))
        return await self._list(caller, archive, player)

    async def _list(self, caller: AnyCaller, archive: Archive, player: int | None) -> Page:
        upto, vehicle = self.starts or caller.table.last, self.vehicle
        known = matches(vehicle, vehicle_names(caller, {})) if vehicle and caller.running else []
        if len(known) == 1:
            (vehicle,) = known
        entries = await archive.entries(
            upto=upto, limit=_PAGE_SIZE + 1, player=player, vehicle=vehicle
        )
        title = " · ".join(filter(None, ["Log", mention(player) if player else "", self.vehicle]))
        if not entries:
            if self.vehicle and caller.running:
                pick(self.vehicle, vehicle_names(caller, {}), "vehicle")  # refuses a wrong name
            return Page(title, [Line("No entry matches.")])
        page, older, entries = Page(title), entries[_PAGE_SIZE:], entries[:_PAGE_SIZE]
        undone = await archive.undone(first=entries[-1].n, last=upto)
        for entry in entries:
            faces = [die.value for die in entry.dice]
            brief = faces if len(faces) <= _DICE_IN_BRIEF else [*faces[:_DICE_IN_BRIEF], "…"]
            dice = f" {shown(brief)}" if faces else ""
            words = " · ".join([entry.text.verdict + dice, *_marks(entry, undone)])
            page.lines.append(Line(words, f"#{entry.n} {mention(entry.player)}"))
            page.players_text += entry.text.verdict
        choices = [
            Choice(e.n, f"#{e.n} {caller.table.with_names(e.text.verdict)}") for e in entries
        ]
        page.menus.append(Menu(Offer("Show one in full", ShowLog, about=None), "entry", choices))
        newer = await archive.entries_after(upto, limit=_PAGE_SIZE, player=player, vehicle=vehicle)
        for label, start in (("Newer", newer[-1:]), ("Older", older)):
            if start:
                turned = ShowLog(vehicle=self.vehicle, number=player, starts=start[0].n)
                page.offers.append(offer(label, turned, about=None))
        page.lines.append(small(caller.table.commitment_in_words))
        page.offers.append(offer("Luck", ShowLog(luck=True, number=player), about=None))
        return page


def _marks(entry: Entry, undone: set[int]) -> list[str]:
    facts = entry.facts
    has_entered = any(die.roll is None for die in dice_shown_by(entry)) or "entered" in facts
    marks = {
        f"dice kept from #{facts.get('redone')}": "redone" in facts and has_entered,
        "dice entered": facts.get("first_entered", has_entered),
        "undone": entry.n in undone,
    }
    return [mark for mark, applies in marks.items() if applies]


async def _one_entry(caller: AnyCaller, archive: Archive, n: int) -> Page:
    if n > caller.table.last:
        raise Refusal(f"There is no entry {n}. The log runs from 1 to {caller.table.last}.")
    (entry,) = await archive.entries(upto=n, limit=1)
    lines = [Line(f"{mention(entry.player)}, {entry.time[:16].replace('T', ' ')} UTC", "By")]
    lines += [code(entry.text.command), *entry_lines(entry)]
    if entry.dice:
        lines.append(Line(shown([die.value for die in entry.dice]), "Dice in order"))
    back = offer("Log", ShowLog(starts=n), about=None)
    marks = _marks(entry, await archive.undone(first=n, last=n))
    page = Page(entry.text.verdict, lines, [back], players_text=entry.text.command)
    page.footer = " · ".join([entry.stamp, *marks, "shown again"])
    page.players_text += " ".join(entry.text.vehicles)
    return page


def _luck_page(tallies: list[Tally]) -> Page:
    page = Page("Do the dice hate you?", offers=[offer("Log", ShowLog(), about=None)])
    for (player, die), group in groupby(tallies, lambda tally: (tally.player, tally.die)):
        faces = completed(list(group))
        most = max(face.seen for face in faces)
        rolls = count(sum(face.seen for face in faces), "roll")
        page.lines.append(heading(f"{mention(player)} · {die} · {rolls}"))
        page.lines += columns(
            [("face", "", "seen", "expected")]
            + [(f.face, bar(f.seen / most, 8), f.seen, f"{f.expected:.1f}") for f in faces]
        )
        page.lines.append(Line(_judged(faces)))
    page.lines = page.lines or [Line("The bot has rolled nothing yet.")]
    page.lines.append(note("Entered dice are not counted. Undone rolls are."))
    return page


def _judged(faces: list[Tally]) -> str:
    average = ""
    if all(face.face.lstrip("-").isdigit() for face in faces):
        rolls = sum(face.seen for face in faces)
        seen = sum(int(face.face) * face.seen for face in faces) / rolls
        expected = sum(int(face.face) * face.expected for face in faces) / rolls
        average = f"Average {seen:.2f}, expected {expected:.2f}. "
    chance = chance_of_such_luck(faces)
    if chance is None:
        return f"{average}Too few rolls to judge."
    often = "under 1%" if chance < 0.01 else f"about {min(chance, 0.99):.0%}"
    return f"{average}Fair dice come out at least this uneven {often} of the time."
