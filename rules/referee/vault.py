"""What a table keeps from everyone, besides its live seed."""

from msgspec import Struct


class HeldSeed(Struct, frozen=True):
    """A seed that rolls no more, and would give away a roll that is still secret."""

    seed: bytes
    last: int  # the last entry that it governs
    rolls: int  # how many such rolls there are


class Vault(Struct, frozen=True, omit_defaults=True):
    key: bytes = b""  # it rolls the next secret roll, and the log holds its commitment already
    held: dict[str, HeldSeed] = {}  # by commitment
    seed_before_restore: bytes = b""  # the log names it still, until the table's next entry
