"""Merging the copies of a character that a player and the GM keep."""
