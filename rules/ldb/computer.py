"""The computer as a team's manager, on the bot's map."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.carwars.arena.computer.outlook import HOPEFUL, Course, Outlook, has_a_gun, weight_of
from rules.carwars.arena.computer.road import Pace
from rules.carwars.arena.mechanics.lines_of_fire import in_line
from rules.carwars.arena.mechanics.sight import Sights
from rules.carwars.arena.mechanics.targets import TargetFinder
from rules.carwars.car import Car
from rules.carwars.data.charts import PIVOT_SPEED
from rules.core.commands import Action
from rules.core.computer import Computer, Idea
from rules.core.duties import Duty
from rules.core.engine import Move
from rules.ldb.commands.orders import GiveOrder
from rules.ldb.commands.teams import AddTeam
from rules.ldb.data import JUMP_SPARES
from rules.ldb.mechanics.caution import harmless_order
from rules.ldb.mechanics.identities import car_of
from rules.ldb.mechanics.orders import BAIL, Target, can_drop, room_to_turn, speeds
from rules.ldb.mechanics.preview import drive_among, within_reach
from rules.ldb.state import League, LeagueScene, LeagueView
from rules.text.names import NAME_LENGTH
from rules.text.refusals import require

_BRAKINGS = (0, 10, 20)  # mph
_GIVES_UP = 40  # seconds, after which one with no gun left bails out and keeps its pay
_JUMPING = 100  # points that it would give up, rather than jump out at speed
_MEASURED = 6  # of its best courses, whose shots it takes the time to measure


class _Rehearsal(Move, frozen=True):
    """The computer tries out its own order, with every car near it going on as it is."""

    given: GiveOrder

    def resolve(self, scene: LeagueScene) -> str:
        car, order = self.given.order(scene)
        drive_among(scene, car, order, within_reach(scene.game, car, order))
        return ""


def speeds_worth_weighing(game: League, car: Car) -> list[float]:
    legal = speeds(game, car)
    wanted = {legal[0], PIVOT_SPEED, *(car.speed - less for less in _BRAKINGS)}
    wanted |= {0, legal[-1]} if game.is_reversing(car) or not car.speed else set()
    return [mph for mph in legal if mph in wanted]


def pace_of(game: League, car: Car, mph: float) -> Pace:
    speed, reversing = abs(mph), mph < 0 or game.is_reversing(car)
    return Pace(speed, reversing, bool(room_to_turn(game, car, speed)), speed < car.speed)


def _is_worth_a_shot(game: League, outlook: Outlook, course: Course, mates: list[Car]) -> bool:
    """An order fires on any chance at all, so it first measures the shot as the rules will."""
    firer, target = outlook.foreseen(course)
    staged = replace(game, vehicles=[firer, target, *mates])
    shot = TargetFinder(Sights(staged), firer).nearest(course.aim.gun, [target])
    if not shot or shot.chance < HOPEFUL:
        return False
    behind = in_line(staged, shot.seen.line_at(target.box), [firer.id, target.id])[0]
    return not behind.car  # a miss would fly on at its team-mate


class LeagueComputer(Computer[League, Car]):
    why_it_waits = "The computer plays only on the bot's map. A GM opens one with /arena new."

    def can_play(self, game: League) -> bool:
        return bool(game.arena)

    def entrant(self, game: League, name: str, template: Car | None) -> Action:
        require(not template, "Everyone drives the arena's stock car, so leave out template.")
        require(game.stage == "paddock", "Teams join between runs, so wait for this one to finish.")
        stem = name[: NAME_LENGTH - 2].strip()
        return AddTeam(name, f"{stem} A", f"{stem} B")

    def ideas(self, view: LeagueView, duty: Duty[League]) -> Iterator[Idea]:
        game, duellist = view.game, view.game.duellist(duty.about)
        car, friends = car_of(view, duellist), self.friends(view, duty.seat or 0)
        if game.round > _GIVES_UP and not has_a_gun(car):
            straight = GiveOrder.as_written(duellist, harmless_order(game, car, steers=False))
            if car.speed > JUMP_SPARES and not car.helpless:
                yield Idea(GiveOrder(duellist.ref, max(car.speed - _BRAKINGS[1], 0)), 1)
            yield Idea(replace(straight, fire=BAIL), -_JUMPING * (car.speed > JUMP_SPARES))
            return
        others = [each for each in game.running_cars if each.id not in friends]
        known = [each for each in others if game.team_in(each.id)]
        outlook = Outlook(game, car, known or others, lead=True)
        may_drop = outlook.is_chased() and not car.stunned
        drops = [kind for kind in game.droppers if may_drop and can_drop(car, kind)]
        mates = [each for each in game.cars_but(car) if each.id in friends]
        mphs = {pace_of(game, car, mph): mph for mph in speeds_worth_weighing(game, car)}
        for rank, course in enumerate(
            sorted(outlook.courses(mphs), key=lambda course: -course.worth)
        ):
            fires = bool(course.aim.gun) and car.can_aim and not car.stunned
            if fires and rank < _MEASURED:
                fires = _is_worth_a_shot(game, outlook, course, mates)
            target = Target(course.aim.target) if fires else None
            fire = course.aim.gun if fires else next(iter(drops), None)
            move = GiveOrder(duellist.ref, mphs[course.pace], course.maneuver, None, fire, target)
            yield Idea(move, course.worth, _Rehearsal(move))

    def friends(self, view: LeagueView, seat: int) -> list[int]:
        team = next(team for team in view.game.teams if team.seat == seat)
        return [car_of(view, each).id for each in team.duellists]

    def seats_left(self, game: League) -> set[int]:
        return game.seats_racing

    def weight_of(self, vehicle: Car, part: str) -> float:
        return weight_of(part)

    def ends_round(self, game: League) -> bool:
        return game.last_phase
