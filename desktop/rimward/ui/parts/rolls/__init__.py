"""Showing a roll: its dice, its result, and changes after the fact."""
