"""The readers of what is added to a person, a weapon or the plant."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from rules.carwars.garage.data.catalogue import CATALOGUE
from rules.carwars.garage.reader.items import Extra
from rules.carwars.garage.reader.places import mentions
from rules.carwars.garage.reader.words import Cursor, any_of, names_in

T = TypeVar("T")

_COMPUTER = names_in(CATALOGUE.computers)
_BODY_ARMOUR = names_in(CATALOGUE.body_armour)
_PLANT_EXTRA = names_in(CATALOGUE.plant_extras)
_COMPONENT_ARMOUR = any_of("CA", "component armour", "plastic CA", "plastic component armour")
_MAGAZINE = any_of("magazine", "extra magazine")
_JOINERS = ("with", "and", "each", "both", "all", "+", "plus", "loaded", "wearing", "a", "an")


def points(cursor: Cursor) -> int | None:
    """Read `10-pt.` or `10 points of`."""
    number = cursor.number()
    if not (number and cursor.skip("point", "points")):
        return None
    cursor.skip("of")
    return number


def points_after(cursor: Cursor) -> int | None:
    """Read the likes of `(10 points each)`."""
    bracketed, number = cursor.skip("("), points(cursor)
    cursor.skip("each")
    return number if bracketed == cursor.skip(")") else None


def _nickname(cursor: Cursor) -> bool | None:
    """Skip the name in quotes that a link may have."""
    if not cursor.skip('"'):
        return None
    while cursor.peek().isalpha():
        cursor.at += 1
    return cursor.skip('"') or None


def extra(cursor: Cursor) -> Extra | None:
    count = cursor.count() or 1

    def for_whatever_follows(found: Extra) -> Extra:
        return replace(found, count=count, mentions=cursor.attempt(mentions) or ())

    if kind := cursor.take(_COMPUTER):
        return for_whatever_follows(Extra("computer", kind))
    if kind := cursor.take(_BODY_ARMOUR):
        return for_whatever_follows(Extra("body-armour", kind))
    if kind := cursor.take(_PLANT_EXTRA):
        return Extra("plant-extra", kind, count)
    if cursor.take(_MAGAZINE):
        return for_whatever_follows(Extra("magazine"))
    layer = cursor.attempt(points)
    if cursor.take(_COMPONENT_ARMOUR):
        layer = layer or cursor.attempt(points_after)
        return for_whatever_follows(Extra("armour", points=layer)) if layer else None
    cursor.attempt(_nickname)
    if layer or not cursor.skip("link", "links"):
        return None
    return for_whatever_follows(Extra("link"))


def follows_each(cursor: Cursor) -> bool:
    """Whether what comes next is said of several, as after `both with`."""
    back = -1
    while cursor.peek(back) in _JOINERS:
        if cursor.peek(back) in ("each", "both", "all"):
            return True
        back -= 1
    return False


def trailing(cursor: Cursor, read: Callable[[Cursor, bool], T | None]) -> list[T]:
    """Read all that follows an item and belongs to it. `read` is told whether `with` has come."""
    found: list[T] = []
    attached = False

    def bracketed(cursor: Cursor) -> list[T] | None:
        inside: list[T] = []
        while cursor.skip_all(*_JOINERS, ",", ";") or cursor.peek() != ")":
            if (one := cursor.attempt(lambda cursor: read(cursor, True))) is None:
                break
            inside.append(one)
        return inside if inside and cursor.skip(")") else None

    while True:
        start = cursor.at
        if cursor.skip("("):
            more = bracketed(cursor)
        else:
            if cursor.peek() == "," and cursor.peek(1) in ("each", "both", "with", "loaded"):
                cursor.skip(",")
            attached |= bool({"with", "wearing"} & set(cursor.skip_all(*_JOINERS)))
            one = read(cursor, attached and cursor.at > start)
            more = None if one is None else [one]
        if more is None:
            cursor.at = start
            return found
        found += more
