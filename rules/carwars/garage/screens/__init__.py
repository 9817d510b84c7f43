"""What a player sees of a design: its appraisal and its record sheet."""
