"""What /rule says about the stunts."""

from rules.carwars.data import charts as c
from rules.core.rulebook import (
    Topic,
    base_game,
    reading,
    source,
)
from rules.text.lines import spoken
from rules.text.names import listed


def _located(stance: str) -> str:
    return listed(f"{faces} {spoken(part)}" for faces, part in c.RAISED_HITS[stance].printed())


STUNTS = (
    Topic(
        "intentional-skids",
        "Intentional skids",
        [
            source(
                f"A bend or swerve of any kind can be skidded, for D{c.SKID_DIFFICULTY} more and "
                f"{c.SKID_BRAKING} mph less. Harder braking costs as usual. If control holds, it "
                "turns on the spot and skids by a d6 on Crash Table 1, which the driver may shift "
                "by their skill."
            ),
            reading(
                "Its 10 mph go first. The die has no other modifier, and is shifted after it is "
                "seen. If /next comes first, it stands. The author's modified table was not found."
            ),
        ],
        also="deliberate adjust skill",
    ),
    Topic(
        "wheelies",
        "Wheelies",
        [
            source(
                f"Cycles, sidecars or not, and trikes start one at D{c.WHEELIE['start']}, and roll "
                f"for control each phase. Ending it is D{c.WHEELIE['end']}, and then regains "
                f"{c.WHEELIE['regain']}. Shots at the front hit by a d6: {_located('wheelie')}."
            ),
            source(
                "In a wheelie, a cycle with no sidecar mounts a bonnet's height at "
                f"D{c.WHEELIE['bonnet']}, or half of it at D{c.WHEELIE['half']}. Uneven or moving "
                f"ground is D{c.WHEELIE['uneven']} a phase. Coming off is a quarter jump."
            ),
            reading(
                "What is regained is handling status, up to HC. The roll each phase is at D0, or "
                "is the uneven ground's. Losing control ends the stunt, and so does stopping."
            ),
        ],
        also="wheely mount dismount obstacle hit location",
    ),
    Topic(
        "two-wheeling",
        "Two-wheeling",
        [
            source(
                f"From an agreed ramp, a car up to luxury size takes a D{c.TWO_WHEEL_START['car']} "
                f"hazard. A larger one makes a D{c.TWO_WHEEL_START['large']} maneuver, and an "
                f"oversized one D{c.TWO_WHEEL_START['oversized']}. It rolls for control each "
                "phase."
            ),
            source(
                f"Coming down is D{c.TWO_WHEEL_END}, and if safe regains {c.TWO_WHEEL_REGAIN}. "
                f"Shots at the raised side hit by a d6: {_located('two-wheel')}."
            ),
            reading(
                "That tyre is one of the raised two: the front on 1-3. A vehicle that stops comes "
                "down by itself, with no roll."
            ),
        ],
        also="2-wheeler ramp two wheels",
    ),
    Topic(
        "jumps",
        "Jumps",
        [
            source(
                f"Feet for each 10 mph over {c.JUMPS_FROM}. The rest is on page 16 of the Arena "
                "Book."
            ),
            base_game(
                "The car's rate is the base game's. Landing is a D1 hazard, and 1 more for each "
                f"full {c.LANDING_STEP} ft. Then each tyre but a solid takes 1 on "
                f"1-{c.LANDING_HURTS}."
            ),
            reading(
                "Large is a station wagon up to a van. Trikes jump as cars, and sidecars as cycles."
            ),
        ],
        chart=list(c.JUMP_FEET.items()),
        also="landing ramp distance",
    ),
)
