"""The editors of talents, items, powers and effects, and how each reads in a list."""
