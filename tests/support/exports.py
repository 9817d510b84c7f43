"""Save files: checking one as a stranger would, forging one, and those that releases wrote."""

import hashlib
import hmac
import json
from pathlib import Path

from rules.record import savefile

FIXTURES = Path(__file__).parents[1] / "fixtures"
RELEASE_2 = FIXTURES / "release-2"
SEALED = {"sealed", "key", "next_key"}  # all that a secret roll's entry says, and each is a hash


def as_file(content):
    return ("game.json", content if isinstance(content, bytes) else json.dumps(content).encode())


def rehash(export):
    """The chain, worked out from docs/checkable-dice.md alone."""
    previous = export["log"]["previous"]
    for entry in export["entries"]:
        keys = ["n", "nonce", "commitment", "player", "action", "options", "dice", "facts"]
        text = json.dumps({key: entry[key] for key in keys}, sort_keys=True, separators=(",", ":"))
        previous = hashlib.sha256((previous + text).encode()).hexdigest()
        yield previous


def independently_checked_dice(export):
    assert list(rehash(export)) == [entry["hash"] for entry in export["entries"]]
    checked = 0
    for entry in export["entries"]:
        seed = bytes.fromhex(export["seeds"].get(entry["commitment"], ""))
        assert not seed or hashlib.sha256(seed).hexdigest() == entry["commitment"]
        for i, die in enumerate(entry["dice"]):
            if seed and die["roll"] is not None:
                mac = hmac.new(seed, f"{entry['n']}:{entry['nonce']}:{i}".encode(), hashlib.sha256)
                assert die["roll"] == int(mac.hexdigest(), 16) % die["sides"] + 1
                faces = [face for face, sides in die.get("faces", []) for _ in range(sides)]
                assert die["value"] == (faces[die["roll"] - 1] if faces else die["roll"])
                checked += 1
    return checked


def mend_chain(export):
    for entry, digest in zip(export["entries"], list(rehash(export)), strict=True):
        entry["hash"] = export["log"]["hash"] = digest


def rechained(export):
    """An edited export, read back once its chain has been mended."""
    mend_chain(export)
    return savefile.read(json.dumps(export).encode())
