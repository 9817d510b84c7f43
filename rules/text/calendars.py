"""Days of the week with a time of day, as people type and say them."""

import re
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Annotated
from zoneinfo import ZoneInfo, available_timezones

from dateutil.rrule import WEEKLY, rrule
from msgspec import Meta, Struct

from rules.text.names import fold, listed, pick
from rules.text.refusals import Refusal, require

DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_SETS_OF_DAYS = {
    r"daily|nightly|(?:every|each) ?(?:day|night|evening|morning)": range(7),
    r"weekdays?": range(5),
    r"weekends?": range(5, 7),
}
_NAMED = {tuple(range(7)): "daily", tuple(range(5)): "weekdays"}
_DAY = "(?:mon|tues?|wed(?:s|nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?"
_DAYS = rf"\b({_DAY})s?\b\.?(?: ?(?:-|–|to|through) ?({_DAY})s?\b\.?)?"
_TIME = r"\b(?:([0-9]{1,2})(?:[:.h]([0-9]{2}))? ?([ap])\.?m\b\.?|([0-9]{1,2})[:.h]([0-9]{2})\b)"
_FILLER = r"\b(?:and|at|on|every|each|in|time)\b|[,;&@()]|(?<!\S)[/+](?!\S)"


class Calendar(Struct, frozen=True):
    days: Annotated[tuple[Annotated[int, Meta(ge=0, le=6)], ...], Meta(min_length=1, max_length=7)]
    hour: Annotated[int, Meta(ge=0, le=23)]
    minute: Annotated[int, Meta(ge=0, le=59)]
    zone: str = ""

    def first_from(self, earliest: int) -> int:
        """The first of its times that is not before this one, in seconds since 1970."""
        eve = datetime.fromtimestamp(earliest, UTC) - timedelta(days=1)
        start = eve.astimezone(ZoneInfo(self.zone)).replace(hour=0, minute=0, second=0)
        times = rrule(WEEKLY, start, byweekday=self.days, byhour=self.hour, byminute=self.minute)
        # Times in one zone compare by the wall clock, which a clock change would mislead.
        return next(at for at in (int(each.timestamp()) for each in times) if at >= earliest)

    def __str__(self) -> str:
        days = _NAMED.get(self.days) or listed(DAYS[day] for day in self.days)
        return f"{days} {self.hour:02}:{self.minute:02} {self.zone}".strip()


@cache
def zones() -> list[str]:
    """The zones that are named for a place. A bare EST or GMT+5 is not what people mean by it."""
    named = (each for each in available_timezones() if "/" in each and not each.startswith("Etc/"))
    return ["UTC", *sorted(named)]


def read_zone(typed: str) -> str:
    """Read a zone's name, or that of its city."""
    by_city = [zone for zone in zones() if fold(zone.rpartition("/")[2]) == fold(typed)]
    if len({zone.partition("/")[0] for zone in by_city}) == 1:
        return by_city[0]
    try:
        return pick(typed, by_city or zones(), "time zone")
    except Refusal:
        raise Refusal(
            f"“{typed}” is no time zone that I know. Pick one in the zone option, such as "
            "Europe/London or America/New_York."
        ) from None


def _place_of(day: str) -> int:
    return next(place for place, name in enumerate(DAYS) if name[:3].lower() == day[:3])


def _read_time(found: re.Match[str]) -> tuple[int, int]:
    hour, minute, half = int(found[1] or found[4]), int(found[2] or found[5] or 0), found[3]
    is_real = (1 <= hour <= 12 if half else hour < 24) and minute < 60
    require(is_real, f"“{found[0]}” is no time of day. Try 20:00 or 8pm.")
    return (hour % 12 + 12 * (half == "p") if half else hour), minute


def read_calendar(typed: str) -> Calendar | None:
    """Read such as `Monday and Thursday 8pm Europe/London`. Text with no day or time is None."""
    text = re.sub(r"\b(?:12 )?(?:noon|midday)\b", "12:00", typed.lower())
    text, days = re.sub(r"\b(?:12 )?midnight\b", "23:59", text), set[int]()
    for first, last in re.findall(_DAYS, text):
        span = (_place_of(last or first) - _place_of(first)) % len(DAYS)
        days |= {(_place_of(first) + more) % len(DAYS) for more in range(span + 1)}
    text = re.sub(_DAYS, " ", text)
    for words, its_days in _SETS_OF_DAYS.items():
        text, found = re.subn(rf"\b(?:{words})\b", " ", text)
        days |= set(its_days if found else ())
    times = list(re.finditer(_TIME, text))
    if not (days or times):
        return None
    example = "as in daily 20:00 Europe/London, or Monday and Thursday 8pm America/New_York"
    require(days and len(times) == 1, f"Give the days and one time of day, {example}.")
    zone = " ".join(re.sub(_FILLER, " ", re.sub(_TIME, " ", text)).split())
    return Calendar(tuple(sorted(days)), *_read_time(times[0]), zone and read_zone(zone))
