"""What /rule says about the league. Car Wars' own topics hold wherever these are silent."""

from rules.carwars.data.combat_charts import PUTS_OUT
from rules.core.rulebook import (
    Topic,
    base_game,
    ours,
    reading,
    source,
    stand_in,
)
from rules.ldb import data
from rules.ldb.state import League
from rules.text.measures import mixed
from rules.text.names import listed

TOPICS = (
    Topic(
        "three-phases",
        "The three phases",
        [
            source("A second has three phases. Each 30 mph more adds an inch to every one."),
            source(
                "In each phase a car gains up to half its acceleration, holds or brakes. At its "
                "end the car regains half its HC, adjusted for driver skill, which never raises "
                "HC."
            ),
            reading(
                f"Speeds go in steps of {mixed(data.SPEED_STEP)}, and the new one sets this "
                "phase's move. Recovery is half of HC plus the whole skill, and an odd half is "
                "banked. The braking table applies to each phase. Spins and rolls slow at a "
                "second's end."
            ),
        ],
        chart=[
            ("mph", 1, 2, 3),
            *((mixed(mph), *map(mixed, League.chart(mph))) for mph in (2.5, *range(5, 65, 5))),
        ],
        house_rules=[data.ADVANCED],
        also="movement chart speed acceleration handling recovery",
    ),
    Topic(
        "orders",
        "Sealed orders",
        [
            source(
                "Each phase a duellist orders a speed, a movement and a firing action. Two "
                f"maneuvers need {data.TWO_MANEUVERS} inches. A braking car goes straight for its "
                "first inch. A maneuver comes in the first inch unless the order places it."
            ),
            source(
                "Bailing out takes three firing actions, going straight: the driver "
                f"{listed(data.BAILING)}. With no belt, a collision hurts the driver as one "
                f"{data.NO_BELT} mph slower would."
            ),
            base_game(
                "The jump hurts as being hit by a car at "
                f"{data.JUMP_SPARES} mph less would, and body armour is no help (p44-45)."
            ),
            reading(
                "A latecomer's hidden car goes flat out while it could still stop safely. Then, "
                "like a revealed one, it brakes or steers to avoid harm. On the GM's map it just "
                "goes on. Losing control cancels the rest of the move. Up to 7½ mph a car can "
                "pivot. A skidded order takes the mildest result that its driver can reach. "
                "Reverse is from rest, at a fifth of top speed."
            ),
        ],
        also="order maneuver bail belt late",
    ),
    Topic(
        "arena-combat",
        "Shots, collisions and fire in the arena",
        [
            source(
                "Droppers go off at the end of the move, before the guns; a gas streamer counts as "
                "a gun. Hazards add their D to the number to hit, and maneuvers do not. There is "
                "no sustained or automatic fire."
            ),
            source(
                "A car takes one hazard a phase from collisions and gunfire. After a collision it "
                "goes on straight. A long sideswipe does its damage each phase."
            ),
            source(
                "A hot car may catch fire in each phase. While it burns, each part rolls a d6 for "
                "1 damage. Then an extinguisher works up to "
                + listed(f"{most + data.EXTINGUISHER} if {kind}" for kind, most in PUTS_OUT.items())
                + "."
            ),
            reading(
                "That one hazard is the worst, and is rolled at the phase's end. What a car "
                "dropped counts as gunfire, and so do the tyres and wounds that follow from a hit. "
                "Shots are all at once: aim suffers the phase's collisions, but not its other "
                "shots. Fire modifiers last by phases. Burning is only what this text says of it, "
                "with no explosion and no hazard."
            ),
            reading(
                "On the bot's map all cars move together, and contacts come in order of time, or "
                "else of car number. An order fires at a car, the nearest in arc, or a car and "
                "else the nearest. The nearest is never a revealed team-mate. With no line of "
                "fire, or no chance to hit, nothing is spent. An order may aim at a side, a tyre "
                "or the turret, and fires at the body if that is out of sight or has no chance."
            ),
            reading(
                "Of a link, only the like guns fire. A stray pays as an aimed hit does, and "
                "reveals nobody. A gas streamer screens from the next phase. Only an order's last "
                "maneuver can be a skid, and hard braking before it has its own roll."
            ),
            base_game("All else is as in Car Wars: see its maneuvers, collisions and gunnery."),
        ],
        house_rules=[data.BURN],
        also="hazard dropper sideswipe burning extinguisher ram",
    ),
    Topic(
        "kills",
        "Wounds and kills",
        [
            source(
                "A car is a kill when its driver is out, its plant is destroyed, it is stopped "
                "with two wheels lost, or it leaves the arena."
            ),
            source(
                "A duellist has 3 DP. Skills are −1 at 2 DP and −2 at 1. At 0 they are "
                "unconscious. Below that they die on a d6 of the deficit or less."
            ),
            reading(
                "The driver takes all the damage that reaches him, and rolls at each new low. "
                "Kills are found after the moves and at the phase's end, or at once for a car that "
                "a collision strands. A wreck rolls on, with nobody driving, until it hits "
                "something. Wounds heal between arenas. A car that comes to rest off its wheels is "
                "a kill."
            ),
        ],
        also="death dp unconscious leave",
    ),
    Topic(
        "phantoms",
        "Phantoms and stock cars",
        [
            source(
                "Everyone drives the arena's stock car, unchanged. Phantoms fill the field to "
                f"{data.FIELD}, and go straight and flat out. A duellist looks like one until they "
                "do anything else."
            ),
            reading(
                "Both of a team's duellists drive. A kill is revealed too. A hidden car has no "
                "skill bonus and pays like any other, so that no number gives it away."
            ),
        ],
        also="hidden identity reveal arena bowl",
    ),
    Topic(
        "scores",
        "Scores",
        [
            source(
                "Damage and hazards pay, so the last one standing can still lose. The best source "
                "of damage takes it all, and equals share. Both sides share a head-on, and any "
                "other collision pays whoever caused it. A dead duellist's multiplier is 1."
            ),
            reading(
                "The best source is judged for each victim in each phase, and the one hazard pays "
                "its own source. Harm to a team-mate pays nothing. Whoever leaves has a multiplier "
                "of 1. A wreck earns nothing and pays nothing, and nobody is paid for harm to "
                "themselves alone. A sideswipe is provoked by the car that turned towards the "
                "other, and shared if both or neither did."
            ),
        ],
        also="money pay ledger multiplier dollars",
    ),
    Topic(
        "championship",
        "The championship",
        [
            source(
                f"It lasts {data.USUAL_RUNS} runs. A team has two duellists, each a driver or a "
                "gunner. After an arena each survivor gains prestige, a point in each skill and "
                "another in their speciality. The dead are replaced."
            ),
            reading(
                "Points are kept apart from skill levels. The highest total score is champion. On "
                "the bot's map an arena ends once at most one team is left."
            ),
            ours(
                "A team that concedes leaves the arena and the league, and the last team left "
                "wins. A stalemate or an agreed draw finishes only that arena. If all teams end "
                "level, the championship is a draw."
            ),
            ours(
                "With /ldb setting a GM can change the runs, and limit the seconds of an arena. "
                f"There is no limit unless I set the game up, and then it is {data.QUICK_SECONDS}."
            ),
        ],
        also="team duellist skill prestige standings league",
    ),
    Topic(
        "league-settings",
        "The league's stand-ins",
        [
            stand_in("The text gives none of these. /box or /ldb setting takes your league's."),
        ],
        chart=[(name, listed(row.default), row.means) for name, row in data.STAND_INS.items()],
        also="rate table",
    ),
)
