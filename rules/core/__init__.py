"""What every game is built from: dice, charts, state, commands, the log and the referee."""
