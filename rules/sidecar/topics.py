"""What /rule says about sidecar cycles. The figures are those that the rules use."""

from typing import get_args

from rules.common.sheets.declared_attacks import DECLARE_ATTACKS
from rules.core.rulebook import (
    Topic,
    base_game,
    ours,
    reading,
    source,
    stand_in,
)
from rules.sidecar import data
from rules.sidecar.data import NEVER
from rules.text.lines import signed
from rules.text.names import listed

TOPICS = (
    Topic(
        "cycle",
        "The motorcycle group",
        [
            source(
                "Where a scenario lists one, a cycle goes to a group of exactly two at set-up. "
                f"Each man must carry {listed(get_args(data.Weapon), 'or')}."
            ),
            source(NEVER),
            stand_in(
                f"Until /vehicle edit takes a man's own values: Morale {data.MORALE}, Panic one "
                f"above Morale, and KIA {data.KIA}, or {data.PINNED_KIA} when pinned."
            ),
        ],
        also="sidecar conceal concealment entrench transfer infiltrate setup weapons morale kia",
    ),
    Topic(
        "sides",
        "Sides and infantry",
        [
            ours(
                "Each group fights for the Axis or the Allies, and /vehicle edit changes which. "
                "Once both have a group, the last side with a man in play wins. A scenario's "
                "other victory conditions are yours to judge."
            ),
            ours(
                "/sidecar infantry stores a group's men, who keep their pins and losses. Its "
                "movement, terrain and firepower stay on your table, as do those of a crew on "
                "foot. A group whose men are all pinned cannot attack."
            ),
            ours(
                "Any player may declare fire, ordnance or close combat on a group. Where the "
                "house rule keeps that to its owner, a cycle still fires at and overruns "
                "infantry by itself."
            ),
        ],
        house_rules=[DECLARE_ATTACKS],
        also="enemy opponent axis allies target squad win victory declare",
    ),
    Topic(
        "crew",
        "Driver and gunner",
        [
            source(
                "A stopped group may spend an action to swap seats, pinned or not, or to abandon "
                "the cycle. Then the men are infantry with their own weapons, and any bog is gone."
            ),
            source(
                "A gunner alone can neither move nor fire, but may spend an action to take the "
                "driver's place. A driver alone can only move."
            ),
            reading("Taking over is allowed on the move. The players count their own actions."),
        ],
        also="swap take-over abandon rally pinned wounded killed seats",
    ),
    Topic(
        "movement",
        "Moving and bogging",
        [
            source(
                "It moves as an AFV, if the driver is neither pinned nor wounded. The gunner's "
                "state does not matter. Unbogging always works."
            ),
            base_game("It may not enter marsh. Bogged, it cannot move but can fire."),
            reading(
                "A red position number bogs it: "
                + listed(f"column {column} in {place}" for place, column in data.BOG_COLUMN.items())
                + ". The bot's deck has no such columns, so a player reports the colour."
            ),
            ours(
                "No other ground bogs it, but a red card on the move or in unnamed terrain does. "
                "While a check is owed, it cannot overrun or stop elsewhere. Typing "
                "/sidecar move instead says that the check was passed."
            ),
        ],
        also="move stop bog unbog terrain marsh afv",
    ),
    Topic(
        "cycle-fire",
        "Firepower and firing",
        [
            source("Only the gunner fires, with the cycle's firepower and no national modifier."),
            source(
                "Both men must be unpinned, and the driver unwounded. A wounded gunner has half "
                "firepower, and none on the move. A Hero doubles it only if the card is black."
            ),
            reading(
                "Range 0 is the farthest. The half rounds down. For a wounded gunner, a Hero of "
                "either colour lifts the wound for the turn, moving or not, and doubles nothing."
            ),
            base_game(
                "Firepower must reach what the Fire cards need. Moving halves their strength, "
                "rounded down, before modifiers. Each defender adds a black card or takes off a "
                "red."
            ),
            base_game(
                "A man is killed at his KIA, or else pinned at his Morale. A pinned man is killed "
                "at his pinned KIA, or else removed at his Panic."
            ),
        ],
        chart=[("Range", *range(len(data.FIREPOWER))), ("Firepower", *data.FIREPOWER)],
        also="fire fp hero wounded strength defenders british italian panic",
    ),
    Topic(
        "modifiers",
        "Terrain modifiers",
        [base_game("Add these up for the modifier option, by where each group is.")],
        chart=[
            ("", "Defender", "Firer"),
            ("Brush", "−1", ""),
            ("Hill", "−1", "+1"),
            ("Marsh", "−1", "−1"),
            ("Gully, woods", "−2", ""),
            ("Buildings", "−2 or −3", ""),
            ("Wall", "−1 or −2", ""),
            ("Smoke", "−1", "−1"),
            ("Entrenched", "−1", ""),
            ("Wire", "+1", "−1"),
            ("Stream", "", "−1"),
            ("Move card", "+1 each", ""),
        ],
        also="tem cover",
    ),
    Topic(
        "malfunction",
        "Malfunction and repair",
        [
            reading(
                "A red 6 against any defender jams the cycle's gun. That card counts, and the men "
                "after it are not attacked. An overrun's strength card jams nothing."
            ),
            reading(
                f"The text lost its colours: black {data.REPAIRS[0]}-{data.REPAIRS[-1]} repairs "
                f"it, and red {data.REMOVES[0]}-{data.REMOVES[-1]} removes it. The group must be "
                "stopped and the gunner unpinned. If he is wounded, he first needs a black "
                "card."
            ),
            base_game("While his gun is out, the gunner's Morale and Panic are 1 lower."),
        ],
        also="jam gun weapon removed x6",
    ),
    Topic(
        "incoming",
        "Attacks on the cycle",
        [
            source(
                f"Infantry fire is at {signed(data.INFANTRY_FIRE)}, and the group's terrain and "
                f"Movement cards do not count. Ordnance is at {signed(data.ORDNANCE_TO_HIT)} "
                "to hit."
            ),
            source(
                "A boxed hit or a minefield destroys the cycle, discards its Movement cards and "
                "attacks each man at full strength. The open-top boxed fire rule does not apply."
            ),
            reading(
                "A flamethrower and another cycle's gun attack as infantry does, with the same "
                "modifier. An overrun of a cycle takes no modifier at all."
            ),
            base_game(
                "Ordnance hits on its listed numbers. Each −1 narrows 0-2 to 0-1, to 0, and then "
                "to 1 alone, 2 alone and so on. Past 6 it cannot hit. A red card misses a moving "
                "target."
            ),
        ],
        also="attacked infantry flamethrower ordnance boxed minefield mine destroyed",
    ),
    Topic(
        "overrun",
        "Overrun",
        [
            source(
                f"It needs a working gun and two men, neither pinned nor wounded. Its strength is "
                f"{data.OVERRUN} plus a card, halved and rounded down, and then the modifiers. "
                "A red 5 or 6 wrecks the cycle, and each man checks morale."
            ),
            base_game(
                "It takes range 5, no bog and a sideways Movement card, and leaves the group "
                f"moving. It cannot enter {listed(data.NO_OVERRUN, 'or')}, and any bog check comes "
                "first. Only a card against an unpinned man in "
                f"{listed([*data.COVER, 'smoke'], 'or')} can wreck it."
            ),
            reading(
                "The strength card's colour is ignored. The wrecking card counts, and the men "
                "after it are not attacked. A morale check needs a number under Morale, or he "
                "pins."
            ),
        ],
        also="ovr wreck open topped morale check",
    ),
    Topic(
        "close-combat",
        "Close combat",
        [
            source("On the cycle both men are unarmed, and are attacked as a crew."),
            base_game(
                f"A man's value is his Morale, {signed(data.PINNED_IN_CLOSE_COMBAT)} if pinned, "
                f"{signed(data.CREWMATE_IN_CLOSE_COMBAT)} for an unpinned, unwounded crewmate. "
                "Each side adds a card, the attacker's first. The lower dies, and a tie kills "
                "both. A winning attacker fights the next man at once."
            ),
            reading(
                "On foot one man fights, and his player gives his value with /sidecar defend. If "
                "time runs out he fights unarmed, with no crewmate."
            ),
        ],
        also="cc melee infiltration unarmed defend",
    ),
    Topic(
        "deck",
        "The deck",
        [
            stand_in("The real deck's counts were not found, so I use ours until /box has yours."),
            base_game(f"Its {2 * sum(data.CARD_COUNTS)} cards are reshuffled when they run out."),
            ours("Enter real cards as cards:B3,R5, which leaves the bot's deck alone."),
        ],
        chart=[("Number", *range(len(data.CARD_COUNTS))), ("Each colour", *data.CARD_COUNTS)],
        also="cards rnc shuffle draw",
    ),
)
