"""The Batmobile, from Batman: Gotham City Chronicles. A die counts as its successes."""
