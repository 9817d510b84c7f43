"""Sealed and repeated orders, and the cars that they reveal."""

import pytest

from tests.rules.ldb.support import (
    AT_9,
    arena,
    entrant,
    give_orders,
    phase,
    place,
    play_with_plans,
    reveal,
    staged,
)
from tests.support.tabletop import holds

pytestmark = pytest.mark.usefixtures("dealt_in_order")


@pytest.mark.parametrize(
    "order", ["speed:hold", "move:'left 15'", AT_9, "fire:oil", "fire:bail-out"]
)
def test_anything_but_flat_out_and_straight_reveals_the_driver(order):
    top = reveal(arena(acceleration=5), Comet=order)
    assert [number for number in range(1, 13) if not entrant(top, number).hidden] == [3]
    assert top.game.driver_name(3) == "Comet"


def test_a_latecomer_holds_speed_unless_that_would_unmask_them():
    top = phase(arena(acceleration=5), Flint="fire:oil").run("/ldb order duellist:Spark speed:max")
    assert "Flint, Comet and Anvil" in top.refused("/next")
    assert top.game.latecomers == ["Flint", "Comet", "Anvil"]
    holds(top.do("/ldb resolve"), late=3)
    assert [each.speed for each in top.game.vehicles[:5]] == [25, 22.5, 25, 25, 25]
    assert [bool(entrant(top, n).hidden) for n in (1, 2, 3, 4)] == [True, False, True, True]


@pytest.mark.parametrize("move", ["straight", "left 90"])
def test_no_refusal_turns_on_a_sealed_order(move):
    top = arena(60)
    top.do(f"/ldb order duellist:Spark speed:max move:'{move}' then:'{move}' fire:oil")
    assert top.refused("/ldb resolve dice:9") == "A d6 shows 1 to 6, so it cannot be 9."
    top.do("/ldb resolve dice:1", spare=True)
    rolls = [die.roll for die in top.entries[-1].dice]
    if move == "straight":
        assert rolls == []
    else:  # the 1 loses control, and the bot rolls the crash
        assert (rolls[0], all(rolls[1:]), "I rolled" in top.said) == (None, True, True)
        assert len(rolls) > 2


def test_a_standing_order_is_sealed_anew_until_it_is_changed():
    top = staged(30, (40, 40, 0))
    play_with_plans(top, Spark="move:'right 30' standing:true")
    assert "Spark" not in top.game.latecomers
    play_with_plans(top)
    assert place(top, 1)[2] == 60
    play_with_plans(top, Spark="")
    assert (place(top, 1)[2], "Spark" in top.game.latecomers) == (60, True)


def test_if_all_have_standing_orders_all_are_asked_after_three_seconds():
    top = staged()
    give_orders(top, **dict.fromkeys(("Spark", "Flint", "Comet", "Anvil"), "standing:true"))
    top.refereed("/game pace mode:auto")
    assert (top.game.round, top.game.phase, len(top.game.latecomers)) == (4, 1, 4)
    assert top.up == ["Reds", "Blues"]


def test_a_gm_orders_an_absent_team_in_public_and_cannot_probe_it():
    top = staged().run("/ldb assign team:Blues player:ben")
    assert "public:True" in top.refused("/ldb order duellist:Comet speed:max")
    assert "Only a GM" in top.refused("/ldb order duellist:Spark speed:max public:true", "ben")
    top.do("/ldb order duellist:Comet speed:max public:true")
    assert ("Car" in top.said, "Comet" in top.game.latecomers) == (False, False)
    top.do("/ldb order duellist:Anvil speed:100 public:true")
    assert top.game.driver_name(4) == "Anvil"
    assert "Anvil" in top.game.latecomers


def test_standing_alone_keeps_to_the_order_that_is_sealed():
    top = staged(30, (40, 40, 0))
    top.run("/ldb order duellist:Spark speed:hold move:'right 30'")
    top.do("/ldb order duellist:Spark standing:true")
    top.refereed("/ldb resolve").refereed("/ldb resolve")
    assert place(top, 1)[2] == 60
