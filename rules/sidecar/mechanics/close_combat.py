"""Close combat. A crew fights at once, and a man on foot once his player gives his value."""

from rules.core.events import Hit
from rules.core.formulas import terms
from rules.sidecar.data import CREWMATE_IN_CLOSE_COMBAT, PINNED_IN_CLOSE_COMBAT
from rules.sidecar.mechanics.crew import mark_loss
from rules.sidecar.mechanics.deck import draw
from rules.sidecar.mechanics.limits import report_abilities
from rules.sidecar.state import CycleScene, Group, Man, Melee, Sidecar
from rules.text.lines import count


def free_men(game: Sidecar, group: Group) -> list[Man]:
    """A man can attack if he is unpinned, and in no close combat that is still open."""
    busy = {m.attacker for each in game.vehicles if (m := each.melee) and m.source == group.id}
    busy |= {group.melee.defender} if group.melee else set()
    return [man for man in group.men if not man.pinned and group.position(man) not in busy]


def declare(scene: CycleScene, group: Group, melee: Melee, value: int | None) -> str:
    """`value` is the defender's, if his player has given it already."""
    if group.riding or value is not None:
        return fight(scene, group, melee, value)
    group.melee = melee
    scene.step(_attacker_title(scene.game, melee), f"value {melee.value}")
    scene.step("Against", group.title_at(melee.defender))
    source = scene.game.by_id(melee.source)
    return f"{source.name if source else 'An infiltrator'} attacks {group.name} in close combat"


def call_off_melees(scene: CycleScene) -> None:
    """A close combat is off if either man is lost while it waits."""
    for group in scene.game.vehicles:
        if melee := group.melee:
            attacker = scene.game.attacker_in(melee)
            no_attacker = melee.source and (not attacker or attacker.gone)
            if no_attacker or group.at_position(melee.defender).gone:
                group.melee = None
                scene.note(f"The close combat against {group.name} is off.")


def _attacker_title(game: Sidecar, melee: Melee) -> str:
    source = game.by_id(melee.source)
    return f"Attacker ({source.title_at(melee.attacker)})" if source else "Attacker"


def fight(scene: CycleScene, group: Group, melee: Melee, value: int | None) -> str:
    source, attacker = scene.game.by_id(melee.source), scene.game.attacker_in(melee)
    first = group.at_position(melee.defender)
    next_men = [man for man in group.men if group.riding and man is not first]
    killed, attacker_killed = 0, False
    for man in (first, *next_men):
        own = _unarmed_value(scene, group, man) if value is None else value
        attack = _total(scene, _attacker_title(scene.game, melee), "the attacker", melee.value)
        defence = _total(scene, group.title(man), "the defender", own)
        if attack >= defence:
            man.gone, killed = "killed", killed + 1
            mark_loss(scene, group, man, "close combat", melee.source)
        if attack <= defence:
            attacker_killed = True
            break
    if killed:
        scene.happens(Hit(group.id, killed, melee.source))
    if attacker_killed and source and attacker:
        attacker.gone = "killed"
        mark_loss(scene, source, attacker, "close combat", group.id)
        scene.happens(Hit(source.id, 1, group.id))
    scene.record(attacker_killed=attacker_killed, crew_killed=killed)
    report_abilities(scene, group)
    fate = "dies" if attacker_killed else "survives"
    lost = count(killed, "man", "men") if killed else "nobody"
    return f"{group.name} loses {lost} in close combat, and the attacker {fate}"


def _unarmed_value(scene: CycleScene, group: Group, man: Man) -> int:
    helped = any(other is not man and other.condition == "ready" for other in group.men)
    modifiers = [
        (-group.shaken(man), "while his gun is out"),
        (PINNED_IN_CLOSE_COMBAT if man.pinned else 0, "pinned"),
        (CREWMATE_IN_CLOSE_COMBAT if group.riding and helped else 0, "crewmate"),
    ]
    scene.step(f"{group.title(man)}, unarmed", f"Morale {man.morale}{terms(modifiers)}")
    if "morale" in man.stand_ins:
        scene.stand_in(f"{man.name}'s Morale")
    return man.morale + sum(amount for amount, _ in modifiers)


def _total(scene: CycleScene, name: str, label: str, value: int) -> int:
    card = draw(scene, label)
    scene.step(name, card.added_to(value))
    return value + card.signed
