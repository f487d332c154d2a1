"""Chases, which are a mode of the Contest screen."""
