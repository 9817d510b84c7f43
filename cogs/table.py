"""The commands that every game shares, in the order that /help lists them."""

from bot.app import Rollcage
from cogs.wiring.cog import CommandCog
from rules.common.board import maps, markers
from rules.common.dice import earlier_rolls, roll, saved_rolls, secret_rolls
from rules.common.game import box, end, privacy, redo, save_files, settings, start, status, undo
from rules.common.lookup import help, log, rulebook
from rules.common.past_games.command import PostRecord, ShowPastGame, ShowRecord
from rules.common.recap import command
from rules.common.results import late_news, working
from rules.common.scenarios import goals, library, lobby, rematch
from rules.common.sheets import damage, owners, rivals, templates, vehicles
from rules.common.turns import clock, conceding, pace, pings, plans


class TableCog(CommandCog):
    offers = (
        *(roll.Roll, secret_rolls.Reveal, secret_rolls.Peek, log.ShowLog),
        *(saved_rolls.ListSavedRolls, saved_rolls.ForgetRoll),
        *(earlier_rolls.RollAgain, earlier_rolls.SaveRoll),
        *(start.StartGame, start.ChooseGame, start.AddSamples, start.QuickStart),
        *(start.FightTheComputer, start.OwnTable, rematch.Rematch, rematch.SaveScenario),
        *(lobby.OpenLobby, lobby.ChooseScenario, lobby.Join, lobby.Leave, lobby.JoinLate),
        *(lobby.AddComputer, lobby.DropComputer, lobby.StartFight),
        *(pace.SetPace, pace.ShowPace, status.ShowTable, command.Recap),
        *(
            goals.SetGoals,
            goals.ShowGoals,
            conceding.Concede,
            conceding.ConfirmConcede,
            end.AgreeDraw,
        ),
        *(end.EndGame, end.ConfirmEnd, settings.NameGM, settings.SetHouseRule),
        *(save_files.ExportGame, save_files.ImportGame, settings.RevealSeed),
        *(box.ShowBox, box.ChooseRule, box.ShareBox, box.ChooseWhatToForget, box.ForgetValue),
        *(ShowRecord, PostRecord, ShowPastGame),
        *(status.Status, clock.Next, clock.NewTurn, clock.EndTurn, undo.Undo, redo.Redo),
        *(plans.Stand, plans.SameAgain, plans.PhaseByPhase, working.Replay, working.Working),
        *(
            pings.Nudge,
            pings.ListWaiting,
            pings.Notify,
            rulebook.ShowRule,
            rulebook.PostRule,
            help.Help,
        ),
        *(maps.NewMap, maps.ShowMap, maps.Paint, maps.Place, maps.RemoveMap),
        *(markers.AddMarker, markers.RemoveMarker, markers.ListMarkers, markers.ClearMarkers),
        *(privacy.EraseMe, privacy.EraseChannel, late_news.TellTheTable),
        *(vehicles.ShowVehicle, vehicles.EditVehicle, owners.AssignVehicle, vehicles.RemoveVehicle),
        *(vehicles.SheetsAsText, rivals.AddRival, rivals.TakeOver, rivals.Release),
        *(damage.Damage, damage.Repair),
        *(templates.SaveTemplate, library.ListTemplates, library.ExportTemplate),
        *(library.ImportTemplate, library.RemoveTemplate),
    )


async def setup(bot: Rollcage) -> None:
    await bot.add_cog(TableCog(bot))
