"""The guides that make a new character."""
