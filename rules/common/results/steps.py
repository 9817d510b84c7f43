"""The bot's moves as a story, for a game or a table that has no teller of its own."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from rules.common.turns.clock import EndTurn
from rules.core.changes import Changes, change_in_words, folded
from rules.core.events import Befell, Damaged, Gravity, Moved
from rules.core.game import Game
from rules.core.stories import Happening, Story
from rules.core.vehicles import Vehicle
from rules.record.log import note_lines
from rules.referee.play import Outcome
from rules.referee.runs import Run
from rules.text.lines import Line, capital
from rules.text.measures import inches
from rules.text.names import listed


def verdict_of(outcome: Outcome) -> str:
    return outcome.commit.entry.text.verdict


def moves_the_clock(outcome: Outcome) -> bool:
    return outcome.transaction.call.kind.moves_the_clock


def is_a_count(outcome: Outcome) -> bool:
    return outcome.transaction.report.only_counts


def only_ends_a_turn(outcome: Outcome) -> bool:
    entry = outcome.commit.entry
    return entry.action == EndTurn.slash and not (entry.text.working or entry.events)


def news_of(outcome: Outcome, run: Sequence[Outcome]) -> tuple[Gravity, str]:
    """How grave a move was, and its headline. The clock's is whatever happened as it ran."""
    report = outcome.transaction.report
    gravity = max((event.gravity for event in report.events), default=Gravity.ROUTINE)
    if not moves_the_clock(outcome):
        return gravity, verdict_of(outcome)
    if report.aftermath:
        return gravity, capital(report.aftermath)
    if not report.events_of(Damaged):
        return Gravity.ROUTINE, ""
    taken = Counter[str]()
    for step in filter(moves_the_clock, run):
        for harm in step.transaction.report.events_of(Damaged):
            if vehicle := step.transaction.game.by_id(harm.vehicle):
                taken[vehicle.name] += harm.points
    hurt = [f"{name} takes {points}" for name, points in taken.most_common()]
    return Gravity.HIT, listed(hurt, most=3)


def change_lines(outcomes: Sequence[Outcome], game: Game[Vehicle] | None) -> list[Line]:
    """What changed, from before the first of these moves to after the last."""
    changes: dict[str, Changes] = defaultdict(dict)
    for outcome in outcomes:
        for each in outcome.commit.entry.text.changes:
            before, _ = changes[each.vehicle].get(each.gauge, (each.before, ""))
            changes[each.vehicle][each.gauge] = before, each.after
    vehicles = {each.name: each for each in game.vehicles} if game else {}
    return list(_by_vehicle_or_gauge({n: _net(vehicles.get(n), its) for n, its in changes.items()}))


def _net(vehicle: Vehicle | None, changes: Changes) -> Changes:
    pictured, alike = (vehicle.pictured, vehicle.like_gauges()) if vehicle else ((), {})
    net = {g: (was, now) for g, (was, now) in changes.items() if was != now and g not in pictured}
    return folded(net, alike)


def _by_vehicle_or_gauge(changes: dict[str, Changes]) -> Iterator[Line]:
    """Vehicles that differ in only one and the same gauge share a line."""
    sharing: dict[str, list[str]] = defaultdict(list)
    for name, its in changes.items():
        if len(its) == 1 and all(*its.values()):
            sharing[min(its)].append(name)
    shared = {gauge: names for gauge, names in sharing.items() if names[1:]}
    for name, its in changes.items():
        if its and not any(name in names for names in shared.values()):
            yield Line(" · ".join(change_in_words(g, *change) for g, change in its.items()), name)
    for gauge, names in shared.items():
        words = (change_in_words(name, *changes[name][gauge]) for name in names)
        yield Line(" · ".join(words), capital(gauge))


def steps_story(steps: Sequence[Outcome], run: Run) -> Story:
    """Each step that is worth telling takes one line."""
    game = run.caller.game
    is_mapped = run.caller.rules.keeps_the_map(game)
    happenings = [
        _happening(step, run, only_dice=is_mapped or moves_the_clock(step))
        for step in steps
        if step.transaction.report.brief is None and not is_a_count(step) and not _is_quiet(step)
    ]
    return Story(list(filter(None, happenings)), "", list(_inches_to_move(steps, game)))


def _happening(step: Outcome, run: Run, only_dice: bool) -> Happening | None:
    report, entry = step.transaction.report, step.commit.entry
    details = [*(report.rolls if only_dice else entry.text.working), *note_lines(entry)]
    words = " · ".join(map(str, details))
    gravity, headline = news_of(step, run.outcomes)
    size = sum(harm.points for harm in report.events_of(Damaged)) + 0.5 * bool(entry.dice)
    if not words:
        return Happening(gravity, size, headline) if headline else None
    if moves_the_clock(step):
        return Happening(gravity, size, headline, Line(words))
    who = step.transaction.actor.name if step.transaction.actor else ""
    return Happening(gravity, size, headline, Line(words, headline), Line(words, who))


def _is_quiet(step: Outcome) -> bool:
    """Whether it only ends a turn, or is routine driving that the picture tells."""
    entry, events = step.commit.entry, step.transaction.report.events
    if entry.dice or entry.text.notes:
        return False
    is_driven = any(isinstance(each, Moved) and not _is_by_hand(each) for each in events)
    is_routine = all(isinstance(e, Befell) and e.gravity is Gravity.ROUTINE for e in events)
    return (is_routine and is_driven) or only_ends_a_turn(step)


def _is_by_hand(move: Moved) -> bool:
    return type(move) is Moved and not move.through


def _inches_to_move(steps: Sequence[Outcome], game: Game[Vehicle]) -> Iterator[Line]:
    """Counters on a real table still have to be moved, so their inches are added up."""
    moved: dict[int, float] = defaultdict(float)
    for step in filter(moves_the_clock, steps):
        for move in filter(_is_by_hand, step.transaction.report.events_of(Moved)):
            moved[move.vehicle] += move.inches
    if far := [f"{v.name} moves {inches(moved[v.id])}" for v in game.vehicles if moved[v.id]]:
        yield Line(" · ".join(far), "Meanwhile")
