"""What wheelies, two-wheeling and jumps cost."""

from fractions import Fraction

from rules.carwars.car import Car
from rules.carwars.data import charts
from rules.carwars.data.charts import D6, WHEELIE, Surface
from rules.carwars.data.maneuvers import Maneuver
from rules.carwars.events import Jumped
from rules.carwars.mechanics.control import take
from rules.carwars.state import DuelScene
from rules.core.events import Stunted
from rules.core.formulas import shown
from rules.text.lines import spoken
from rules.text.measures import inches, mixed, plain

FEET_AN_INCH = 15


def _regain(scene: DuelScene, car: Car, points: int) -> None:
    car.regain(points)
    scene.step("Back down", f"it regains {points} handling, up to its HC")


def mount(scene: DuelScene, car: Car, height: str, uneven: bool, surface: Surface) -> bool:
    car.obstacle = "uneven" if uneven else "flat"
    return take(scene, car, [(WHEELIE[height], "mounting")], surface, hazard=False)


def lift_a_side(scene: DuelScene, car: Car, side: str, surface: Surface) -> str:
    car.stance, car.raised_at = "left-up" if side == "left" else "right-up", scene.game.now
    cost = (charts.TWO_WHEEL_START[car.size], "two-wheeling")
    take(scene, car, [cost], surface, hazard=car.size == "car")
    return f"lifts its {side} wheels"


def _come_down(scene: DuelScene, car: Car, surface: Surface) -> str:
    """End a wheelie, or a run on two wheels."""
    was_wheelie, car.stance = car.stance == "wheelie", ""
    lasted_a_turn = scene.game.now - car.raised_at >= len(scene.game.phase_order)
    difficulty = WHEELIE["end"] if was_wheelie else charts.TWO_WHEEL_END
    held = take(scene, car, [(difficulty, "coming down")], surface, hazard=False)
    if was_wheelie or held:
        _regain(scene, car, WHEELIE["regain"] if was_wheelie else charts.TWO_WHEEL_REGAIN)
    if held and lasted_a_turn:
        scene.happens(Stunted(car.id, "wheelie" if was_wheelie else "two-wheel"))
    return "ends its wheelie" if was_wheelie else "comes down"


def _jump_steps(car: Car) -> int:
    return int(max(car.speed - charts.JUMPS_FROM, 0) // 10)


def jump_feet(car: Car, off_obstacle: bool = False) -> Fraction:
    return Fraction(_jump_steps(car) * charts.JUMP_FEET[car.size], 4 if off_obstacle else 1)


def measure_jump(scene: DuelScene, car: Car, off_obstacle: bool) -> Fraction:
    """Work out how many feet the jump covers."""
    steps, rate, feet = _jump_steps(car), charts.JUMP_FEET[car.size], jump_feet(car, off_obstacle)
    working = f"{steps} × {rate} ft for {mixed(car.speed)} mph" + (
        ", quartered" if off_obstacle else ""
    )
    scene.step("Jump", f"{working} = {mixed(feet)} ft, or {inches(round(feet / FEET_AN_INCH, 2))}")
    scene.happens(Jumped(car.id, plain(feet)))
    return feet


def _jar_the_tyres(scene: DuelScene, car: Car) -> None:
    if car.has_solid_tyres:
        return
    most, faces = charts.LANDING_HURTS, list[int]()
    for tyre in filter(car.has, car.tyres):
        bursts = car.tracks[tyre].remaining == 1  # the odds need not tell any other apart
        lasts = (lambda face: face > most) if bursts else (lambda face: True)
        faces.append(scene.dice.risk(f"the {spoken(tyre)}", D6, lasts, car.id, score=lasts))
        scene.damage(car, tyre, int(faces[-1] <= most), "landing")
    scene.step("Tyres", f"d6 each {shown(faces)}: 1 damage on 1-{most}")


def land(scene: DuelScene, car: Car, feet: float | Fraction, surface: Surface) -> None:
    hazard = [(1, "landing"), (int(feet // charts.LANDING_STEP), "distance")]
    if car.stored:
        if take(scene, car, hazard, surface, hazard=True):
            scene.happens(Stunted(car.id, "jump"))
        _jar_the_tyres(scene, car)
    else:
        scene.step("Landing", f"a D{sum(amount for amount, _ in hazard)} hazard")


def jump(scene: DuelScene, car: Car, off_obstacle: bool, surface: Surface) -> str:
    """Make a whole jump at once, as players who move the counters themselves do."""
    feet, car.obstacle = measure_jump(scene, car, off_obstacle), ""
    if not feet:
        return "rolls off, too slowly to jump" if off_obstacle else "is too slow to jump"
    land(scene, car, feet, surface)
    return f"jumps {mixed(feet)} ft"


def do_stunt(scene: DuelScene, car: Car, stunt: Maneuver, surface: Surface) -> str:
    """Do the stunt, and return what the vehicle did, for a verdict."""
    match stunt.kind:
        case "wheelie":
            car.stance, car.raised_at = "wheelie", scene.game.now
            take(scene, car, [(WHEELIE["start"], "wheelie")], surface, hazard=False)
            return "pulls a wheelie"
        case "two-wheel":
            return lift_a_side(scene, car, stunt.side, surface)
        case "mount":
            mount(scene, car, "bonnet", False, surface)
            return "rides up"
        case "jump":
            return jump(scene, car, False, surface)
    return _come_down(scene, car, surface)
