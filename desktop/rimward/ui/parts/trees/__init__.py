"""Trees in the window: buying in one, and typing one in."""
