"""Stored enemies, sides, and who may declare an attack."""

import pytest

from rules.referee.caller import Caller
from rules.referee.forms import form_of
from rules.sidecar.commands.gun import Fire
from rules.sidecar.commands.men import read_men
from rules.text.refusals import Refusal
from tests.support.tabletop import Tabletop, holds

FIRE = "/sidecar fire range:3 strength:3"


def opposed(men="4,3,2"):
    """Ann's cycle A against ben's Rifles."""
    top = Tabletop("/game start game:sidecar")
    top.do("/sidecar add name:A", "ann")
    top.do(f"/sidecar infantry name:Rifles men:'{men}'", "ben")
    return top


def conditions(top, name):
    return [man.condition for man in top.game.find(name).roster]


def owed(top):
    return [(type(duty).__name__, duty.seat) for duty in top.rules.owed(top.game)]


@pytest.mark.parametrize(
    "typed",
    [
        *("3,3,4p", "3 3 4p", "3, 3 and 4 pinned", "3; 3; 4P.", "3 & 3 & 4 (pinned)", "2x3, 4p"),
        *("2 x 3 + 4 p", "3, 3, and pinned 4", "two men with Morale 3 and one at 4 pinned"),
        *("3/4/8 3 / 4 4p/5/9", "3, 3, 4/5/9 pinned", "Hale 3, Zoë: 3 and Sgt O’Neil 4 pinned"),
    ],
)
def test_a_list_of_men_is_read_as_people_type_it(typed):
    assert list(map(str, read_men(typed))) == ["3/4/8", "3/4/8", "4p/5/9"]


@pytest.mark.parametrize(
    "typed",
    [",", "3 men", "3-4-2", "4 x2", "Hale 3 Ross 4", "wounded 3", "Hale pinned 3", "21x3", "342"],
)
def test_an_unclear_list_is_refused(typed):
    with pytest.raises(Refusal):
        read_men(typed)


def test_stored_men_keep_their_pins_and_losses():
    top = opposed()
    holds(
        top.do(f"{FIRE} defenders:rifles cards:B5,B0,R2", "ann"),
        results=["killed", "pinned", "none"],
    )
    holds(top.do(f"{FIRE} defenders:Rifles cards:B1,B0", "ann"), results=["panicked", "pinned"])
    assert conditions(top, "Rifles") == ["killed", "panicked", "pinned"]
    top.do("/undo")
    assert conditions(top, "Rifles") == ["killed", "pinned", "ready"]


def test_a_number_is_a_morale_even_where_a_group_has_that_name():
    top = opposed().run("/vehicle edit vehicle:Rifles field:name value:2")
    holds(top.do(f"{FIRE} defenders:2 cards:B0", "ann"), results=["pinned"])
    assert conditions(top, "2") == ["ready"] * 3


def test_a_mistyped_target_is_suggested():
    assert "Did you mean Rifles?" in opposed().refused(f"{FIRE} defenders:Rifels", "ann")


def test_a_cycle_is_fired_at_and_overrun_without_its_terrain():
    top = opposed().run("/sidecar add name:B side:Allies", "/sidecar stop vehicle:B terrain:brush")
    facts = top.do(f"{FIRE} defenders:B modifier:-2 cards:B0,B1", "ann")
    holds(facts, strength=2, results=["none", "pinned"])
    facts = top.do("/sidecar overrun defenders:B modifier:-2 cards:B4,R5,B0,B0", "ann")
    holds(facts, strength=2, destroyed=True)  # the brush is cover all the same
    assert "its own target" in opposed().refused(f"{FIRE} defenders:A", "ann")


def test_infantry_is_rallied_marked_edited_and_removed_by_its_owner():
    top = opposed("Hale 4p, Ross 3p, Dunn 2p")
    assert not top.allows("/sidecar rally vehicle:Rifles", "ann")
    top.do("/sidecar rally men:'hale and 3'", "ben")
    assert "Hale" in top.refused("/sidecar rally men:1,2", "ben")
    top.do("/sidecar crew man:Dunn state:wounded", "ben")
    assert conditions(top, "Rifles") == ["ready", "pinned", "wounded"]
    top.do("/vehicle edit field:man-1-kia value:4", "ben")
    assert "share a name" in top.refused("/vehicle edit field:man-1-name value:ross", "ben")
    assert top.do(f"{FIRE} defenders:Rifles cards:B1,R3,R3", "ann")["results"][0] == "killed"
    top.do("/vehicle remove vehicle:Rifles", "ben")
    assert not top.game.over


def test_a_cycles_commands_mean_the_cycle_of_a_player_who_has_infantry_too():
    top = opposed()
    top.do("/sidecar infantry name:Scouts men:3", "ann")
    top.do("/sidecar move", "ann")
    assert (top.game.find("A").moving, top.game.find("Scouts").side) == (True, "Axis")
    assert "is infantry" in top.refused("/sidecar move", "ben")


ATTACKS = ["attacked by:infantry strength:2", "ordnance to_hit:0", "close-combat attacker:3 man:1"]


@pytest.mark.parametrize("attack", ATTACKS)
def test_any_player_declares_an_attack_unless_the_house_rule_keeps_it_to_the_owner(attack):
    top = opposed()
    assert top.allows(f"/sidecar {attack} vehicle:A", "ben")
    top.do("/game rule name:declare-attacks value:owner")
    assert "house rule" in top.refused(f"/sidecar {attack} vehicle:A", "ben")
    assert top.allows(f"/sidecar {attack.removesuffix(' man:1')}", "ann")


def test_that_house_rule_shields_a_cycle_from_another_and_leaves_infantry_open_to_it():
    top = opposed().run("/game rule name:declare-attacks value:owner")
    top.do("/sidecar add name:B", "ben")
    assert "house rule" in top.refused(f"{FIRE} defenders:B", "ann")
    assert "house rule" in top.refused("/sidecar overrun defenders:B", "ann")
    assert top.allows(f"{FIRE} defenders:Rifles", "ann")


def test_a_stored_attacker_is_named_and_can_die():
    top, attack = opposed("4,3p,2"), "/sidecar close-combat vehicle:A attacker:4"
    assert "Which man" in top.refused(attack, "ben")
    assert "pinned" in top.refused(f"{attack} man:2", "ben")
    holds(top.do(f"{attack} man:3 cards:B0,B0", "ben"), attacker_killed=True)  # 4 against 3 + 3
    assert conditions(top, "Rifles") == ["ready", "pinned", "killed"]


def test_the_value_of_a_man_on_foot_is_his_own_players_to_give():
    top, attack = opposed(), "/sidecar close-combat vehicle:A attacker:4 man:1"
    top.do("/sidecar abandon", "ann")
    assert "own player" in top.refused(f"{attack} value:0", "ben")
    top.do(attack, "ben")
    assert ("GiveValue", 1) in owed(top)
    assert "still open" in top.refused(attack, "ben")
    assert not top.allows("/sidecar defend value:0", "ben")
    holds(top.do("/sidecar defend value:5 cards:B1,B0", "ann"), attacker_killed=True, crew_killed=1)
    assert ("GiveValue", 1) not in owed(top)


@pytest.mark.parametrize(
    "loss",
    [
        "/sidecar crew vehicle:A seat:driver killed:True",
        "/sidecar crew vehicle:Rifles man:1 killed:True",
        "/vehicle remove vehicle:Rifles",
    ],
)
def test_a_close_combat_is_off_once_either_man_is_lost(loss):
    top = opposed().run("/sidecar abandon")
    top.do("/sidecar close-combat vehicle:A attacker:4 man:1", "ben")
    assert ("GiveValue", 1) not in owed(top.run(loss))


@pytest.mark.parametrize("typed", ["Rifleman 1 3, Rifleman 2 4", "No. 1 4", "Man 1 3"])
def test_a_number_in_a_name_makes_no_second_man(typed):
    with pytest.raises(Refusal, match="one man or two"):
        read_men(typed)


@pytest.mark.parametrize(("moving", "hit"), [(True, False), (False, True)])
def test_red_ordnance_misses_men_who_move_on_foot(moving, hit):
    top, shot = opposed("3"), "/sidecar ordnance vehicle:Rifles to_hit:0-2"
    assert "Is Rifles moving" in top.refused(f"{shot} strength:5")
    holds(top.do(f"{shot} strength:5 moving:{moving} cards:R1,B0", spare=True), hit=hit)
    assert conditions(top, "Rifles") == ["pinned" if hit else "ready"]
    assert "Is Rifles moving" in top.refused(f"{shot} cards:R1")
    assert "is stopped" in top.refused("/sidecar ordnance vehicle:A to_hit:0 moving:True")


def test_an_overruns_headline_tells_of_a_jam():
    top = opposed()
    top.do("/sidecar overrun defenders:Rifles terrain:open cards:B1,R6", "ann")
    assert top.entries[-1].text.verdict == "A overruns Rifles: no effect, and jams"


def test_a_side_wins_together_and_a_tie_between_the_last_men_is_a_draw():
    top = opposed("3")
    top.do("/sidecar add name:B", "ann")
    top.do(f"{FIRE} vehicle:A defenders:Rifles cards:B5", "ann")
    assert "Rifles is out; the Axis win" in top.said
    top = opposed("3").run("/sidecar crew seat:gunner killed:True")
    top.do("/sidecar close-combat vehicle:A attacker:3 cards:B0,B0", "ben")
    assert ("a draw" in top.said, top.rules.winners(top.game)) == (True, ())


def test_groups_of_one_side_never_beat_each_other():
    top = Tabletop("/game start game:sidecar", "/sidecar add name:A", "/sidecar add name:B")
    top.do("/sidecar attacked vehicle:B by:boxed strength:9 cards:B0,B0")
    assert (top.rules.winners(top.game), owed(top)[0]) == ((), ("PlayCards", 1))


@pytest.mark.parametrize(
    ("wounded", "known", "firepower"),
    [
        (False, {}, [2, 3, 4, 5, 6, 6]),
        (False, {"hero": "black"}, [4, 6, 8, 10, 12, 12]),
        (True, {}, [1, 1, 2, 2, 3, 3]),
    ],
)
def test_the_fire_form_shows_the_firepower_and_offers_the_enemy(wounded, known, firepower):
    top = opposed("4,3p").run(f"/sidecar crew seat:gunner wounded:{wounded}")
    menus = {i.name: i.choices for i in form_of(Caller(top.context("ann")), Fire, known).inputs}
    assert [int(label.split()[-1]) for label in menus["range"].values()] == firepower
    assert menus["defenders"] == {"#2": "Rifles: Morale 4, 3 pinned"}
    assert "Nothing was drawn" in top.refused(
        f"/sidecar fire range:0 needs:{max(menus['needs'], key=int)} strength:3 defenders:#2", "ann"
    )
