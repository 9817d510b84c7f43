"""What Discord's client remembers and enforces: picked values, forms' ids and options' limits."""

import re
import unicodedata

import pytest

from bot.messages.markdown import length
from bot.messages.tickets import Ticket
from rules.common.verbs.meanings import options_of_verb
from rules.core.verbs import VERBS
from rules.referee.requests import options_of
from tests.support.seating import duel, own_table
from tests.support.simulator import Answer, Post, controls_in
from tests.support.tabletop import LIBRARY

CALLBACK = "/interactions/*/*/callback"
UPDATE = 7


def as_seen(answer):
    """A menu gets a new id whenever it is sent, which nobody sees."""
    return answer.text, [control | {"id": None} for control in answer.controls]


async def pick_and_see_reset(answer, placeholder, value):
    """The answer to a pick, once the menu's message is seen to be edited and yet unchanged."""
    env, before = answer.table.server.env, as_seen(answer)
    sent = len(env.http_requests)
    picked = await answer.choose(placeholder, value)
    first = env.http_requests[sent].json
    assert first["type"] == UPDATE
    assert len(controls_in(first["data"]["components"])) == len(answer.controls)
    assert as_seen(answer) == before
    return picked


async def test_a_public_menu_is_reset_and_answers_in_private(table):
    await table.do("/roll expression:d6")
    log = await table.do("/log")
    for _ in range(2):
        shown = await pick_and_see_reset(log, "Show one in full", 1)
        assert (shown.private, "shown again" in shown.text) == (True, True)


async def test_a_private_menu_is_reset_when_its_pick_is_refused(table):
    await table.do("/game start game:battlecars")
    await table.do("/game samples")
    status = await (await table.do("/next")).press("Status")
    assert status.private
    await table.do("/vehicle remove vehicle:Viper")
    (menu,) = [control for control in status.controls if "options" in control]
    picked = await pick_and_see_reset(status, menu["placeholder"], menu["options"][0]["value"])
    assert picked.refused


async def test_a_menu_that_cannot_be_reset_still_answers(server, table):
    await table.do("/roll expression:d6")
    log = await table.do("/log")
    server.env.inject_error("POST", CALLBACK, status=400, code=30046)
    shown = await log.choose("Show one in full", 1)
    assert (shown.private, "shown again" in shown.text) == (True, True)


@pytest.fixture
async def open_form(server, table):
    start = await own_table(table, "ldb")
    return lambda: server.people["gm"].click(start.messages[0], label="Add a team")


async def test_a_form_has_a_new_id_each_time_and_each_works(server, table, open_form):
    forms = [await open_form(), await open_form()]
    assert forms[0].modal["custom_id"] != forms[1].modal["custom_id"]
    for form, names in zip(forms, ("ABC", "DEF"), strict=True):
        filled = dict(zip(("name", "first", "second"), names, strict=True))
        assert not Answer(table, await server.people["gm"].submit_modal(form, filled)).refused


@pytest.mark.parametrize(("size", "fits"), [(93, True), (94, False)])
def test_a_button_fits_only_if_the_form_that_it_opens_does(size, fits):
    button = Ticket.read("ask.ab:1:2::speed:".ljust(size, "x"))
    assert (button.fits, length(str(button.for_form())) <= 100) == (fits, fits)


def sent_options(server):
    """Each option of each command, with what Discord is told about it."""
    tree = server.env.bot.tree
    for command in tree.walk_commands():
        if kind := LIBRARY.commands.get(command.qualified_name):
            sent = {option["name"]: option for option in command.to_dict(tree)["options"]}
            fields = options_of_verb(LIBRARY, kind) if kind.slash in VERBS else options_of(kind)
            yield from ((field, sent[field.name]) for field in fields)


async def test_every_option_sends_its_limits(server):
    options = [(field, sent) for field, sent in sent_options(server) if "choices" not in sent]
    numbers = [pair for pair in options if pair[1]["type"] == 4]
    texts = [sent for _, sent in options if sent["type"] == 3]
    assert numbers
    assert texts
    for field, sent in numbers:
        assert (sent["min_value"], sent["max_value"]) == (field.option.low, field.option.high)
    assert all(100 <= sent["max_length"] <= 6000 for sent in texts)  # 100 fits any suggestion


async def test_the_limits_stop_nothing_that_the_bot_accepts(server, table, open_form):
    name = unicodedata.normalize("NFD", "ᾂ" * 32)
    boxes = controls_in((await open_form()).modal)
    assert [box["max_length"] for box in boxes if "options" not in box] == [len(name)] * 3
    await table.do("/ldb team first:B second:C", name=name)
    await table.do("/roll expression:500d10", dice=", ".join(["10"] * 500))


async def test_the_bot_still_checks_what_the_client_let_through(server, table):
    await table.do("/game start game:battlecars")
    assert "32 characters" in await table.refused("/vehicle add", name="x" * 33)
    await server.deliver(table.payload("/crash speed:1000"))
    assert "whole number from" in table.channel.history(viewer=server.people["gm"])[-1].content


@pytest.mark.parametrize("mark", ["", ".xx"], ids=["released", "of another shape"])
async def test_a_button_from_before_its_command_changed_offers_the_fresh_panel(server, table, mark):
    up = await duel(table)
    before = await table.export()
    stored = server.env.backend.messages[table.channel.id][up.messages[-1].id]
    for control in controls_in(stored.components):
        control["custom_id"] = re.sub(r"\.[^:]*", mark, control["custom_id"], count=1)
    old = await Post(table, stored).press("End Viper's turn", "ann")
    assert (old.refused, "before an update" in old.text, await table.export()) == (
        True,
        True,
        before,
    )
    assert "End Viper's turn" in (await old.press("Panel", "ann")).buttons
