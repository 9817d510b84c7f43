"""Pictures of an arena, which is measured in inches."""
