"""How a vehicle came out of a maneuver or hazard, read from the events once they are all in."""

from itertools import dropwhile, takewhile

from rules.carwars.car import Car
from rules.carwars.events import Crashed, Fishtailed, Tested
from rules.carwars.mechanics.crashes import DuelScene, record_skid
from rules.core.events import Befell, Skidded
from rules.text.lines import spoken
from rules.text.measures import inches, plain


def kept_control(scene: DuelScene, car: Car) -> bool:
    return all(test.kept for test in scene.befell(car, Tested))


def _decisive(events: list[Befell]) -> list[Befell]:
    """What came of its first loss of control, or else of the skid that it chose."""
    lost = list(dropwhile(lambda event: not isinstance(event, Tested) or event.kept, events))
    for rest in (lost[1:], dropwhile(lambda event: not isinstance(event, Crashed), events)):
        if crash := list(takewhile(lambda event: not isinstance(event, Tested), rest)):
            return crash
    return []


def ending(scene: DuelScene, car: Car) -> str:
    """Record the facts, and put them in a few words."""
    kept, tests = kept_control(scene, car), scene.befell(car, Tested)
    difficulty = next((test.difficulty for test in tests if not test.blowout), 0)
    scene.record(difficulty=difficulty, kept_control=kept)
    scene.record(handling=car.handling, speed=plain(car.speed))
    results: list[str] = []
    length = ""
    for event in _decisive(scene.befell(car, Befell)):
        match event:
            case Fishtailed():
                scene.record(crash_roll=event.roll, crash=event.result, fishtail_side=event.side)
            case Crashed() if results:
                scene.record(then_roll=event.roll, then=event.result)
            case Crashed():
                scene.record(crash_roll=event.roll, crash=event.result)
            case Skidded():
                record_skid(scene, event)
                length = f" of {inches(event.distance)}"
        if isinstance(event, Fishtailed | Crashed):
            results.append(spoken(event.result))
    if not results:
        return "keeps control" if kept else "is still out of control"
    return f"{'makes a' if kept else 'loses control:'} {', then '.join(results)}{length}"
