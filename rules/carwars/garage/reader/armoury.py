"""The check that a weapon which a GM defines can be named in a stat line."""

import re
from collections.abc import Mapping

from rules.carwars.data.weapons import WEAPONS, Weapon
from rules.carwars.garage.reader.arms import weapon_names
from rules.carwars.garage.reader.items import Unknown
from rules.carwars.garage.reader.scanner import items_in
from rules.carwars.garage.reader.words import Cursor
from rules.text.lines import spoken
from rules.text.names import NAME_LENGTH
from rules.text.refusals import require

_SLUG = re.compile("[a-z][a-z0-9]*(-[a-z0-9]+)*")
# With a face before it, one of these would be the name of another part.
_PART_NAME = re.compile("(^|-)(tyre|metal|guard|hub|armour)$")


def check_definition(name: str, weapon: Weapon, armoury: Mapping[str, Weapon]) -> None:
    """Refuse names that a stat line could not tell from something else."""
    others = {key: each for key, each in (WEAPONS | dict(armoury)).items() if key != name}
    names = weapon_names(others)
    require(name not in WEAPONS, f"The catalogue has a {spoken(name)}. Give yours another name.")
    for each in (name, *weapon.short):
        require(
            len(each) <= NAME_LENGTH and _SLUG.fullmatch(each),
            f"“{each}” cannot name a weapon. Use up to {NAME_LENGTH} of the letters a to z, "
            "digits and spaces, with a letter first.",
        )
        texts = (each, f"{each} front", f"2 MGs {each}")  # the last is to catch a face's name
        readings = (items_in(Cursor(text, names), 1) for text in texts)
        is_new = all(any(isinstance(e.item, Unknown) for e in found) for found in readings)
        require(
            is_new and not _PART_NAME.search(each),
            f"“{spoken(each)}” means something else in a stat line. Choose another name.",
        )
    require(weapon.drops or weapon.to_hit, f"The {spoken(name)} needs a to-hit number, or to drop.")
