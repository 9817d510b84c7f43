"""What /rule says about Battlebikes. Every figure comes from the charts that the rules use."""

from rules.battlecars.data import charts as c
from rules.battlecars.data import house_rules
from rules.battlecars.screens.sheets import SHEETS
from rules.battlecars.topics.combat import COMBAT
from rules.core.rulebook import (
    Topic,
    base_game,
    ours,
    reading,
    source,
    stand_in,
)
from rules.text.lines import signed
from rules.text.names import listed

_SECTIONS = listed(f"{faces} {section}" for faces, section in c.CAR_SECTION.printed())
_FACINGS = listed(f"{signed(plus)} at {speeds}" for speeds, plus in c.FACING_MODIFIER.printed()[1:])
_BIKE = SHEETS.sample("bike")

TOPICS = (
    Topic(
        "speed",
        "Speed",
        [
            source("How far speed can change in a round. Bikes never reverse."),
            source(
                f"Top speed falls by {c.ENGINE_PENALTY} for each engine box lost, and by "
                f"{c.TYRE_PENALTY} for each tyre destroyed."
            ),
            base_game(f"An undamaged bike's top speed is {_BIKE.top_speed}."),
            reading(
                "Trees count as grass. A speed may be set again in the same round: it is measured "
                "from the round's start, or from 0 after a forced stop. A vehicle above its top "
                "speed drops to it when the round ends, however hard that brakes."
            ),
            stand_in("Cars change speed as bikes do, until /vehicle edit gives them figures."),
        ],
        chart=[
            ("", "Road", "Grass"),
            ("Speed up", *c.ACCELERATION[False]),
            ("+ supercharger", *c.ACCELERATION[True]),
            ("Brake", *c.BRAKING[False]),
            ("+ power brakes", *c.BRAKING[True]),
        ],
        house_rules=[house_rules.SPEED_PENALTIES, house_rules.SEALED_SPEEDS],
        also="acceleration braking deceleration reverse movement engine supercharger brakes",
    ),
    Topic(
        "cornering",
        "Cornering",
        [
            source("The safe speed for each corner. Trees count as grass; + is with auto-steer."),
            source("Any faster is a skid, whose difficulty is the excess."),
            stand_in("Cars corner as bikes do, until /vehicle edit gives them figures."),
        ],
        chart=[
            ("Turn", "Road", "Grass", "Road+", "Grass+"),
            *zip((f"{angle}°" for angle in c.ANGLES), *c.SAFE_SPEEDS.values(), strict=True),
        ],
        also="corner safe speed angle auto-steer turning",
    ),
    Topic(
        "skids",
        "Skids and drift",
        [
            source("The skid difficulty (SD) gives the drift and the damage to each tyre."),
            source(
                "SD is the excess speed in a corner, or the speed when the driver is killed. It is "
                + listed(f"{least} for {cause}" for cause, least in c.LEAST_DIFFICULTY.items())
                + ", or the speed if that is higher."
            ),
            source(
                f"Final facing is a d8 plus a bonus for speed: {_FACINGS}. From {c.STOPS_FROM} up "
                "the vehicle stops, its turn ends and it cannot fire."
            ),
            reading(
                "No roll avoids a skid. Drift is never negative. The 3 at SD 9+ is a stray figure "
                "in the scan. The firing ban ends with the round."
            ),
            base_game(
                "A skid into more oil, smoke or spikes adds its unspent drift: carried_drift."
            ),
        ],
        chart=[
            ("SD", "Drift", "Each tyre"),
            *((sd, drift, tyres) for sd, (drift, tyres) in c.DRIFT.printed()),
        ],
        also="tyre damage final facing spin sd difficulty driver killed",
    ),
    Topic(
        "final-facing",
        "Final facing on the board",
        [
            stand_in(
                "The diagram is lost, so I use one of ours until you enter yours with /box. It "
                "gives the facing of a vehicle that was going north."
            ),
            reading(
                f"Under {c.STOPS_FROM} it keeps the heading that it had before the skid, so a "
                "corner that is too fast is not made. It spins once it has finished drifting. With "
                "no board, you get the number alone."
            ),
        ],
        chart=[
            ("Facing", *range(c.STOPS_FROM, c.STOPS_FROM + len(c.SPINS))),
            ("Points", *c.SPINS),
        ],
        house_rules=[house_rules.FINAL_FACING],
        also="diagram spin heading face",
    ),
    Topic(
        "tyres",
        "Tyres",
        [
            source("A skid damages each tyre, by its difficulty (SD):"),
            source(f"Spikes and mines do {c.TYRE_HIT} to each tyre, and any excess is lost."),
            source(f"Each tyre destroyed takes {c.TYRE_PENALTY} off the top speed."),
        ],
        chart=[
            ("SD", *(sd for sd, _ in c.DRIFT.printed())),
            ("Damage", *(tyres for _, (_, tyres) in c.DRIFT.printed())),
        ],
        also="wheel puncture",
    ),
    Topic(
        "trees",
        "Trees",
        [
            source(f"Among trees, drifting or a facing of {c.STOPS_FROM} or more is a crash."),
            reading("That crash is at the speed before the skid."),
            base_game(
                "A bike rolls a d8 at each point or corner, and crashes on its speed or less."
            ),
        ],
        house_rules=[house_rules.TREE_DRIFT],
        also="woods forest",
    ),
    Topic(
        "crashes",
        "Crashes and impact damage",
        [
            source("Damage by relative velocity (RV). A star stuns the driver."),
            source("A crash has an RV of the vehicle's speed, does full damage, and stops it."),
            reading(
                "It hits the front. RV 0 does nothing. The text gives stun no effect, so the "
                "driver is flagged until a GM clears it with /vehicle edit."
            ),
        ],
        chart=[
            ("RV", "Damage"),
            *(
                (rv, f"{damage}{' *' if int(rv.rstrip('+')) >= c.STUNS_FROM else ''}")
                for rv, damage in c.IMPACT.printed()
            ),
        ],
        house_rules=[house_rules.RV3, house_rules.OBSTACLE_DAMAGE],
        also="ram table rv relative velocity stun stunned obstacle collision wall",
    ),
    Topic(
        "rams",
        "Rams",
        [
            source("The target takes full damage, as for a crash at this RV, and both stop."),
            source(
                "A bike rammed in the side slides over and cannot fire. For a car, a d8 finds the "
                f"section: {_SECTIONS}."
            ),
            reading(
                "One roll serves both. The rammer is hit in front, and a shunt hits the target's "
                "rear. Hit locations are rolled for the target first. The firing ban ends with "
                "the round."
            ),
        ],
        chart=[
            ("Ram", "RV", "Rammer"),
            ("Head-on", "sum of speeds", "full"),
            ("Side", "rammer's speed", "half"),
            ("Shunt", "difference", "half"),
        ],
        house_rules=[house_rules.HALF_DAMAGE],
        also="ramming head-on side shunt collision",
    ),
    Topic(
        "hazards",
        "Smoke, oil, spikes and mines",
        [
            source(
                "A passive weapon lands on the first point of its line of fire. A bike dodges "
                "spikes or mines on a d8 of its speed or more. Cars never dodge, and nobody dodges "
                "smoke or oil, which cause a skid."
            ),
            source(
                f"Spikes do {c.TYRE_HIT} to each tyre and cause a skid. Mines do the same to the "
                f"tyres, and {c.MINE_BLAST} inside, whatever the armour. A car's section is "
                f"{_SECTIONS}. Excess tyre damage is lost."
            ),
            source(
                f"Each smoke marker clears at a round's end on a d8 of {c.SMOKE_CLEARS_FROM} or "
                "more. The others stay all game."
            ),
            base_game("Each pod drops once a turn."),
            reading("Mines and dodged spikes cause no skid. A firing ban covers drops too."),
            stand_in("Only mines harm a pedestrian."),
        ],
        also="hazard passive drop dodge marker tyre",
    ),
    *COMBAT,
    Topic(
        "round",
        "The round",
        [
            base_game(
                "Speeds are set, each vehicle moves and fires in turn, and smoke is rolled for. "
                "A die picks who goes first."
            ),
            reading(
                "/turn order rolls a die with a face for each vehicle, and play then goes in the "
                "order they joined. Whoever joins later goes last. Without it, the table keeps its "
                "own order. A speed is set before moving, and not once the turn is over."
            ),
            reading(
                "Vehicles may share a side, and one with none is its own. The last side fighting "
                "wins, also if the others concede, and if none is left it is a draw. Only a GM can "
                "then reopen the fight, or bring any wreck back."
            ),
        ],
        also="turn order initiative next winner sequence side team ally draw",
    ),
    Topic(
        "driving",
        "Driving on the board",
        [
            base_game("The board is a grid of points with diagonals, and vehicles start mid-side."),
            reading(
                "A vehicle moves exactly its speed each round, one point a step, diagonals too. It "
                "may pause to fire or drop. A corner takes the surface of the point where it "
                "turns."
            ),
            reading(
                "A building or the board's edge is a crash, and so are trees for a car or for "
                "anything drifting. Meeting a vehicle dead ahead of it is head-on, dead behind it "
                "a shunt, and any other way a side ram. The mover stays on the point before. A "
                "diagonal step may pass between two corners, and a shunt uses the gap in speed, "
                "whoever is faster."
            ),
            reading(
                "A skid ends the path. The vehicle drifts the way it was going, which uses up "
                "points and meets whatever is there. The rest of its plan is called off, and it "
                "plans again if it can go on."
            ),
            stand_in("The layouts and their size are ours."),
        ],
        also="move path map edge building facing face drift",
    ),
    Topic(
        "lines-of-fire",
        "Lines of fire on the board",
        [
            base_game(
                "Range counts the points between. A pod fires straight or 45° off, at the nearest "
                "vehicle on a line. Buildings and trees block a line, and so do their corners."
            ),
            reading(
                "Shots follow the eight lines of the grid. Only one from dead ahead or behind hits "
                "the front or rear. Wrecks block too. Smoke counts at either end as well as "
                "between. Two vehicles among trees share cover. A drop does nothing to a vehicle "
                "already there."
            ),
        ],
        also="range arc sight blocked map",
    ),
    Topic(
        "sheets",
        "Record sheets and templates",
        [
            stand_in(
                "No printed sheet was found, so all box counts, all loads, a car's top speed and a "
                f"pedestrian's figures are ours. The samples are {listed(SHEETS.samples)}."
            ),
            ours(
                "Enter the real values with /vehicle design, or one at a time with /vehicle edit "
                "and /load. /template save keeps them for the whole server. Or edit the file from "
                "/template export and import it."
            ),
        ],
        also="vehicle bike car pedestrian toml boxes",
    ),
)
