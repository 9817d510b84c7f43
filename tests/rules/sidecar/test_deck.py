"""The channel's deck."""

from collections import Counter

from tests.rules.sidecar.support import group


def test_the_deck_is_drawn_without_replacement_and_then_reshuffled():
    top = group()
    for _ in range(162):
        top.do("/sidecar ordnance to_hit:0")
    drawn = Counter(die.value for entry in top.entries for die in entry.dice)
    assert drawn == {f"{c}{n}": k for c in "BR" for n, k in enumerate([18, 16, 14, 12, 10, 7, 4])}
    assert "reshuffled" in top.run("/sidecar ordnance to_hit:0").said
    assert sum(top.game.undrawn) == 161


def test_a_gm_replaces_the_stand_in_deck():
    top = group("deck black:0,0,3,0,0,0,0 red:0,0,0,0,0,0,0", "ordnance to_hit:0")
    assert (top.entries[-1].faces, "Stand-in" in top.said) == ("B2", False)
    assert "7 numbers" in top.refused("/sidecar deck black:1,2")
    assert "GM" in top.refused("/sidecar deck", by="ann")
