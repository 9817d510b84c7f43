"""At each step of a random game, every button, menu and form on offer is tried."""

import asyncio
import random
import secrets
from unittest.mock import patch

import pytest

from rules.common.game.end import EndGame
from rules.core.pages import Page, Redirect
from rules.text.refusals import Refusal
from tests.support.pressing import Room
from tests.support.random_play import assert_the_map_was_played
from tests.support.tabletop import LIBRARY, PEOPLE

GAMES = 5
STEPS = 30
MOST_QUESTIONS = 3
FILLINGS = 12  # tried for a form in which one answer can rule out another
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


def _filled(form, chance):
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


def _looks(page):
    return page.title, page.lines, page.offers, page.menus


async def _follow(room, page, offer, by, chance, picked, asked=()):
    """The page that it leads to, once any questions on the way are answered."""
    try:
        if not offer.ask:
            return await room.press(page, offer, by, **picked)
        form = await room.form(page, offer, by)
        assert 0 < len(form.inputs) <= 5, f"{offer.label} has {len(form.inputs)} inputs"
        return await room.press(page, offer, by, **_filled(form, chance))
    except Redirect as refusal:
        answers = [
            e for e in refusal.offers if e.command is offer.command and e.values != offer.values
        ]
        if not (answers and all(e.values.keys() >= offer.values.keys() for e in answers)):
            raise
        assert str(refusal) not in asked, f"{offer.label} goes round in a circle: {refusal}"
        assert len(asked) < MOST_QUESTIONS, f"{offer.label} asks too much: {asked}"
        asked = (*asked, str(refusal))
        return await _follow(room, refusal, chance.choice(answers), by, chance, {}, asked)


async def _outcome(room, page, offer, people, chance, picked):
    """For the first of these people whom it serves."""
    before, refusals = room.saved, {}
    for by in people * (FILLINGS if offer.ask else 1):
        try:
            after = await _follow(room, page, offer, by, chance, picked)
        except Refusal as refusal:
            refusals[by] = str(refusal)
            continue
        saved, room.saved = room.saved, before
        is_filled_in = picked or offer.ask  # which may leave a draft as it was
        assert is_filled_in or saved != before or _looks(after) != _looks(page), (
            f"{offer.label} is idle"
        )
        return saved, after, by
    pytest.fail(f"“{offer.label}” {picked or ''} on “{page.title}” is refused: {refusals}")


def _buttons(page):
    keys = [each for row in page.keypad for each in row if each.weight != "off"]
    return [*keys, *page.offers, *page.tools]


async def _every_outcome(room, page: Page, viewer, chance):
    people = [viewer] if viewer else ["ann", "ben", "gm"]
    presses = [(each, {}) for each in _buttons(page) if each.command is not EndGame]
    for menu in page.menus:  # a pick that only redraws a draft is sampled
        is_draft = menu.offer.command.private and len(menu.choices) > 3
        choices = chance.sample(list(menu.choices), 3) if is_draft else menu.choices
        presses += [(menu.offer, {menu.option: str(each.value)}) for each in choices]
    return [
        (offer, *await _outcome(room, page, offer, people, chance, picked))
        for offer, picked in presses
    ]


async def _play(name, chance):
    room = Room()
    for line in (f"/game start game:{name.split()[0]}", *TABLES[name]):
        page = await room.type(line)
    page, viewer, made = await room.type("/status"), None, 0
    for _ in range(STEPS):
        outcomes = await _every_outcome(room, page, viewer, chance)
        leading_on = [each for each in outcomes if _buttons(each[2]) or each[2].menus]
        if not leading_on or chance.random() < 0.05:
            page, viewer = await room.type("/status", chance.choice(list(PEOPLE))), None
            continue
        weights = [_appeal(offer, saved != room.saved) for offer, saved, *_ in leading_on]
        ((_, saved, page, by),) = chance.choices(leading_on, weights)
        made += saved != room.saved
        room.saved, viewer = saved, None if page.is_news else by
    return made, [entry.events for entry in room.log]


def _appeal(offer, acts):
    if offer.label in ("Rule", "Undo", "Status", "Board", "Arena", "Full working"):
        return 0.1
    return (4 if offer.expected else 1) * (3 if acts else 1)


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.usefixtures("dealt_in_order")
def test_no_offer_is_refused_or_goes_round_in_a_circle(name, monkeypatch):
    if name.startswith("ldb"):  # every Chase on offer is played out, and twelve cars are slow
        monkeypatch.setattr("rules.carwars.plans.piloting.USUAL_TURNS", 1)
    made, logged = 0, []
    for seed in range(GAMES):
        chance = random.Random(seed)
        with patch.object(secrets, "token_bytes", chance.randbytes):
            moves, events = asyncio.run(_play(name, chance))
        made, logged = made + moves, logged + events
    assert made > GAMES * STEPS / 6, "too little of the game was played"
    if any(line.startswith(("/map new", "/arena new")) for line in TABLES[name]):
        assert_the_map_was_played(name.split()[0], logged, moves=1)
