"""How interactions become commands for the referee."""
