"""What a league sets once: its pay, tables and length."""

from msgspec.structs import replace

from rules.core.box import BoxValue, Value
from rules.ldb.data import STAND_INS, USUAL_RUNS, SettingName
from rules.ldb.state import League
from rules.text.lines import spoken
from rules.text.names import listed


def _setting(name: SettingName, ours: Value, means: str) -> BoxValue[League]:
    return BoxValue(
        name,
        spoken(name),
        "league-settings",
        ours,
        lambda game: game.settings.get(name),
        lambda game, numbers: game.settings.update({name: list(numbers)}),
        lambda numbers: f"{listed(numbers)} ({means})",
        is_a_stand_in=name in STAND_INS,
    )


def _limit(game: League, seconds: Value) -> None:
    game.contest.goals = replace(game.contest.goals, limit=seconds[0])


SETTINGS: dict[str, BoxValue[League]] = {
    **{name: _setting(name, row.default, row.means) for name, row in STAND_INS.items()},
    "runs": _setting("runs", [USUAL_RUNS], "runs in a championship"),
    "seconds": BoxValue(
        "seconds",
        "seconds",
        "league-settings",
        [0],
        lambda game: [game.contest.goals.limit] if game.contest.goals.limit else None,
        _limit,
        lambda seconds: f"{seconds[0] or 'no limit'} (seconds in a run)",
        is_a_stand_in=False,
    ),
}
