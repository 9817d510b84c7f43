"""The LDB arena league: Car Wars in three phases, with sealed orders and a championship."""
