"""The commands that every game shares, in the order that /help lists them."""

from rules.common import importing
from rules.common.board import maps, markers
from rules.common.lookup import help, history, rulebook, status
from rules.common.recap import telling
from rules.common.running import (
    ending,
    privacy,
    redo,
    revealing,
    roll,
    saving,
    settings,
    starting,
    undo,
)
from rules.common.sheets import damage, owners, rivals, templates, vehicles
from rules.common.turns import clock, pace, pinging, standing
from rules.core.commands import Command

COMMANDS: tuple[type[Command], ...] = (
    *(roll.Roll, revealing.Reveal, revealing.Peek, revealing.RollAgain, history.ShowLog),
    *(starting.StartGame, starting.ChooseGame, starting.AddSamples, starting.QuickStart),
    starting.FightTheComputer,
    *(pace.SetPace, pace.ShowPace, status.ShowTable, telling.Recap),
    *(ending.EndGame, ending.ConfirmEnd, settings.NameGM, settings.SetHouseRule),
    *(saving.ExportGame, importing.ImportGame, settings.RevealSeed),
    *(status.Status, clock.Next, clock.EndTurn, standing.Stand, undo.Undo, redo.Redo),
    *(pinging.Nudge, pinging.ListWaiting, pinging.Notify, rulebook.ShowRule, help.Help),
    *(maps.NewMap, maps.ShowMap, maps.Paint, maps.Place, maps.RemoveMap),
    *(markers.AddMarker, markers.RemoveMarker, markers.ListMarkers, markers.ClearMarkers),
    *(privacy.EraseMe, privacy.EraseChannel),
    *(vehicles.ShowVehicle, vehicles.EditVehicle, owners.AssignVehicle, vehicles.RemoveVehicle),
    *(rivals.AddRival, rivals.TakeOver, rivals.Release),
    *(damage.Damage, damage.Repair),
    *(templates.SaveTemplate, templates.ListTemplates, templates.ExportTemplate),
    *(templates.ImportTemplate, templates.RemoveTemplate),
)
GROUPS = {
    "game": "Start, end, save and set up the game in this channel",
    "turn": "End your turn, leave a standing order, or set the order of play",
    "map": "An optional board, shown as a picture",
    "marker": "Smoke, oil and whatever else lies on the board",
    "privacy": "Erase what Rollcage has stored",
    "vehicle": "Add, show and change record sheets",
    "rival": "Opponents that the computer drives",
    "template": "Record sheets saved for the whole server",
}
