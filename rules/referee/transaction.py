"""Where a command is carried out: the caller's table, open to change, and the report so far."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from rules.chance.entered import EnteredDice
from rules.chance.preview import Trial
from rules.chance.seeded import SeededDice
from rules.core.commands import Action
from rules.core.dice import Dice
from rules.core.engine import Mechanics, Move, Scene, apply
from rules.core.events import Dropped, Joined
from rules.core.game import G, Game, V
from rules.core.pages import Offer, Redirect
from rules.core.report import Report
from rules.core.ruleset import Ruleset
from rules.core.scenarios import Opening
from rules.core.vehicles import Vehicle
from rules.core.views import View
from rules.record.log import BOT_PLAYER
from rules.record.secret_rolls import SecretRoll
from rules.referee.caller import Caller, Context, load
from rules.referee.pace import Pace
from rules.referee.plans import adopt_standing_orders
from rules.referee.requests import NO_BOT_USER_HERE, Call
from rules.referee.saved_rolls import SavedRoll
from rules.referee.seeds import Published, key_for_a_secret_roll, new_seed, retire_seed
from rules.referee.table import Seating, Snapshot
from rules.text.calendars import Calendar
from rules.text.refusals import Refusal


class Transaction(Caller[G, V]):
    def __init__(self, context: Context, call: Call) -> None:
        super().__init__(context, call.kind, call.odds)
        self.context, self.call = context, call
        self.dice = self._dice_from(context.table.seed)
        self.undone: list[int] = []
        self.secret_rolls: dict[int, SecretRoll | None] = {}  # None for one that is revealed
        self.seeds: Published = {}
        self.opening: Opening | None = None  # for the store to keep
        self.saved_roll: SavedRoll | None = None  # likewise
        self.key = b""  # where one rolls this command's dice in place of the seed
        self.before = self._in_play[1]
        self.report = Report()
        self.actor: V | None = None
        self.offers: list[Offer] = []
        self.private_offers: list[Offer] = []  # for the receipt of a sealed action
        self.offers_are_all = False  # so that the reply adds none, and leaves none out
        self.attach_export = self.sets_pace = self.misses_the_bot = False
        self.extras: list[Offer] = []  # buttons beside the play
        # A free roll, or another game's, is no part of the game that runs.
        self.is_free_roll = issubclass(call.kind, Action) and call.kind.side_roll
        self.is_free_roll |= self.is_blank and self.table.seating.running

    def _dice_from(self, seed: bytes) -> Dice:
        call, seeded = self.call, SeededDice(seed, self.table.last + 1, self.request.nonce)
        return EnteredDice(call.dice, seeded, tops_up=bool(call.redoes)) if call.dice else seeded

    def roll_in_secret(self) -> None:
        self.key = key_for_a_secret_roll(self.table)
        self.dice = self._dice_from(self.key or self.table.seed)

    def try_out(self, move: Move, dice: Dice, overruled: bool) -> Scene[Any, Any]:
        """What the move would do, as far as the caller may know."""
        if self.is_blank:
            rules: Mechanics[Any, Any] = self.ruleset or self.library.bare_table
            return apply(rules, View(self.game), move, dice, overruled)
        return apply(self.rules, self.view, move, dice, overruled)

    def play(self, move: Move, overruled: bool = False) -> str:
        """Make the move, and take its report for this command's own."""
        if self.is_blank:
            return self._play_on_the_blank(move, overruled)
        rules, snapshot = self.rules, self.table.snapshot
        try:
            scene = apply(rules, View(self.game, snapshot.secrets), move, self.dice, overruled)
        except Refusal as refusal:
            if offers := list(filter(self._is_theirs, rules.way_out(self.game, move))):
                raise Redirect(str(refusal), offers) from refusal
            raise
        if snapshot.lobby and rules.seats(scene.game):
            raise Refusal("The lobby is open, so press Join there. /status shows it.")
        if self.player != BOT_PLAYER and not self.is_gm:
            self._refuse_comebacks(scene)
        self.report, self._game, snapshot.secrets = scene, scene.game, dict(scene.view.secrets)
        if scene.on_turns and self.has_own_turns:
            scene.notes = [each for each in scene.notes if each not in scene.on_turns]
        self.actor = scene.actor if scene.actor and scene.actor.stored else None
        for joined in scene.events_of(Joined) if self.player else ():
            self.owners.setdefault(joined.seat, self.player)
        # What a vehicle leaves on the bot's map is in play, and nobody's to lift.
        self._note_markers(scene, may_lift=not (scene.actor and rules.keeps_the_map(scene.game)))
        if self.running:
            self.offers += rules.offers_after(scene, move)
            self._follow_plans(scene, move)
        return scene.verdict

    def _play_on_the_blank(self, move: Move, overruled: bool) -> str:
        self.report = scene = self.try_out(move, self.dice, overruled)
        if self.table.seating.running:
            scene.events.clear()  # they did not happen in this channel's game
        else:
            self.table.snapshot.markers = scene.game.markers
            self._note_markers(scene, may_lift=True)
        return scene.verdict

    def _note_markers(self, scene: Scene[Any, Any], may_lift: bool) -> None:
        snapshot, markers = self.table.snapshot, scene.game.markers
        is_placing = may_lift and self.player != BOT_PLAYER and scene.events_of(Dropped)
        if is_placing or (snapshot.placed and markers != scene.before.markers):
            new = {e.label for e in markers} - {e.label for e in scene.before.markers}
            placed = snapshot.placed | dict.fromkeys(new if is_placing else (), self.player)
            snapshot.placed = {e.label: placed[e.label] for e in markers if e.label in placed}

    def put_the_blank_away(self) -> None:
        (self.ruleset, self._game), self.is_blank = self._in_play, False

    def enact(self, *rules: Callable[[Scene[G, V]], object]) -> None:
        """Apply rules that no command names, as one move."""
        self.play(Trial(lambda scene: [rule(scene) for rule in rules]))

    def _is_theirs(self, offer: Offer) -> bool:
        vehicle = offer.values.get("vehicle")
        return self.is_gm or not isinstance(vehicle, int) or self.owners.get(vehicle) == self.player

    def _refuse_comebacks(self, scene: Scene[G, V]) -> None:
        """Only a GM may revive a wreck or reopen a fight, by whatever command."""
        rules, before, game = self.rules, scene.before, scene.game
        for vehicle in scene.involved:
            was, now = before.by_id(vehicle.id), game.by_id(vehicle.id)
            if was and now and rules.is_out(before, was) and not rules.is_out(game, now):
                self.need_gm(f"bring {was.name} back into the fight")
        if not rules.plays_on and rules.is_decided(before) and not rules.is_decided(game):
            self.need_gm("reopen a fight that has been decided")

    def _follow_plans(self, scene: Scene[G, V], move: Move) -> None:
        snapshot, planning = self.table.snapshot, self.rules.planning
        snapshot.keep_plans(planning.follow(scene, move, snapshot.plans, self.player == BOT_PLAYER))
        if snapshot.plans and (gone := snapshot.plans.keys() - planning.drivers(scene.game)):
            # One that has just been put out may still have a last shot for its plan to take.
            gone -= {planning.driver_of(d) for d in self.rules.owed(scene.game) if not d.routine}
            snapshot.plans = {id: plan for id, plan in snapshot.plans.items() if id not in gone}

    def begin(self, ruleset: Ruleset[G, V], game: G) -> None:
        self.ruleset, self._game, self.is_blank = ruleset, game, False
        was, kept = self.table.seating, self.table.snapshot
        posts = replace(was.posts, causes_told=frozenset())
        self.table.seating = Seating(
            running=True,
            gms=[self.player],
            zone=was.zone,
            offered=was.offered,
            posts=posts,
            open_rolls=was.open_rolls,
            vault=was.vault,
        )
        self.table.snapshot = Snapshot(game=game.key(), box=kept.box, markers=kept.markers)

    def begin_afresh(self, ruleset: Ruleset[G, V]) -> None:
        """Begin an empty game, which takes the channel's values and any markers that wait."""
        placed = self.table.snapshot.placed if not self.table.seating.running else {}
        self.begin(ruleset, self.with_the_markers(ruleset.new_game(self.box)))
        self.table.snapshot.markers, self.table.snapshot.placed = [], placed

    def restore(self, snapshot: Snapshot) -> None:
        if not self.running:
            self.table.put_back(snapshot)
            return
        self._game = load(self.rules, snapshot)
        self.table.put_back(snapshot)
        adopt_standing_orders(self.table.snapshot, self.rules, self._game)

    def set_pace(
        self, auto: bool, deadline: int, calendar: Calendar | None, is_set: bool = True
    ) -> None:
        """Set the pace, which starts every deadline afresh. None runs where nobody would hear."""
        if self.request.only_replies and (deadline or calendar):
            self.notes.append(f"There is no deadline, because {NO_BOT_USER_HERE}.")
            deadline, calendar, self.misses_the_bot = 0, None, True
        self.table.seating.pace, self.sets_pace = Pace(auto, deadline, calendar, is_set), True

    def bar_undo(self) -> None:
        """Leave undoing this to a GM, as dice or a secret have been shown."""
        self.table.snapshot.last_roll = self.table.last + 1

    def reveal_seed(self) -> None:
        self.seeds = retire_seed(self.table, new_seed(), self.report)


AnyTransaction = Transaction[Game[Vehicle], Vehicle]
