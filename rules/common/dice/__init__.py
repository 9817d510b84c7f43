"""/roll, and what follows a roll."""
