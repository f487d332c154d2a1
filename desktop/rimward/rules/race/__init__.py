"""Races and other contests in stages, played from a scenario. `engine` is the way in."""
