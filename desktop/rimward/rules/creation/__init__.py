"""Making a character for the narrative dice game."""
