"""Battlebikes, the Battlecars expansion. Every die is a d8."""
