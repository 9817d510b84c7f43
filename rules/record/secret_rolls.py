"""A roll that the log holds only a commitment to, until a later entry opens it."""

from msgspec import DecodeError, Struct, json
from msgspec.structs import replace

from rules.core.dice import Drawn
from rules.core.report import Facts
from rules.core.views import commitment_to, salted
from rules.record.log import Entry, EntryText


class Sealed(Struct, omit_defaults=True):
    """All that the roll's entry would have had hashed, and the key that rolled it."""

    options: Facts
    dice: list[Drawn]
    facts: Facts
    key: str = ""  # empty where the seed rolled it
    # A verifier checks each die's `roll` against the seed, so a key's rolls stand apart.
    rolls: list[int | None] = []

    @classmethod
    def of(cls, entry: Entry, key: bytes) -> "Sealed":
        if not key:
            return cls(entry.options, entry.dice, entry.facts)
        dice = [replace(die, roll=None) for die in entry.dice]
        return cls(entry.options, dice, entry.facts, key.hex(), [die.roll for die in entry.dice])

    @property
    def drawn(self) -> list[Drawn]:
        """The dice as they were rolled or entered."""
        rolls = dict(enumerate(self.rolls))
        return [replace(die, roll=rolls.get(at, die.roll)) for at, die in enumerate(self.dice)]


class SecretRoll(Struct):
    n: int
    player: int
    readers: list[int]  # the GMs of that time, if they may see it
    seed: str  # the commitment of the seed that rolled it; empty where a key did
    proof: str
    text: EntryText

    @classmethod
    def of(cls, entry: Entry, readers: list[int], key: bytes) -> "SecretRoll":
        proof = salted(json.encode(Sealed.of(entry, key)).decode())
        seed = "" if key else entry.commitment
        return cls(entry.n, entry.player, readers, seed, proof, entry.text)

    @property
    def commitment(self) -> str:
        return commitment_to(self.proof.encode())


def unsealed(proof: object) -> Sealed | None:
    """The roll in a proof, or None for anything that is not one."""
    try:
        return json.decode(proof.partition(":")[2], type=Sealed) if isinstance(proof, str) else None
    except DecodeError:
        return None


def dice_shown_by(entry: Entry) -> list[Drawn]:
    """An entry's own dice, or those of the secret roll that it opens."""
    opened = unsealed(entry.facts.get("opened"))
    return opened.drawn if opened else entry.dice
