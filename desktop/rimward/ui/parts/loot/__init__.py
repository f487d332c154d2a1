"""Handing out loot, and moving goods between sheets, the stash and holds."""
