"""What /rule says about the Batmobile. The components are those that the rules use."""

from rules.batmobile.data import COMPONENTS, FACES, SLOTS, Slot
from rules.batmobile.state import DESIGNATOR_SELF
from rules.common.sheets.declared_attacks import DECLARE_ATTACKS
from rules.core.rulebook import (
    Paragraph,
    Topic,
    base_game,
    ours,
    reading,
    source,
    stand_in,
)


def _levels(slot: Slot) -> list[Paragraph]:
    return [
        source(f"Level {level}{'' if name.startswith(slot) else f', {name}'}: {effect}.")
        for level, (name, effect) in COMPONENTS[slot].items()
    ]


TOPICS = (
    Topic(
        "assembly",
        "Assembling the Batmobile",
        [
            source(
                "In a mission that allows it, the named controller builds it during set-up, before "
                "gadgets are chosen, and puts it on its starting space. It counts as a character, "
                "and its size is its area's occupation limit."
            ),
            source(
                f"It takes exactly one each of {', '.join(SLOTS)}, from those on offer. "
                "Their levels may reach the board's maximum, but not pass it."
            ),
            reading("Levels do not build on each other: each does only what its own line says."),
            ours("The maximum level was not found, so copy it from your board."),
        ],
        also="build components level slots size controller mission",
    ),
    Topic(
        "computer",
        "The computer and actions",
        [
            source(
                "Once a turn the controller makes an automatic thought, and takes the vehicle "
                "actions straight away. None of them allows a paid reroll."
            ),
            *_levels("computer"),
            ours(
                "A shot or a move activates it, if it has not been this turn. Where you keep your "
                "own turns, its first step after a villain's attack begins a new one."
            ),
            reading("A GM adds a mission's extra actions with /batmobile grant."),
        ],
        also="activate activation energy cubes turn",
    ),
    Topic(
        "engine",
        "The engine and moving",
        [
            source(
                "For one action it leaves the board, and lands in another Batmobile area when the "
                "heroes' next turn starts. Everyone there is pushed to an adjacent area that their "
                "owner picks, heroes first. Whoever finds no room is neutralised."
            ),
            *_levels("engine"),
            reading(
                "Off the board it cannot act, be attacked or designate. Each success of the push "
                "is a wound, for heroes too, with no defence."
            ),
        ],
        also="move movement land landing push pushed trapped",
    ),
    Topic(
        "bat-weapons",
        "The Batmobile's weapons",
        [
            source("A shot costs one action, and follows a character's ranged attack."),
            *_levels("weapon"),
            base_game(
                "Burst: once the target is neutralised, spare successes go on to that many more "
                "targets in sight, and each defends. Electricity: that many more wounds if the "
                "attack beats the defence."
            ),
            reading(
                "Wounds are successes less defence. If the Batmobile does anything else while a "
                "reroll is open, the shot stands as rolled."
            ),
        ],
        also="fire rifle machine gun railgun reroll burst electricity shooting",
    ),
    Topic(
        "defence",
        "Armour and defence",
        [
            source(
                "The armour gives automatic defence successes and the life points, which a spare "
                "token marks on the turn track. Defending takes no energy and no dice."
            ),
            ours("The armour cards' values were not found, so copy them from yours."),
            ours(
                "Any player can declare an attack on it. That leaves open any reroll, burst or "
                "counterattack that its controller has. Correcting its life keeps every wound."
            ),
        ],
        house_rules=[DECLARE_ATTACKS],
        also="defend defense life wounds",
    ),
    Topic(
        "villain",
        "The villain",
        [
            ours(
                "A player who takes the villain's seat has a turn after the heroes'. An attack "
                "takes dice for the bot to roll, or the successes of real ones. Energy, tiles, "
                "movement and sight stay on your own table."
            ),
            reading(
                "The villain wins once the Batmobile and every stored hero are neutralised, and "
                "the heroes once every stored villain is. A mission has other aims too, so the "
                "side that is left can play on, and the other can add miniatures."
            ),
        ],
        also="attack opponent seat win winner",
    ),
    Topic(
        "miniatures",
        "Stored heroes and villains",
        [
            ours(
                "A stored miniature is picked as a target, and keeps its wounds. Copy its life and "
                "automatic defence from its tile or sheet. If it also rolls defence dice, give "
                "its total as the attack's defence."
            ),
            reading("It is neutralised once its wounds reach its life."),
            stand_in("The life and defence of the sample miniatures."),
        ],
        also="miniature target thugs add correct remove",
    ),
    Topic(
        "accessories",
        "Accessories",
        [
            *_levels("accessory"),
            source("A hero with no utility belt gets one of 1 from the chest."),
            base_game(
                "A counterattack is a free melee attack after one on the Batmobile. Marksman adds "
                "to a ranged attack that has scored at least once."
            ),
            reading(
                "Each melee attack earns one counterattack. The villain need not wait for it: it "
                "stays open until the Batmobile does something else or is neutralised."
            ),
        ],
        house_rules=[DESIGNATOR_SELF],
        also="counterattack counter electrified gadget chest belt laser designator marksman hero",
    ),
    Topic(
        "coloured-dice",
        "The coloured dice",
        [
            stand_in("The successes on each face, until you enter your own with /box."),
            ours(
                "White and black are the least certain. Enter a real die as the successes that it "
                "shows."
            ),
        ],
        chart=[(colour, *faces) for colour, faces in FACES.items()],
        also="faces yellow orange red white black color",
    ),
)
