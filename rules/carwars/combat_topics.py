"""What /rule says about collisions, gunnery and fire."""

from rules.carwars import combat_charts as combat
from rules.carwars.weapons import WEAPONS
from rules.core.rulebook import BASE, READING, Topic
from rules.text.lines import signed
from rules.text.measures import mixed
from rules.text.names import listed

_SMALL = {
    "recoilless-rifle": "recoilless",
    "rocket-launcher": "launcher",
    "anti-tank-gun": "anti-tank",
}

COMBAT = (
    Topic(
        "collisions",
        "Collisions",
        [
            (
                BASE,
                "Each vehicle's speed becomes this many quarters of itself, rounded up to 5, by "
                "its own damage modifier (down) and the other's (across).",
            ),
            (
                BASE,
                "Head-on, the faster then keeps the difference and the other stops. Rear-end, both "
                "take the sum. In a T-bone only the rammer slows, and in a sideswipe neither does.",
            ),
            (
                BASE,
                "The collision speed is the sum head-on, the difference from behind, the rammer's "
                "in a T-bone, and a quarter of the difference or opposed sum in a sideswipe. It "
                "rolls "
                + listed(f"{combat.collision_dice(mph)} at {mph}" for mph in (5, 10, 15, 20, 35))
                + ", and a die more for each 5 mph above that.",
            ),
            (
                BASE,
                "Each deals the roll times its modifier: ⅓ up to 2,000 lb, ⅔ up to 4,000, 1 up to "
                "8,000, and 1 more for each 4,000. The hazard is D1 for each 10 mph of change, or "
                "of a swipe. A fixed object deals back what it takes, up to its DP.",
            ),
            (
                READING,
                "The hazard rounds up. A modifier above 5 uses the last row or column. An object "
                "that stands stops the vehicle, and one that breaks halves its speed.",
            ),
        ],
        chart=[
            ("", *map(mixed, combat.DAMAGE_MODIFIERS)),
            *(
                (mixed(own), *row)
                for own, row in zip(combat.DAMAGE_MODIFIERS, combat.TEMPORARY_SPEED, strict=True)
            ),
        ],
        also="ram head-on rear-end t-bone sideswipe fixed wall weight temporary speed",
    ),
    Topic(
        "gunnery",
        "Gunnery",
        [
            (BASE, "2d6 and the modifiers must reach the weapon's number. A natural 2 misses."),
            (
                BASE,
                ", ".join(
                    f"{reason} {signed(amount)}" for reason, amount in combat.TO_HIT.items()
                ).capitalize()
                + f". Also −1 for each full {combat.RANGE_STEP} inches of range, "
                "−1 to −6 for a target at 30 to 80 mph, −1 for each ½ inch of smoke, and less the "
                "D of this phase's maneuvers. Sustained fire adds 1 and then 2, and gunner skill "
                "adds too.",
            ),
            (
                BASE,
                "Damage goes through the face's armour, its weapons, the interior and the far "
                "side. The plant comes first from the front, and the crew from behind.",
            ),
            (
                READING,
                "Point blank is under 1 inch. Small is a trike, subcompact or compact. From any "
                "other side, 1-3 hits the plant and 4-6 the crew, and of two crew 1-3 hits the "
                "driver. A weapon fires once a turn. The anti-tank gun's DP is ours. The players "
                "judge arcs and firing actions.",
            ),
        ],
        chart=[
            ("Weapon", "Hit", "Dmg", "DP"),
            *((_SMALL.get(name, name), w.to_hit, w.damage, w.dp) for name, w in WEAPONS.items()),
        ],
        also="fire shooting weapon to hit range laser rocket sustained",
    ),
    Topic(
        "burning",
        "Burning",
        [
            (
                BASE,
                "At a turn's end, 2d6 at or under its fire modifiers sets a vehicle alight. "
                + " ".join(
                    f"A {name} adds {w.fire_modifier}, for {w.burn_turns} more turns."
                    for name, w in WEAPONS.items()
                    if w.fire_modifier
                )
                + " A burning vehicle takes 1 on every part each turn.",
            ),
            (
                READING,
                "An extinguisher rolls before that damage, and works up to "
                + listed(f"{most} if {kind}" for kind, most in combat.PUTS_OUT.items())
                + ".",
            ),
        ],
        also="fire flame flamethrower extinguisher",
    ),
)
