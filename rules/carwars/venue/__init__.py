"""An arena as data: its layout, and the counters that stand and lie in it."""
