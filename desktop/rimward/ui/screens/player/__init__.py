"""A player's own file in the window."""
