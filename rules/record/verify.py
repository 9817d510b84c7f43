"""Checking an export: its chain of hashes, and each die against its seed."""

import re
from dataclasses import dataclass, field
from typing import Any

import msgspec

from rules.chance.seeded import draw
from rules.core.dice import Drawn, face_at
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
    dice: int = 0  # recomputed from a seed
    entered: list[int] = field(default_factory=list)  # entries whose dice prove nothing
    unrevealed: list[int] = field(default_factory=list)  # entries whose seed is still secret
    secret: dict[int, Entry] = field(default_factory=dict)  # rolls that no entry has opened
    sealed_earlier: list[int] = field(default_factory=list)  # entries that open a roll not in it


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
    commitment = None
    for n, raw in enumerate(save.entries, log.first):
        entry = _in_its_place(n, raw, save)
        if chain_hash(previous, raw) != entry.hash:
            raise _Fault(f"Entry {n} is changed: its hash does not match its contents.")
        if entry.player == BOT_PLAYER and entry.nonce != bot_nonce(previous):
            raise _Fault(f"Entry {n} is the bot's, but its nonce is not the one that it must have.")
        if commitment not in (None, entry.commitment):
            raise _Fault(
                f"Entry {n} is changed: it has a new commitment, but no reveal came first."
            )
        _check_dice(entry, _seed_of(entry, save), findings)
        if entry.action == "roll" and "sealed" in entry.facts:
            findings.secret[n] = entry
        elif "opened" in entry.facts:
            _check_opening(entry, save, findings)
        previous, commitment = entry.hash, entry.facts.get("next_commitment", entry.commitment)
        findings.entries += 1
    end = log.first + len(save.entries) - 1
    if end < log.last:
        raise _Fault(f"Entry {end + 1} is missing: the file says that its log runs to {log.last}.")
    if end > log.last or previous != log.hash:
        raise _Fault(f"Entry {end} is changed: it is not the last entry that the file names.")


def _check_opening(entry: Entry, save: SaveFile, findings: Findings) -> None:
    proof, of = entry.facts["opened"], entry.facts.get("of")
    roll = unsealed(proof)
    if not (roll and isinstance(of, int) and roll.facts.items() <= entry.facts.items()):
        raise _Fault(
            f"Entry {entry.n} is changed: its result is not that of the roll that it opens."
        )
    if 0 < of < save.log.first:
        findings.sealed_earlier.append(entry.n)
        return
    sealed = findings.secret.pop(of, None)
    if not sealed or commitment_to(str(proof).encode()) != sealed.facts["sealed"]:
        raise _Fault(f"Entry {entry.n} opens a roll that is not the one sealed at entry {of}.")
    _check_dice(msgspec.structs.replace(sealed, dice=roll.dice), _seed_of(sealed, save), findings)


def _in_its_place(n: int, raw: Any, save: SaveFile) -> Entry:
    try:
        entry = msgspec.convert(raw, Entry)
    except msgspec.ValidationError as error:
        raise _Fault(f"Entry {n} is changed: {error}.") from None
    if entry.n == n:
        return entry
    if entry.n < n or any(
        isinstance(other, dict) and other.get("n") == n for other in save.entries
    ):
        raise _Fault(f"Entry {n} is out of order: entry {entry.n} stands in its place.")
    raise _Fault(f"Entry {n} is missing: entry {entry.n} stands in its place.")


def _seed_of(entry: Entry, save: SaveFile) -> bytes | None:
    seed = save.seeds.get(entry.commitment)
    if seed is None:
        if "next_commitment" in entry.facts:
            raise _Fault(f"Entry {entry.n} reveals a seed that is missing from the file's seeds.")
        return None
    if not re.fullmatch("[0-9a-fA-F]{64}", seed) or (
        commitment_to(bytes.fromhex(seed)) != entry.commitment
    ):
        raise _Fault(f"Entry {entry.n} has a changed seed: it does not match its commitment.")
    return bytes.fromhex(seed)


def _check_dice(entry: Entry, seed: bytes | None, findings: Findings) -> None:
    rolled = [(index, die) for index, die in enumerate(entry.dice) if die.roll is not None]
    if len(rolled) < len(entry.dice):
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
