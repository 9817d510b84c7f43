"""What /rule says about Car Wars. Every table is the one that the rules use."""

from collections.abc import Iterable

from rules.carwars.data import charts as c
from rules.carwars.data import house_rules
from rules.carwars.data.bodies import TYRE_DP
from rules.carwars.data.maneuvers import ANGLES, MANEUVERS, MPH_A_POINT, Maneuver, Row
from rules.carwars.mechanics.legality import speeds_of
from rules.carwars.mechanics.skids import FAST_FROM, FAST_STEP
from rules.carwars.state import CarWars
from rules.carwars.topics.combat import COMBAT
from rules.carwars.topics.stunts import STUNTS
from rules.core.rulebook import (
    Topic,
    base_game,
    reading,
    source,
    stand_in,
)
from rules.text.lines import minus, signed, spoken
from rules.text.measures import inches, mixed
from rules.text.names import listed

_STEERING = [Maneuver(kind) for kind, row in MANEUVERS.items() if not row.stunt]


def _difficulty(row: Row) -> str:
    if row.house_rule:
        return "by house rule"
    if row.by_angle:
        return f"its bend + {row.difficulty}" if row.difficulty else f"D1 a {ANGLES.step}° or part"
    return f"D1 a {MPH_A_POINT} mph" if row.by_speed else f"D{row.difficulty}"


def _terms(maneuver: Maneuver) -> str:
    """What a maneuver needs and does, besides its difficulty."""
    row = maneuver.row
    terms = {
        f"takes {speeds_of(row)}": speeds_of(row),
        f"does {row.tyres} to each tyre": row.tyres,
        f"does 1 to each tyre for each {row.mph_a_tyre} mph": row.mph_a_tyre,
        f"adds 1 to a crash for each {row.mph_a_crash} mph or part": row.mph_a_crash,
        "ends stopped, with no aimed fire": row.stops,
    }
    told = [term for term, holds in terms.items() if holds]
    return f"A {maneuver.name} {listed(told)}. {row.barred}".strip() if told else row.barred


def _rolls(rows: Iterable[tuple[str, object]]) -> list[tuple[str, object]]:
    """A crash table's first row runs from any low roll."""
    first, *rest = rows
    return [(f"≤{first[0].rpartition('-')[2]}", first[1]), *rest]


def _effects(skid: c.Skid) -> str:
    effects = {
        inches(skid.length): True,
        f"−{skid.speed_loss} mph": skid.speed_loss,
        f"{skid.tyres} to each tyre": skid.tyres,
        "no aimed fire" if skid.aim is None else f"aim {signed(skid.aim)}": True,
        f"then a {spoken(skid.then or '')}": skid.then,
    }
    return ", ".join(effect for effect, has in effects.items() if has)


def _fishtail(row: c.Fishtail) -> str:
    aim = "none" if row.aim is None else signed(row.aim)
    return f"{row.degrees}°, {aim}{', T1' if row.then_crashes else ''}"


def _both(tables: Iterable[list[tuple[str, object]]]) -> list[tuple[object, ...]]:
    newer, older = ({result: rolls for rolls, result in _rolls(table)} for table in tables)
    return [(result, rolls, older.get(result, "")) for result, rolls in newer.items()]


DRIVING = (
    Topic(
        "maneuvers",
        "Maneuvers",
        [
            base_game(
                "Each maneuver's difficulty (D) comes off the handling status. Reverse adds 1."
            ),
            base_game(" ".join(filter(None, map(_terms, _STEERING)))),
            base_game(
                "Off-road adds to maneuvers only, and takes 3 from crash rolls. Without "
                "off-road suspension HC falls there by 3 for a car, 2 for a cycle and 1 for a "
                f"trike. A spoiler or an airdam adds 1 HC above {c.DOWNFORCE_FROM} mph, and both "
                "take 1 from maneuvers."
            ),
            base_game(
                "The road adds to every maneuver and hazard: "
                + listed(
                    f"{spoken(road)} {signed(more)}" for road, more in c.ROAD_CONDITIONS.items()
                )
                + "."
            ),
            reading(
                "D0 needs no control roll. Without an arena, the players count their maneuvers. A "
                "vehicle in a skid, spinout, roll or flight cannot steer, speed up or start a "
                "stunt."
            ),
        ],
        chart=[(each.name, _difficulty(each.row)) for each in _STEERING],
        house_rules=[row.house_rule for row in MANEUVERS.values() if row.house_rule],
        also=f"manoeuvre {' '.join(each.kind for each in _STEERING)} difficulty road rain",
    ),
    Topic(
        "braking",
        "Acceleration and braking",
        [
            base_game(
                "Shedding more than 10 mph is a maneuver, read at the speed before it (p14)."
            ),
            reading(
                "All of a turn's braking is summed, and costs what it would at one go. Tyre dice "
                "are rolled for each tyre apart. It cannot speed up again in that turn."
            ),
            base_game("With its plant it gains its acceleration in a turn, up to its top speed."),
        ],
        chart=[("mph", "D", "Each tyre"), *((mph, *row) for mph, row in c.BRAKING.printed())],
        also="speed brake deceleration",
    ),
    Topic(
        "control",
        "The control table",
        [
            base_game(
                "Roll this or more on a d6, by mph and handling status. X is lost, and a dot safe."
            ),
            base_game(
                f"Status stops at {minus(c.WORST_STATUS)}. At a turn's end it rises by HC plus "
                "driver skill, at least 1, and up to HC. The last column modifies the crash roll."
            ),
        ],
        chart=[
            ("", "+++++++ −−−−−−", ""),
            ("mph", "76543210123456", "Crash"),
            *(
                (mph, row.cells.rjust(14, "·"), signed(row.crash_modifier))
                for mph, row in c.CONTROL.printed()
            ),
        ],
        house_rules=[house_rules.REFLEXES],
        also="handling status hc recovery reflexes",
    ),
    Topic(
        "crash-table-1",
        "Crash Table 1",
        [
            base_game(
                "For a failed maneuver: 2d6, plus the speed's modifier, plus D − 3, less driver "
                "skill. The older table takes a d6 and the speed's modifier, and its skids shed no "
                "speed."
            ),
            base_game(" ".join(f"A {spoken(name)}: {_effects(s)}." for name, s in c.SKIDS.items())),
            base_game(
                "A spinout does a d6 to each tyre, and turns 90° and slides 1 inch a phase until a "
                "control roll at −6, once a turn. A roll goes 1 inch a phase, with a d6 to each "
                f"side that lands, or to each tyre if it has any. Both shed {c.TUMBLE_SLOWING} mph "
                f"a turn. A burning roll catches fire on {c.BURNS_FROM}-6. A vault does "
                f"{c.VAULT_TYRES} to its tyres, flies a d6 of inches, lands as a collision with 1 "
                "to each occupant, and rolls. None of them allows aimed fire."
            ),
            reading(
                "Slowing and the spinout's roll come at the turn's end. A vehicle rolls to its "
                "right, vaults on its left or front tyres, and lands on its top. If it stops off "
                "its wheels, it stays there until a GM sets it upright with /vehicle edit. In the "
                "older table only a severe skid hurts the tyres, and no second skid follows."
            ),
            base_game(
                "Of two results at once, only the worse applies (p17). Off-road, a roll's dice are "
                f"{minus(c.OFF_ROAD_ROLL)} each. After a roll no cycle can be driven, nor a car "
                "with tyres on under three corners (p18)."
            ),
            reading("A roll or a vault gets no worse, nor does a spinout for the tyres it costs."),
        ],
        chart=[
            ("", "Roll", "Older"),
            *_both(
                [(rolls, spoken(result)) for rolls, result in t.printed()]
                for t in c.CRASH_CHART.values()
            ),
        ],
        house_rules=[house_rules.CRASH_TABLES],
        also="skid spinout roll vault",
    ),
    Topic(
        "duel-hazards",
        "Hazards and Crash Table 2",
        [
            base_game(
                "A failed hazard fishtails: its angle, its aimed fire, and whether Table 1 follows."
            ),
            base_game(
                "One attack is "
                + listed(f"D{d} for {damage}" for damage, d in c.DAMAGE_HAZARD.printed()[1:])
                + f" damage. A wounded driver is D{c.WOUND_HAZARD}, an obstacle "
                f"D{c.MARKER_HAZARDS['obstacle']} and debris D{c.MARKER_HAZARDS['debris']}, each "
                f"with {c.DEBRIS_DAMAGE} to each tyre."
            ),
            base_game(
                f"A corner's last tyre is D{c.BLOWOUT_HAZARD} and sets the status to "
                f"{minus(c.WORST_STATUS)}. From the next turn it takes {c.BLOWOUT_HC} off HC, or "
                f"{c.WHEEL_HC} if gunfire or mines took the wheel too. With wheels gone on two "
                "corners, or one of a cycle or trike, it goes to Table 1, cannot be driven, and "
                f"loses {c.CRIPPLED_SLOWING} mph a turn (p9, 15)."
            ),
            reading(
                "1-3 swings the rear left, unless it was sideswiped. Table 1 gets a fresh roll. An "
                "oil marker is a hazard of just the oil's own D. A tyre that is marked off by hand "
                "keeps its wheel, unless /vehicle edit says wheels-gone."
            ),
        ],
        chart=[
            ("", "Roll", "Older"),
            *_both(
                [(rolls, _fishtail(row)) for rolls, row in t.printed()]
                for t in c.FISHTAIL_CHART.values()
            ),
        ],
        also="fishtail debris obstacle blowout tyre",
    ),
    Topic(
        "skid-length",
        "Skid length",
        [
            source(
                f"A skid gains {inches(c.QUARTER)} for each {FAST_STEP} mph over {FAST_FROM}, and "
                "the surface that it slides over multiplies it. Gravel adds at least "
                f"{inches(c.QUARTER)}."
            ),
            source(
                "It follows the earlier line of travel, at 1 inch a phase. Each full inch after "
                "the first does 1 more to each tyre."
            ),
            reading(
                "Only full steps of speed count, at the speed before the crash slows it. In the "
                "phase in which a skid ends, the rest of the move follows. A collision that stops "
                "the vehicle ends its skid. In an arena, the worst surface within the skid's dry "
                "length stretches all of it."
            ),
        ],
        chart=[
            ("Surface", "Skid", "Chains"),
            *(
                (spoken(road), f"×{mixed(c.SKID_RUNGS[rung])}", f"×{mixed(c.SKID_RUNGS[rung - 1])}")
                for road, rung in c.SKID_RUNG.items()
            ),
        ],
        house_rules=[house_rules.SKID_SURFACE, house_rules.SKID_WEAR],
        also="surface gravel oil snow ice chains tyre wear",
    ),
    Topic(
        "controlled-skids",
        "Controlled skids",
        [
            base_game(
                "A bend or swerve can lead into a skid of the driver's choosing, as in left 45 "
                "skid 1/2. If control holds, the vehicle's next move starts with that skid, along "
                "the line that it had before (p12-13)."
            ),
            base_game(
                " ".join(
                    f"D{more} more: {_effects(skid)}."
                    for more, skid in enumerate(c.CONTROLLED_SKIDS.values(), 1)
                )
            ),
            reading(
                "Speed and surface do not stretch it. Its aim suffers from the maneuver on, and "
                "its speed and tyres with the skid. The skid that is left to a die is under "
                "intentional skids."
            ),
        ],
        also="slide powerslide quarter half",
    ),
)

TOPICS = (
    *DRIVING,
    *STUNTS,
    *COMBAT,
    Topic(
        "phases",
        "Phases and movement",
        [
            base_game(
                "A turn is a second of five phases, and 1 inch is 15 ft. Each 50 mph more adds 1 "
                "inch to every phase."
            ),
            reading("/next lists the fastest first, and rolls in that order."),
        ],
        chart=[
            ("mph", *range(1, 6)),
            *((mph, *map(mixed, CarWars.chart(mph))) for mph in range(5, 55, 5)),
        ],
        also="turn next chart inches",
    ),
    Topic(
        "duel-sheets",
        "Car Wars vehicles",
        [
            base_game(
                "Tyres have " + listed(f"{dp} DP if {kind}" for kind, dp in TYRE_DP.items()) + "."
            ),
            source("Cycles and trikes have underside armour too."),
            stand_in(
                "A vehicle that is not from the garage has ours for whatever you leave out: its "
                "weight, armour, tyres, plant and a front machine gun."
            ),
            base_game(
                "Whatever is marked so here is from Car Wars Classic (Steve Jackson Games, "
                "2015), and page numbers are that book's. The older crash tables are from a "
                "fan's transcription."
            ),
        ],
        also="template body armour plant crew sample rulebook credit",
    ),
)
