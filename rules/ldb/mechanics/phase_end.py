"""The second half of a phase: hazards, fire, kills, pay and recovery."""

from rules.carwars.car import Car
from rules.carwars.data.charts import D6
from rules.carwars.mechanics.control import take, take_blowouts
from rules.carwars.mechanics.damage import Harm, strike
from rules.carwars.mechanics.fire import extinguish, ignite
from rules.carwars.mechanics.phases import end_tumble
from rules.core.events import Battered
from rules.core.formulas import shown
from rules.ldb.data import BURN, EXTINGUISHER
from rules.ldb.mechanics.kills import find_kills, roll_for_death
from rules.ldb.mechanics.pay import score_phase
from rules.ldb.state import Entrant, LeagueScene
from rules.text.lines import spoken
from rules.text.names import listed


def _burn(scene: LeagueScene, car: Car) -> None:
    ignite(scene, car)
    if not car.burning:
        return
    hurts = (1, 3) if scene.game.rule(BURN) == "one-or-three" else (1, 2, 3)
    parts = [part for part in car.tracks if car.has(part)]
    faces = [scene.dice.one(f"burning {spoken(part)}", D6) for part in parts]
    burnt = [part for part, face in zip(parts, faces, strict=True) if face in hurts]
    for part in burnt:
        strike(scene, car, Harm(1, "fire", car.lit_by), [part])
    scene.happens(Battered(car.id, len(burnt), "fire"))
    scene.step(
        f"{car.name} burns", f"d6 {shown(faces)} hurts {listed(map(spoken, burnt)) or 'nothing'}"
    )
    extinguish(scene, car, EXTINGUISHER)


def _recover(car: Car, entrant: Entrant) -> None:
    points, half = divmod(max(car.hc_now + 2 * car.skill, 0) + entrant.banked, 2)
    car.regain(points)
    entrant.banked = bool(half) and car.handling < car.hc_now


def end_phase_for(scene: LeagueScene, car: Car) -> None:
    """Roll for the car's one hazard, for fire and for whatever those cost it."""
    entrant = scene.game.entrants[car.id]
    if entrant.worst_hazard:
        hazard = (entrant.worst_hazard, "its worst hazard")
        take(scene, car, [hazard], car.surface, hazard=True, speed=entrant.speed_when_hit)
    _burn(scene, car)
    take_blowouts(scene, car)
    roll_for_death(scene, car)
    if scene.game.last_phase:
        end_tumble(scene, car)


def next_phase(scene: LeagueScene) -> None:
    game = scene.game
    find_kills(scene)
    for car in game.vehicles:
        entrant = game.entrants[car.id]
        score_phase(scene, car)
        entrant.hits, entrant.jolted, car.shed, car.started_at = [], 0, 0, None
        if not entrant.out:
            _recover(car, entrant)
        car.start_phase()
        for mount in car.weapons.values():
            mount.fired_in = 0  # it fires in every phase
        if game.last_phase:
            car.start_turn()
    game.tick()
    game.before_fire = []
    game.stage = "orders"


def close_phase(scene: LeagueScene) -> None:
    for car in scene.game.running_cars:
        end_phase_for(scene, car)
    for wreck in scene.game.rolling_wrecks if scene.game.last_phase else ():
        end_tumble(scene, wreck)
    next_phase(scene)
