"""Tables of every kind in a `Room`, and players who press whatever they are offered."""

import asyncio
import random
import secrets
from typing import NamedTuple
from unittest.mock import patch

from rules.core.pages import Page, Redirect
from rules.text.refusals import Refusal
from tests.support.pressing import Room
from tests.support.tabletop import LIBRARY, PEOPLE

MOST_QUESTIONS = 3
SAMPLES = "/game samples"
SEATED = ("/vehicle assign vehicle:#1 player:ann", "/vehicle assign vehicle:#2 player:ben")
TABLES = {
    "battlecars": [SAMPLES, "/marker add kind:oil"],
    "battlecars on a board": [
        *(SAMPLES, "/vehicle add name:Truck kind:car", "/vehicle add name:Walker kind:pedestrian"),
        *("/map new width:7 height:7 layout:woods", "/turn order", "/game pace mode:auto"),
    ],
    "battlecars with sealed speeds": [
        *(SAMPLES, "/map new width:9 height:9", "/game rule name:sealed-speeds value:on"),
    ],
    "carwars": [SAMPLES, "/marker add kind:debris"],
    "carwars at speed": [
        *(SAMPLES, "/carwars add name:Van body:van hc:1 speed:90 skill:2", "/game pace mode:auto"),
    ],
    "carwars in a small arena": [
        *(SAMPLES, "/carwars add name:Van body:van hc:1 skill:2", "/arena new width:9 height:7"),
        *("/carwars arm vehicle:Van weapon:minedropper face:rear", "/game pace mode:auto"),
    ],
    "carwars in the foundry": [SAMPLES, *SEATED, "/arena new layout:foundry"],
    "ldb": [SAMPLES],
    "ldb with shots and rams": [
        *(SAMPLES, "/ldb assign team:Reds"),
        *("/ldb order duellist:Spark speed:hold fire:machine-gun target:7", "/ldb resolve"),
        "/ldb ram type:sideswipe vehicle:5 target:6 side:left long:true",
    ],
    "ldb on the map": [
        *(SAMPLES, "/ldb assign team:Reds player:ann", "/ldb assign team:Blues player:ben"),
        *("/arena new layout:bowl width:12", "/game pace mode:auto"),
    ],
    "sidecar": [SAMPLES, *SEATED],
    "sidecar with infantry": [
        *(SAMPLES, *SEATED, "/game pace mode:auto"),
        "/sidecar infantry name:Scouts men:3,3 side:Axis",
        "/sidecar infantry name:Rifles men:4,3p,2 side:Allies",
        *("/vehicle assign vehicle:#3 player:ann", "/vehicle assign vehicle:#4 player:ben"),
    ],
    "sidecar with attacks kept to the owner": [
        *(SAMPLES, *SEATED, "/sidecar infantry name:Rifles men:4,3p,2"),
        "/game rule name:declare-attacks value:owner",
    ],
    "batmobile": [SAMPLES],
    "batmobile with rerolls and counterattacks": [
        "/batmobile assemble max_level:9 armour:1 computer:2 engine:3 weapon:1 accessory:1 "
        "defence:1 life:9",
        *("/batmobile assign seat:Villain player:ben", "/vehicle assign player:ann"),
        "/batmobile add name:Robin side:hero life:2 defence:0",
        "/batmobile add name:'2 thugs' side:villain life:2 defence:0",
        "/game pace mode:auto",
    ],
    **{f"{game} from nothing": [] for game in LIBRARY.rulesets},
}
SOLOS = [f"{game} against the computer" for game, each in LIBRARY.rulesets.items() if each.computer]
# What a player might type into each box. Any other box takes a small number.
TYPED = {
    "name": lambda chance: f"Kit {chance.randrange(10**6)}",
    "line": lambda chance: "van, large PP, 4 HD tires, driver, MG front. Armor: F20",
    "defenders": lambda chance: "3, 4p and 2",
    "men": lambda chance: "4, 3 pinned and 2",
    "pool": lambda chance: "2 red + 1 white",
    "area": lambda chance: f"Roof {chance.randrange(10**6)}",
}
TYPED |= dict.fromkeys(("first", "second"), TYPED["name"])


def filled_in(form, chance):
    """What it insists on, and whatever it presets."""
    filled = {}
    for box in form.inputs:
        if box.preset in box.choices or (box.preset and not box.choices):
            filled[box.name] = box.preset
        elif box.choices and (box.required or chance.random() < 0.3):
            filled[box.name] = chance.choice(list(box.choices))
        elif box.required:
            filled[box.name] = TYPED.get(box.name, lambda chance: "5")(chance)
    return filled


async def follow(room, page, offer, by, chance, picked, asked=()):
    """The page that it leads to, once any questions on the way are answered."""
    try:
        if not offer.ask:
            return await room.press(page, offer, by, **picked)
        form = await room.form(page, offer, by)
        assert 0 < len(form.inputs) <= 5, f"{offer.label} has {len(form.inputs)} inputs"
        return await room.press(page, offer, by, **filled_in(form, chance))
    except Redirect as refusal:
        answers = [
            e for e in refusal.offers if e.command is offer.command and e.values != offer.values
        ]
        if not (answers and all(e.values.keys() >= offer.values.keys() for e in answers)):
            raise
        assert str(refusal) not in asked, f"{offer.label} goes round in a circle: {refusal}"
        assert len(asked) < MOST_QUESTIONS, f"{offer.label} asks too much: {asked}"
        asked = (*asked, str(refusal))
        return await follow(room, refusal, chance.choice(answers), by, chance, {}, asked)


def buttons_of(page):
    keys = [each for row in page.keypad for each in row if each.weight != "off"]
    return [*keys, *page.offers, *page.tools]


class Told(NamedTuple):
    """A public reply, with the log entries that it tells of."""

    page: Page
    entries: list
    saved: object  # the room as it then was


async def set_up(name):
    room = Room()
    begun = await room.type(f"/game start game:{name.split()[0]}")
    if name in SOLOS:
        await room.press(begun, begun.offers[0], "gm")
    for line in TABLES.get(name, ()):
        await room.type(line)
    return room


async def _press_something(room, page, viewer, chance):
    """The next page and who pressed, or None if nothing that was tried is accepted."""
    keys = [each for each in buttons_of(page) if each not in page.tools or each.expected]
    presses = [(each, {}) for each in keys if each.weight != "grave"]
    presses += [(m.offer, {m.option: str(chance.choice(m.choices).value)}) for m in page.menus]
    weights = [4 if offer.expected else 1 for offer, _ in presses]
    for offer, picked in chance.choices(presses, weights, k=4) if presses else ():
        for by in [viewer] if viewer else [*chance.sample(["ann", "ben"], 2), "gm"]:
            try:
                return await follow(room, page, offer, by, chance, picked), by
            except Refusal:
                continue
    return None


async def _an_evening(name, chance, steps):
    room, told = await set_up(name), []
    page, viewer = await room.type("/status"), None
    for _ in range(steps):
        last = len(room.log)
        if not (pressed := await _press_something(room, page, viewer, chance)):
            page, viewer = await room.type("/status", chance.choice(list(PEOPLE))), None
            continue
        page, viewer = pressed[0], None if pressed[0].is_news else pressed[1]
        if page.is_news and room.log[last:]:
            told.append(Told(page, list(room.log[last:]), room.saved))
    return room, told


def an_evening(name, seed, steps):
    """The room and its public replies, after this many random presses."""
    chance = random.Random(seed)
    with patch.object(secrets, "token_bytes", chance.randbytes):
        return asyncio.run(_an_evening(name, chance, steps))
