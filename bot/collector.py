"""Python's garbage collector, set for a process that runs for months."""

import gc


def calm_collector() -> None:
    """What is loaded by now lives for good, and most of what an action makes dies with it."""
    gc.freeze()
    gc.set_threshold(20_000)
