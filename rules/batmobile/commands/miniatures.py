"""Storing the heroes and villains, and correcting or removing them."""

import itertools
from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Literal

from rules.batmobile.commands.name_lists import LIST_LENGTH, alike, names_in, read_list, singular
from rules.batmobile.commands.options import BatAction, BatCaller, labels, target_ids
from rules.batmobile.screens.sheets import miniature_lines
from rules.batmobile.state import MOST_MINIATURES, Batmobile, BatScene, Miniature, Side
from rules.common.options import SMALL_NUMBERS
from rules.core.options import Option, Typed, usually
from rules.core.pages import MENU_SIZE, Page, form_offer, open_offers
from rules.referee.commands import TableQuery
from rules.text.lines import Line, capital, count
from rules.text.names import NAME_LENGTH, NOTE_LENGTH, clean, listed, look, pick
from rules.text.refusals import Refusal, require


def _read_names(caller: BatCaller, text: str, typed: Typed) -> list[str]:
    names = names_in(text, caller.game)
    require(names, "Give a name, such as Robin, or a count, such as 3 thugs.")
    return names


def _new_names(game: Batmobile, name: str, number: int) -> Iterator[str]:
    """Several alike are numbered, and so is one that joins them."""
    taken = {look(each) for each in [*target_ids(game), *(car.name for car in game.vehicles)]}
    if number > 1 or (look(name) not in taken and alike(name, game.miniatures)):
        numbered = (clean(f"{capital(singular(name))} {n}") for n in itertools.count(1))
        yield from itertools.islice((each for each in numbered if look(each) not in taken), number)
    elif look(name) in taken:
        raise Refusal(f"The name {name} is taken. Pick another.")
    else:
        yield name


class AddMiniatures(BatAction, frozen=True):
    """Store heroes or villains, to pick as targets and keep their wounds"""

    slash = "batmobile add"
    example = "name:3 thugs side:villain life:1 defence:1"
    form = ("name", "side", "life", "defence")
    title = "Add miniatures"
    topic = "miniatures"

    name: Annotated[
        list[str],
        Option(
            "Such as Robin, or several alike, such as 3 thugs",
            length=NOTE_LENGTH,
            read=_read_names,
            players_text=True,
        ),
    ]
    side: Annotated[Side, Option("Whose they are")]
    life: Annotated[
        int,
        Option("The wounds that neutralise each", low=1, menu=usually(*range(1, MENU_SIZE + 1))),
    ]
    defence: Annotated[int, Option("The automatic defence of each", menu=SMALL_NUMBERS)]

    def resolve(self, scene: BatScene) -> str:
        game, had = scene.game, len(scene.game.miniatures)
        if had + len(self.name) > MOST_MINIATURES:
            raise Refusal(
                f"A mission holds {MOST_MINIATURES} miniatures. Make room with /batmobile remove."
            )
        for typed, number in Counter(self.name).items():
            for name in _new_names(game, typed, number):
                if len(name) > NAME_LENGTH:
                    raise Refusal(f"“{name}” is too long: a name takes {NAME_LENGTH} characters.")
                game.miniatures.append(
                    Miniature(game.next_miniature, name, self.side, self.life, self.defence)
                )
                game.next_miniature += 1
        new = game.miniatures[had:]
        scene.record(miniatures=[each.id for each in new])
        scene.step("Each" if new[1:] else new[0].name, new[0].condition)
        joins = "join" if new[1:] else "joins"
        side = "heroes" if self.side == "hero" else "villains"
        return f"{listed((each.name for each in new), most=6)} {joins} the {side}"


def _kept_by(caller: BatCaller) -> list[Miniature]:
    """A side that has a player is that player's to correct, until one side has won."""
    game = caller.game
    if game.winning_side and not caller.is_gm:
        return []
    return [
        each
        for each in game.miniatures
        if caller.is_gm or caller.owners.get(game.seat_of(each.side)) in (None, caller.player)
    ]


def _read_kept(caller: BatCaller, text: str, typed: Typed) -> list[int]:
    game, ids = caller.game, []
    if game.winning_side:
        caller.need_gm("change a miniature once one side has won")
    for each in read_list(text, game, game.miniatures) or [text]:
        if isinstance(each, str):
            pick(each, labels(game.miniatures), "stored miniature")  # This refuses, with a hint.
        elif (miniature := game.miniature(each)) and miniature not in _kept_by(caller):
            caller.need_gm(f"change {miniature.name}, which is another player's")
        else:
            ids.append(each)
    return ids


Kept = Annotated[
    list[int],
    Option(
        "Which ones, such as Robin, or thugs for them all",
        length=LIST_LENGTH,
        read=_read_kept,
        suggest=lambda caller, typed: labels(_kept_by(caller)),
        closed=True,
        comma_list=True,
    ),
]


class CorrectMiniatures(BatAction, frozen=True):
    """Correct the wounds, life or defence of stored miniatures"""

    slash = "batmobile correct"
    example = "miniatures:Bane what:wounds to:1"
    form = ("miniatures", "what", "to")
    topic = "miniatures"

    miniatures: Kept
    what: Annotated[Literal["wounds", "life", "defence"], Option("What to change")]
    to: Annotated[int, Option("Its new value. For wounds, all that each has taken")]

    def resolve(self, scene: BatScene) -> str:
        if self.what == "life" and not self.to:
            raise Refusal("Life is 1 at least. To neutralise a miniature, correct its wounds.")
        chosen = [each for each in scene.game.miniatures if each.id in self.miniatures]
        for each in chosen:
            was = getattr(each, self.what)
            setattr(each, self.what, self.to)
            each.stand_ins = [value for value in each.stand_ins if value != self.what]
            scene.step(each.name, f"{self.what} {was} → {self.to}, so {each.condition}")
        names = listed((each.name for each in chosen), most=6)
        now = count(self.to, "wound") if self.what == "wounds" else f"{self.what} {self.to}"
        return f"{names} now {'have' if chosen[1:] else 'has'} {now}"


class RemoveMiniatures(BatAction, frozen=True):
    """Take stored miniatures out of the mission"""

    slash = "batmobile remove"
    example = "miniatures:Bane"
    form = ("miniatures",)
    topic = "miniatures"

    miniatures: Kept

    def resolve(self, scene: BatScene) -> str:
        game = scene.game
        names = [each.name for each in game.miniatures if each.id in self.miniatures]
        game.miniatures = [each for each in game.miniatures if each.id not in self.miniatures]
        return f"{listed(names, most=6)} {'leave' if names[1:] else 'leaves'} the mission"


ADD_MINIATURES = form_offer("Add miniatures", AddMiniatures)


class ShowMiniatures(TableQuery, frozen=True):
    slash = "batmobile miniatures"
    typed = False
    belongs_to = Batmobile

    def show(self, caller: BatCaller) -> Page:
        game, kept = caller.game, _kept_by(caller)
        return Page(
            "Miniatures",
            miniature_lines(game) or [Line("None is stored yet.")],
            open_offers(
                (len(game.miniatures) < MOST_MINIATURES, ADD_MINIATURES),
                (kept, form_offer("Correct", CorrectMiniatures)),
                (kept, form_offer("Remove", RemoveMiniatures)),
            ),
        )
