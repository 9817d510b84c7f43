"""The arena's commands."""

from rules.carwars.arena_commands import building, drive, gunning, layouts

COMMANDS = (
    *(drive.Drive, drive.PlanDrive, gunning.HoldFire, gunning.ListShots),
    *(building.NewArena, layouts.ShowArena, building.PlaceVehicle, building.LayCounter),
    *(building.BuildWall, building.BuildRamp, building.LayPatch, building.SetFloor),
    *(building.AddGate, building.Erase, building.RemoveArena),
    *(layouts.SaveArena, layouts.ExportArena, layouts.ImportArena, layouts.ForgetArena),
)
GROUPS = {"arena": "The Car Wars arena: open it, show it, change it and keep it"}
