"""What /rule says about the arena."""

from rules.carwars.arena.mechanics.bumps import GENTLE_WEDGE
from rules.carwars.arena.mechanics.journeys import T_STOP_SLOWING
from rules.carwars.data.arenas import LARGEST, MOST_WALLS, WALL_DP
from rules.carwars.data.charts import CLIPPED_RAMP
from rules.carwars.data.combat_charts import EXPLOSION_DEBRIS, TO_HIT
from rules.carwars.data.fittings import OVERSIZED_LENGTH
from rules.carwars.data.maneuvers import MANEUVERS
from rules.carwars.mechanics.drops import SHEDS
from rules.core.game import MOST_MARKERS
from rules.core.rulebook import (
    Topic,
    base_game,
    reading,
    stand_in,
)
from rules.text.lines import signed
from rules.text.measures import inches

_HARD_SWERVE = MANEUVERS["hard-swerve"]

ARENA = (
    Topic(
        "arena",
        "The arena",
        [
            base_game(
                'A car or trike is 1" by ½", and a cycle ½" square. An inch is 15 feet (p8).'
            ),
            reading(
                "x runs east and y south from the top left corner, and a heading is in degrees "
                "clockwise from north. A place is the counter's centre. A gate is only a place to "
                "start, and a ramp is in nobody's way."
            ),
            reading(
                f'An arena is up to {LARGEST}" a side, with {MOST_WALLS} walls and {MOST_MARKERS} '
                "counters. A drop into a full one takes the place of the oldest smoke, or else "
                "paint or debris."
            ),
            reading(
                "A vehicle is out once nobody aboard is conscious, or it can neither move nor "
                "shoot. The last side in wins, after any shot that the fallen still have in that "
                "phase. A vehicle with no side is its own, and one that surrenders is a kill."
            ),
            stand_in(
                f'An oversized vehicle is {OVERSIZED_LENGTH}" long until /vehicle edit says. The '
                "ready layouts are our own."
            ),
        ],
        also="layout gate wall ramp counter coordinates heading",
    ),
    Topic(
        "arena-moves",
        "Moving in the arena",
        [
            base_game(
                "The fastest moves first. At one speed, where reflexes are on, the better roll "
                "chooses. Speed changes once a turn, with or before a move. One maneuver replaces "
                "one inch, the first unless you add “at 2”; a half move is straight (p8-14)."
            ),
            base_game(
                "A bend puts the inside rear corner where the inside front one was. A drift goes "
                '¼" aside, or ½" if steep. A swerve drifts away and then turns. A T-stop slides '
                f"broadside, {T_STOP_SLOWING} mph slower each inch. Reverse takes a turn at rest, "
                "and reaches a fifth of top speed."
            ),
            base_game(
                "A maneuver that loses control is still made. The result moves the vehicle from "
                "its next move, along the line that it had before (p17)."
            ),
            reading(
                "An oversized vehicle turns as a car would whose front it shares. "
                "Braking is rolled before the move. A pivot backs off whatever the vehicle has "
                "run into. A spin turns the way of the maneuver or fishtail. The surface is the "
                "worst under the counter in that inch."
            ),
            reading(
                "A ramp's lip, met within 45°, starts a jump. With only one side on it, the driver "
                f"may choose to two-wheel, and otherwise takes a D{CLIPPED_RAMP} hazard. A cycle "
                "in a wheelie may choose to mount a low wall, a car or an obstacle, and otherwise "
                "hits it."
            ),
            stand_in(
                f"A hard swerve drifts {inches(-_HARD_SWERVE.aside)}, and turns "
                f"{_HARD_SWERVE.usual_angle}° unless you say."
            ),
        ],
        also="drive planner bend drift swerve pivot reverse ghost",
    ),
    Topic(
        "arena-collisions",
        "Collisions in the arena",
        [
            base_game(
                "Counters that touch collide, and staying in contact is no new collision. Courses "
                "under 45° apart make a rear-end, up to 135° a T-bone, and past that a head-on. "
                "Where the faces fit none of those, it is a sideswipe (p18-22)."
            ),
            base_game(
                "After a head-on or its own T-bone, a mover pushes the other aside. Otherwise "
                "only the heavier pushes. After a sideswipe it slides along. One that is pushed "
                "meets any counter on its way."
            ),
            reading(
                "A wall met at 45° or more stops the vehicle, unless it takes twice its DP "
                f"({WALL_DP} as a rule) and is breached. At less, it is a sideswipe at a quarter "
                "of the speed, and the vehicle runs along it. Outer walls never break."
            ),
            reading(
                "Corner to corner, the milder kind counts. Catching up with one that is as fast "
                "does no harm. With no new collision it cannot push a heavier one, and if it stays "
                "jammed against a still one it stops. One that others wedge in for a whole phase "
                f"stops too, and above {GENTLE_WEDGE} mph that is a crash into something fixed."
            ),
            base_game(
                f"{SHEDS['debris']} damage in a phase sheds debris. {SHEDS['obstacle']}, a wheel "
                "or metal armour leaves an obstacle instead. Neither harms a vehicle that starts "
                f"its move on it. An explosion scatters {EXPLOSION_DEBRIS} debris (p22-23)."
            ),
            reading(
                "Those fall evenly round the wreck, each a d6 of half inches from it, and clear of "
                "vehicles and walls."
            ),
        ],
        also="push pushing wall debris",
    ),
    Topic(
        "arena-fire",
        "Firing in the arena",
        [
            base_game(
                "Fire comes once all have moved, and each fires with what it had when that began. "
                "A face's arc lies between the counter's diagonals. A turret has them all, and a "
                "trike's side weapons cover its front too (p25-27)."
            ),
            base_game(
                "Range is the shortest clear line from the weapon to any part of the target in "
                "arc, and smoke counts along it. Vehicles and high walls block it. Any face that "
                "is turned to the weapon can be chosen, at −2 from outside its arc."
            ),
            reading(
                "You are asked to fire only when a shot needs less than a 12, or your vehicle "
                "cannot move. Two vehicles are closing when their courses are over 90° apart. A "
                "vehicle in the air blocks nothing. One that stands still may set off during a "
                "phase's fire, unless it has fired itself."
            ),
            reading(
                "Spikes and mines are tested once a pass: as driven over if the vehicle is heading "
                "onto them, and otherwise as passed closely. A turret drops to the rear, unless "
                "the at option names a side."
            ),
        ],
        also="arc line of fire blocked hold",
    ),
    Topic(
        "strays-and-walls",
        "Stray shots and walls",
        [
            base_game(
                "A miss flies on, and may hit the next vehicle in its line at "
                f"{signed(TO_HIT['stray shot'])}, with no sustained fire (p37)."
            ),
            base_game(
                f'A wall is {signed(TO_HIT["wall"])} to hit. One hit of its DP or more makes a ¼" '
                "breach, and a lesser does nothing (p36)."
            ),
            reading(
                "A stray keeps to the line that was measured. A wreck stops it, and a wall takes "
                "it with no roll. A gun fires at the inner wall that lies straight out from it: "
                "use target:wall, and without an arena range and dp too. A breach lets shots "
                "through at once, and several side by side let a vehicle through."
            ),
        ],
        also="miss missed behind breach gunfire",
    ),
)
