"""The Batmobile, as the core sees it."""

from rules.batmobile.box import ARMOUR_CARDS, DICE
from rules.batmobile.commands.assembly import Assemble, EnterArmour
from rules.batmobile.commands.attacks import THE_CAR, Attack, Defend
from rules.batmobile.commands.miniatures import AddMiniatures
from rules.batmobile.commands.mission import SetFaces
from rules.batmobile.commands.movement import Activate, Land, LiftOff
from rules.batmobile.commands.verbs import VERBS
from rules.batmobile.commands.villain import AssignSeat
from rules.batmobile.commands.weapons import Fire
from rules.batmobile.duties import duties
from rules.batmobile.events import Neutralised
from rules.batmobile.mechanics import turns
from rules.batmobile.mechanics.assembly import too_late
from rules.batmobile.mechanics.attacks import drop_void_counters
from rules.batmobile.mechanics.dice import die_of
from rules.batmobile.mechanics.wounds import fallen, with_the_fallen
from rules.batmobile.screens import buttons
from rules.batmobile.screens.record_sheet import miniature_sheet, record_sheet
from rules.batmobile.screens.sheets import REMINDER, board_lines, miniature_lines, mission_lines
from rules.batmobile.screens.templates import SHEETS
from rules.batmobile.state import VILLAIN, VILLAIN_NAME, Batmobile, BatScene, Car, Villain
from rules.batmobile.topics import TOPICS
from rules.common.game.end import END_GAME
from rules.core.dice import OwnDie
from rules.core.duties import Duty
from rules.core.engine import Move
from rules.core.events import Won
from rules.core.pages import Offer, box_form, form_offer, offer
from rules.core.record_sheets import RecordSheet
from rules.core.ruleset import Ruleset
from rules.text.lines import Line, note

# Every number of the samples is a stand-in.
_SAMPLE_DEFENCE, _SAMPLE_LIFE = 2, 8
_SAMPLE_MINIATURES = (
    AddMiniatures(["Batman"], "hero", life=8, defence=2),
    AddMiniatures(["Bane"], "villain", life=6, defence=2),
    AddMiniatures(["thugs"] * 3, "villain", life=1, defence=1),
)


class BatmobileRules(Ruleset[Batmobile, Car]):
    state = Batmobile
    title = "Batmobile"
    first_step = "Its controller builds it with /batmobile assemble."
    pitch = "the car in Batman: Gotham City Chronicles"
    a_turn = "Fire or move, which activates it. Then the villain attacks."
    needs = "the game itself: its board, miniatures and villain's tiles"
    samples = (Assemble(10, 2, 2, 2, 2, 2),)
    box = {
        **{die: box_form(SetFaces, colour=colour) for colour, die in DICE.items()},
        **{card: box_form(EnterArmour, level=level) for level, card in ARMOUR_CARDS.items()},
    }
    assign_command = AssignSeat.slash
    upgraders = {}
    one_seat = plays_on = True
    clock = round_name = "turn"
    sheets = SHEETS
    verbs = VERBS
    topics = TOPICS

    def sheet(self, game: Batmobile, vehicle: Car, *, whole: bool) -> list[Line]:
        return board_lines(vehicle, whole=whole) + ([] if whole else miniature_lines(game))

    def record_sheet(self, game: Batmobile, vehicle: Car) -> RecordSheet:
        return record_sheet(vehicle)

    def beside_the_sheet(self, game: Batmobile, vehicle: Car) -> list[Line]:
        return [note(REMINDER)]

    def sheets_at_a_glance(self, game: Batmobile) -> list[RecordSheet]:
        miniatures = sorted(game.miniatures, key=lambda each: (each.side, not each.left))
        return [record_sheet(game.car), *map(miniature_sheet, miniatures)] if game.car else []

    def own_dice(self, game: Batmobile) -> dict[str, OwnDie]:
        return {
            colour: OwnDie(die_of(game, colour), "" if die.read(game) else die.name, die.key)
            for colour, die in DICE.items()
        }

    def summary(self, game: Batmobile) -> list[Line]:
        return mission_lines(game) + ([] if game.car else miniature_lines(game))

    def scores(self, game: Batmobile) -> list[Line]:
        return miniature_lines(game)

    def add_samples(self, scene: BatScene) -> None:
        game = scene.game
        game.areas = game.areas or ["Cave", "Docks", "Plaza"]
        super().add_samples(scene)
        car = game.vehicles[0]
        car.area = game.areas[0]
        if not car.armoured:
            car.defence, car.stand_ins = _SAMPLE_DEFENCE, ["defence", "life"]
            car.set_life(_SAMPLE_LIFE)
        game.villain = Villain()
        if not game.miniatures:
            for sample in _SAMPLE_MINIATURES:
                sample.resolve(scene)
            for miniature in game.miniatures:
                miniature.stand_ins = ["life", "defence"]

    def seats(self, game: Batmobile) -> dict[int, str]:
        return super().seats(game) | ({VILLAIN: VILLAIN_NAME} if game.villain else {})

    def owed(self, game: Batmobile) -> list[Duty[Batmobile]]:
        return duties(game)

    def begins_a_turn(self, game: Batmobile, move: Move) -> bool:
        """The heroes' turn is past once the villain has attacked."""
        if not (game.car and game.car.answered) or game.car.must_land:
            return False
        return isinstance(move, Activate | Fire | LiftOff if game.car.present else Land)

    def is_out(self, game: Batmobile, vehicle: Car) -> bool:
        return vehicle.neutralised

    def winners(self, game: Batmobile) -> tuple[int, ...]:
        return (game.seat_of(game.winning_side),) if game.winning_side else ()

    def who_wins(self, game: Batmobile, seats: tuple[int, ...]) -> str:
        return "the villain wins" if VILLAIN in seats else "the heroes win"

    def side_of(self, game: Batmobile, seat: int) -> str:
        return "" if seat == VILLAIN else "Heroes"

    def seats_in(self, game: Batmobile) -> list[int]:
        """The Batmobile's controller is in for as long as any hero stands."""
        seats = self.seats(game)
        return [seat for seat in seats if game.stands("villain" if seat == VILLAIN else "hero")]

    def pieces(self, game: Batmobile) -> int:
        return len(game.vehicles) + len(game.miniatures)

    def take_out(self, scene: BatScene, seat: int) -> None:
        """With one of two sides gone the mission is over, so no choice stays open."""
        car = turns.the_car(scene)
        turns.close_choices(scene, car)
        car.actions, car.done = 0, True

    def settle(self, scene: BatScene) -> None:
        if scene.game.car:
            drop_void_counters(scene.game, scene.game.car)
            turns.settle_car(scene, scene.game.car)
        for each in fallen(scene):
            scene.happens(Neutralised(each.id))

    def remark(self, scene: BatScene) -> None:
        scene.unreported.add("actions")  # Whoever is up is told how many are left.
        if any(not won.how for won in scene.events_of(Won)):
            scene.step("One side is left", "end the game, or play on for the mission's other aims")

    def way_out(self, game: Batmobile, move: Move) -> list[Offer]:
        if isinstance(move, Assemble) and move.picker.fault(game) and not too_late(game):
            return [offer("Open the picker", move.picker, about=None)]
        on_the_car = isinstance(move, Defend) or (
            isinstance(move, Attack) and move.target == THE_CAR
        )
        if on_the_car and game.car and not game.car.armoured:
            return [form_offer("Enter armour", EnterArmour, game.car, "likely")]
        return []

    def panel(self, game: Batmobile, vehicle: Car) -> list[Offer]:
        return buttons.car_offers(game, vehicle)

    def table_offers(self, game: Batmobile) -> list[Offer]:
        return buttons.table_offers(game)

    def own_turn_offers(self, game: Batmobile) -> list[Offer]:
        return buttons.own_turn_offers(game)

    def offers_after(self, scene: BatScene, move: Move) -> list[Offer]:
        game = scene.game
        if scene.events_of(Won):
            return [END_GAME]
        is_set_up = isinstance(move, Assemble | AddMiniatures) and not too_late(game)
        return buttons.setup_offers(game) if is_set_up else buttons.villain_offers(game)

    def end_turn(self, scene: BatScene, seat: int) -> str:
        if seat == VILLAIN:
            return turns.end_villains_turn(scene)
        return with_the_fallen(scene, turns.end_heroes_turn(scene, scene.vehicle(seat)))

    def advance(self, scene: BatScene) -> str:
        return with_the_fallen(scene, super().advance(scene))

    def upkeep(self, scene: BatScene) -> None:
        turns.start_turn(scene)
