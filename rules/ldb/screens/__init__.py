"""What the league shows: buttons, sheets, reports and pictures."""
