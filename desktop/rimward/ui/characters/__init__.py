"""The roster and the character sheet."""
