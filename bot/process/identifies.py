"""The allowance of new gateway sessions, since Discord resets a token that opens too many."""

from discord import SessionStartLimits

_DAY = 24 * 3600  # seconds
_USUAL_LIMIT = 1000  # a day; Discord gives a large bot more
_SHARE_OF_LIMIT = 0.9
_SPARE = 10


class Identifies:
    """Each new session is a debt, which time pays off. There is room to start every shard twice.

    That spreads them over the day. Discord's own count covers what earlier processes have spent.
    """

    def __init__(self) -> None:
        self._shards, self._limit, self._paid_at = 1, _USUAL_LIMIT, 0.0
        self._left, self._reset_at = _USUAL_LIMIT, 0.0

    def learn(self, limits: SessionStartLimits, now: float) -> None:
        self._limit, self._left = limits.total, limits.remaining - _SPARE
        self._reset_at = now + limits.reset_after / 1000

    def spend(self, shards: int, now: float) -> bool:
        """Take a session if the allowance has one."""
        self._shards = shards
        is_used_up = self._left <= 0 and now < self._reset_at
        if is_used_up or self._wait_to_pay(now) >= shards * self._price:
            return False
        self._left -= 1
        self._paid_at = max(self._paid_at, now) + self._price
        return True

    def wait(self, now: float) -> float:
        """The seconds until every shard can have a session."""
        return max(self._wait_to_pay(now), self.wait_for_reset(now))

    def wait_for_reset(self, now: float) -> float:
        """The seconds until Discord's own count has room for every shard."""
        return max(self._reset_at - now, 0) if self._left < self._shards else 0

    def _wait_to_pay(self, now: float) -> float:
        return max(self._paid_at - now - self._credit * self._price, 0)

    @property
    def _credit(self) -> int:
        """How many sessions may be owed when all the shards start."""
        return self._shards + _SPARE

    @property
    def _price(self) -> float:
        """The seconds that pay off a session, so that a burst and a day's worth fit the limit."""
        burst = self._shards + self._credit
        return _DAY / max(self._limit * _SHARE_OF_LIMIT - burst, self._shards)
