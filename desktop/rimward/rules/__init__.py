"""The games as immutable values and pure functions."""
