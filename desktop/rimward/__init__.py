"""Rimward: a character and game-session manager for tabletop roleplaying."""

__version__ = "0.1.0"
