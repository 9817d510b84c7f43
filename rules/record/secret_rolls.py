"""A roll that the log holds only a commitment to, until a later entry opens it."""

from msgspec import DecodeError, Struct, json

from rules.core.dice import Drawn
from rules.core.report import Facts
from rules.core.views import commitment_to, salted
from rules.record.log import Entry, EntryText


class Sealed(Struct):
    """All that its entry would have had hashed."""

    options: Facts
    dice: list[Drawn]
    facts: Facts


class SecretRoll(Struct):
    n: int
    player: int
    readers: list[int]  # the GMs of that time, if they may see it
    seed: str  # the commitment of the seed that rolled it
    proof: str
    text: EntryText

    @classmethod
    def of(cls, entry: Entry, readers: list[int]) -> "SecretRoll":
        proof = salted(json.encode(Sealed(entry.options, entry.dice, entry.facts)).decode())
        return cls(entry.n, entry.player, readers, entry.commitment, proof, entry.text)

    @property
    def commitment(self) -> str:
        return commitment_to(self.proof.encode())


def unsealed(proof: object) -> Sealed | None:
    """None for anything but a proof."""
    try:
        return json.decode(proof.partition(":")[2], type=Sealed) if isinstance(proof, str) else None
    except DecodeError:
        return None
