"""Plans in an arena, for Car Wars and LDB alike: /plan, its planner, and how they are played."""
