"""Measuring a counter's skid by the ground that it is to slide over."""

from fractions import Fraction

from rules.carwars.arena.mechanics.ground import surface_skidded_over
from rules.carwars.car import Car
from rules.carwars.mechanics.control import take_blowouts
from rules.carwars.mechanics.crashes import skid
from rules.carwars.mechanics.skids import Slide, skid_length
from rules.carwars.state import Duel, DuelScene
from rules.text.measures import exact


def slide_ahead(game: Duel, car: Car, length: Fraction, mph: float, chains: bool) -> Slide:
    """The worst surface within the skid's dry length stretches all of it."""
    dry = skid_length(game, length, mph, "dry", chains).total
    return skid_length(game, length, mph, surface_skidded_over(game, car, float(dry)), chains)


def measure_skid(scene: DuelScene, car: Car) -> None:
    """Measure the skid that it owes from where it stands, and again if that has changed."""
    if not (owed := car.map_counter.skid):
        return
    slide = slide_ahead(scene.game, car, exact(owed.length), owed.mph, car.chains)
    if slide.total != exact(owed.total):
        wear, car.skid_owed = max(slide.wear - owed.wear, 0), 0
        owed.total, owed.wear = float(slide.total), owed.wear + wear
        skid(scene, car, slide._replace(wear=wear), by=car.upset_by)


def measure_new_skids(scene: DuelScene, car: Car) -> None:
    """A long skid can burst a tyre, and that can start a worse one."""
    while car.map_counter.skid and not car.map_counter.skid.total:
        measure_skid(scene, car)
        take_blowouts(scene, car)
