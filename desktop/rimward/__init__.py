"""Rimward: a character and game-session manager for tabletop roleplaying."""

__version__ = "0.2.0"
