"""What the planner says of a move that commits a vehicle past this phase."""

from rules.carwars.arena.mechanics.moves import Orders
from rules.carwars.arena.screens.planner import Planner
from rules.carwars.data.shorthand import read_maneuver
from tests.rules.carwars.arena.staging import staged


def plan(top, move="straight"):
    """Return the page's title, and its lines by their labels."""
    orders = Orders(read_maneuver(move))
    page = Planner(top.rules, top.game, top.game.find("Ace"), orders, lambda *key: None).page()
    return page.title, {line.label: line.text for line in page.lines}


def test_a_jump_has_the_chance_of_its_landing():
    """120 mph jumps 150 ft, so the landing is D1 + 5. At 120 mph, handling −2 needs a 5."""
    top = staged(("Ace", 120, 10, 22, 0, "hc:4"), then=["/arena ramp x:10 y:21.75 heading:0"])
    _, lines = plan(top)
    assert lines["Control"] == "33% to keep it; difficulty 6, handling 4 → −2"
    assert "lands" in lines["After that"]


def test_a_jump_shows_the_parked_vehicle_that_it_would_land_on():
    ramp = "/arena ramp x:10 y:9.75 heading:0"
    _, lines = plan(staged(("Ace", 30, 10, 10, 0), ("Rig", 0, 10, 8.25, 90), then=[ramp]))
    assert "lands on Rig" in lines["After that"]
    assert lines["Collision"].startswith("at 30 mph")


def test_on_two_wheels_the_next_phases_roll_counts():
    """Two-wheeling is D5, and at 50 mph handling −3 needs a 2."""
    top = staged(("Ace", 50, 10, 10, 0, "hc:2"), then=["/arena ramp x:9.1 y:9.75 heading:0"])
    assert plan(top, "two-wheel")[1]["Control"].startswith("69% to keep it")  # 5/6, twice
    _, lines = plan(top.run("/drive move:two-wheel dice:6", "/next dice:6"))
    assert lines["Control"].startswith("83% to keep it")
    assert "every phase" in lines["After that"]
    assert "After that" not in plan(top, "come down")[1]


def test_a_skid_shows_its_10_mph_and_its_next_phase():
    top = staged(("Ace", 60, 10, 20, 0, "hc:9"))
    assert plan(top, "right 15 skid")[0].startswith("Ace at 60 mph, then 50:")
    top = staged(("Ace", 60, 10, 20, 0, "hc:9"), then=["/arena floor surface:ice"])
    top.run("/drive move:straight speed:70", "/next")
    top.run("/drive move:straight", "/next", "/drive move:straight", "/next")
    assert 'skids ½"' in plan(top, "right 15 skid")[1]["After that"]  # of (¼" + ¼") × 3


def test_mines_are_a_risk_and_leave_control_unsure():
    _, lines = plan(staged(("Ace", 50, 10, 10, 0), then=["/arena counter kind:mines x:10 y:8.5"]))
    assert lines["Risks"] == "67% that mines or spikes hit it"
    assert lines["Control"].endswith("if its other dice go well")
