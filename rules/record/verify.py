"""Checking an export: its chain of hashes, and each die against its seed."""

import re
from dataclasses import dataclass, field
from typing import Any

import msgspec

from rules.chance.seeded import draw
from rules.core.dice import Drawn, face_at
from rules.core.report import Fact
from rules.core.views import commitment_to
from rules.record.log import BOT_PLAYER, FIRST_HASH, Entry, bot_nonce, chain_hash
from rules.record.savefile import SaveFile
from rules.record.secret_rolls import unsealed


class _Fault(Exception):
    pass


@dataclass
class Findings:
    fault: str = ""  # the first thing that is wrong
    entries: int = 0
    dice: int = 0  # recomputed from a seed or a key
    entered: list[int] = field(default_factory=list)  # entries whose dice prove nothing
    unrevealed: list[int] = field(default_factory=list)  # entries whose seed is still secret
    secret: dict[int, Entry] = field(default_factory=dict)  # rolls that no entry has opened
    rest_on_earlier: list[int] = field(default_factory=list)  # entries that cite one not in it


def verify(save: SaveFile) -> Findings:
    findings = Findings()
    try:
        _walk(save, findings)
    except _Fault as fault:
        findings.fault = str(fault)[:300]
    except RecursionError:
        findings.fault = f"Entry {save.log.first + findings.entries} is nested too deeply."
    return findings


def _walk(save: SaveFile, findings: Findings) -> None:
    log = save.log
    previous = FIRST_HASH if log.first == 1 else log.previous
    commitment = promised_key = None
    for n, raw in enumerate(save.entries, log.first):
        entry = _in_its_place(n, raw, save)
        _check_link(entry, raw, previous, commitment)
        kept = _kept_dice(entry, save, findings)
        _check_dice(entry, _seed_of(entry, save), findings, kept)
        if entry.action == "roll" and "sealed" in entry.facts:
            _check_key(entry, promised_key, whole_log=log.first == 1)
            findings.secret[n] = entry
        elif "opened" in entry.facts:
            _check_opening(entry, save, findings)
        promised_key = entry.facts.get("next_key", promised_key)
        previous, commitment = entry.hash, entry.facts.get("next_commitment", entry.commitment)
        findings.entries += 1
    end = log.first + len(save.entries) - 1
    if end < log.last:
        raise _Fault(f"Entry {end + 1} is missing: the file says that its log runs to {log.last}.")
    if end > log.last or previous != log.hash:
        raise _Fault(f"Entry {end} is changed: it is not the last entry that the file names.")


def _check_link(entry: Entry, raw: Any, previous: str, commitment: Fact) -> None:
    n = entry.n
    if chain_hash(previous, raw) != entry.hash:
        raise _Fault(f"Entry {n} is changed: its hash does not match its contents.")
    if entry.player == BOT_PLAYER and entry.nonce != bot_nonce(previous):
        raise _Fault(f"Entry {n} is the bot's, but its nonce is not the one that it must have.")
    if "next_commitment" in entry.facts and not entry.facts.keys() & {"seed", "held_for"}:
        raise _Fault(f"Entry {n} is changed: it has a new commitment, but reveals no seed.")
    if commitment not in (None, entry.commitment):
        raise _Fault(f"Entry {n} is changed: it has a new commitment, but no reveal came first.")


def _check_key(sealed: Entry, promised: Fact, whole_log: bool) -> None:
    """The host must have been bound to a secret roll's key before the roll was asked for."""
    knows_the_promise = promised or (whole_log and sealed.n > 1)
    if knows_the_promise and sealed.facts.get("key") != promised:
        raise _Fault(f"Entry {sealed.n} is changed: its key is not the one that was promised.")


def _check_opening(entry: Entry, save: SaveFile, findings: Findings) -> None:
    proof, of = entry.facts["opened"], entry.facts.get("of")
    roll = unsealed(proof)
    if not (roll and isinstance(of, int) and roll.facts.items() <= entry.facts.items()):
        raise _Fault(
            f"Entry {entry.n} is changed: its result is not that of the roll that it opens."
        )
    if 0 < of < save.log.first:
        findings.rest_on_earlier.append(entry.n)
        return
    sealed = findings.secret.pop(of, None)
    if not sealed or commitment_to(str(proof).encode()) != sealed.facts["sealed"]:
        raise _Fault(f"Entry {entry.n} opens a roll that is not the one sealed at entry {of}.")
    source = _seed_of(sealed, save)
    if "key" in sealed.facts:
        source = _behind(sealed.facts["key"], roll.key, f"Entry {entry.n} has a changed key")
    _check_dice(msgspec.structs.replace(sealed, dice=roll.drawn), source, findings)


def _kept_dice(entry: Entry, save: SaveFile, findings: Findings) -> int:
    """How many of a Redo's dice the undone entry vouches for. That entry's own were checked."""
    if "redone" not in entry.facts:
        return 0
    of, kept = entry.facts["redone"], [die.value for die in entry.dice if die.roll is None]
    if not (isinstance(of, int) and 0 < of < entry.n):
        raise _Fault(f"Entry {entry.n} is changed: it redoes no earlier entry.")
    if of < save.log.first:
        findings.rest_on_earlier.append(entry.n)
        return len(kept)
    undone = msgspec.convert(save.entries[of - save.log.first], Entry)
    if kept != [die.value for die in undone.dice][: len(entry.dice)]:
        raise _Fault(f"Entry {entry.n} is changed: its dice are not those kept from entry {of}.")
    for unchecked in (findings.entered, findings.unrevealed, findings.rest_on_earlier):
        if kept and of in unchecked:
            unchecked.append(entry.n)
    return len(kept)


def _in_its_place(n: int, raw: Any, save: SaveFile) -> Entry:
    try:
        entry = msgspec.convert(raw, Entry)
    except msgspec.ValidationError as error:
        raise _Fault(f"Entry {n} is changed: {error}.") from None
    if entry.n == n:
        return entry
    is_elsewhere = any(isinstance(other, dict) and other.get("n") == n for other in save.entries)
    fault = "out of order" if entry.n < n or is_elsewhere else "missing"
    raise _Fault(f"Entry {n} is {fault}: entry {entry.n} stands in its place.")


def _seed_of(entry: Entry, save: SaveFile) -> bytes | None:
    seed = save.seeds.get(entry.commitment)
    if seed is None:
        if "seed" in entry.facts:
            raise _Fault(f"Entry {entry.n} reveals a seed that is missing from the file's seeds.")
        return None
    return _behind(entry.commitment, seed, f"Entry {entry.n} has a changed seed")


def _behind(commitment: object, in_hex: str, fault: str) -> bytes:
    """A seed or a key, once it is seen to be the one that was committed to."""
    is_hex = re.fullmatch("[0-9a-fA-F]{64}", in_hex)
    if not (is_hex and commitment_to(bytes.fromhex(in_hex)) == commitment):
        raise _Fault(f"{fault}: it does not match its commitment.")
    return bytes.fromhex(in_hex)


def _check_dice(entry: Entry, seed: bytes | None, findings: Findings, kept: int = 0) -> None:
    rolled = [(index, die) for index, die in enumerate(entry.dice) if die.roll is not None]
    if len(rolled) + kept < len(entry.dice):
        findings.entered.append(entry.n)
    if rolled and seed is None:
        findings.unrevealed.append(entry.n)
    for index, die in rolled:
        changed = f"Entry {entry.n} is changed: die {index + 1}"
        if not _shows_its_roll(die):
            raise _Fault(f"{changed} shows {die.value}, which a roll of {die.roll} does not give.")
        if seed is not None:
            roll = draw(seed, entry.n, entry.nonce, index, die.sides)
            if roll != die.roll:
                raise _Fault(f"{changed} is {die.roll}, but the seed gives {roll}.")
            findings.dice += 1


def _shows_its_roll(die: Drawn) -> bool:
    if die.roll is None or not 1 <= die.roll <= die.sides:
        return False
    if not die.faces:
        return die.value == die.roll
    faces: Any = die.faces
    return sum(n for _, n in faces) == die.sides and die.value == face_at(faces, die.roll)
