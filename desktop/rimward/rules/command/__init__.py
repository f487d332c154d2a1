"""A typed line, read as a check, a contest, loose dice or a menu action."""
