"""From a described check to its pool, its result and what that buys."""
