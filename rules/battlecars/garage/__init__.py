"""Adding a vehicle, and fitting it out."""
