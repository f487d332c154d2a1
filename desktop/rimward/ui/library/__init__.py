"""Talents, items and effects: how they read, their editors, and the library screen."""
