"""The facts of an action and how it ended, read from its events once they are all in."""

from itertools import dropwhile, takewhile

from rules.carwars import events
from rules.carwars.car import Car
from rules.carwars.data.charts import SKIDS
from rules.carwars.events import Crashed, Fishtailed, Tested
from rules.carwars.mechanics.skids import by_phase
from rules.carwars.state import DuelScene
from rules.core.events import Befell, Skidded
from rules.text.lines import spoken
from rules.text.measures import exact, inches, plain


def kept_control(scene: DuelScene, car: Car) -> bool:
    return all(test.kept for test in scene.befell(car, Tested))


def _decisive(befell: list[Befell]) -> list[Befell]:
    """The events that came of the first loss of control, or else of an intentional skid."""
    lost = list(dropwhile(lambda event: not isinstance(event, Tested) or event.kept, befell))
    for rest in (lost[1:], dropwhile(lambda event: not isinstance(event, Crashed), befell)):
        if crash := list(takewhile(lambda event: not isinstance(event, Tested), rest)):
            return crash
    return []


def _skid_from(crash: Crashed, befell: list[Befell]) -> Skidded | None:
    """A counter's skid is measured only once the rest of its move is made."""
    after = dropwhile(lambda event: event is not crash, befell)
    skids = (event for event in after if isinstance(event, Skidded))
    return next(skids, None) if crash.result in SKIDS else None


def ending(scene: DuelScene, car: Car) -> str:
    """Record whether the vehicle kept control, and say so in a few words."""
    kept, tests = kept_control(scene, car), scene.befell(car, Tested)
    difficulty = next((test.difficulty for test in tests if not test.blowout), 0)
    scene.record(difficulty=difficulty, kept_control=kept)
    scene.record(handling=car.handling, speed=plain(car.speed))
    results: list[str] = []
    length, befell = "", scene.befell(car, Befell)
    for event in _decisive(befell):
        match event:
            case Fishtailed():
                scene.record(crash_roll=event.roll, crash=event.result, fishtail_side=event.side)
            case Crashed() if results:
                scene.record(then_roll=event.roll, then=event.result)
            case Crashed():
                scene.record(crash_roll=event.roll, crash=event.result)
        if isinstance(event, Crashed) and (skidded := _skid_from(event, befell)):
            record_skid(scene, skidded)
            length = f" of {inches(skidded.distance)}"
        if isinstance(event, Fishtailed | Crashed):
            results.append(spoken(event.result))
    if not results:
        return "keeps control" if kept else "is still out of control"
    return f"{'makes a' if kept else 'loses control:'} {', then '.join(results)}{length}"


def record_skid(scene: DuelScene, skidded: Skidded) -> None:
    scene.record(inches=skidded.distance, extra_tyre_damage=skidded.wear)
    scene.record(phases=list(map(plain, by_phase(exact(skidded.distance)))))


def _record_shots(scene: DuelScene) -> None:
    """The weapons of a link count as one shot, whether they were aimed or not."""
    volleys = scene.events_of(events.Volleyed)
    rolls, hits = [roll for each in volleys for roll in each.rolls], sum(v.hits for v in volleys)
    if volleys:
        scene.record(hit=bool(hits), to_hit=rolls[0], damage=sum(each.damage for each in volleys))
    if rolls[1:]:
        scene.record(hits=hits, to_hits=list(rolls))
    if strays := scene.events_of(events.Strayed):
        scene.record(strayed=True, stray_damage=sum(each.damage for each in strays))
    if walls := scene.events_of(events.WallShot):
        scene.record(breached=any(each.breached for each in walls))


def record_facts(scene: DuelScene) -> None:
    """Name the results of the shots, the first collision, and the last marker and jump."""
    for impact in scene.events_of(events.Impacted)[:1]:
        scene.record(collision_speed=plain(impact.mph), rammer_damage=impact.taken)
        if impact.dealt is not None:
            scene.record(target_damage=impact.dealt)
        if impact.broke is not None:
            scene.record(object_broken=impact.broke)
    _record_shots(scene)
    for event in scene.events:
        match event:
            case events.Located():
                scene.record(location=event.location)
                if event.tyre:
                    scene.record(tyre=event.tyre)
            case events.Tripped():
                scene.record(hit=event.hit)
            case events.Mined():
                scene.record(damage=event.damage)
            case events.Jumped():
                scene.record(feet=event.feet)


def record_contact(scene: DuelScene) -> None:
    """On the bot's map nobody has typed what kind the first collision was, so name that too."""
    for impact in scene.events_of(events.Impacted)[:1]:
        scene.record(collision=impact.how)
        if impact.other_speed is not None:
            scene.record(target_speed=plain(impact.other_speed))
