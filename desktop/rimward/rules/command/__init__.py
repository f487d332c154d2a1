"""A typed line, read as a check, a contest, loose dice, harm or healing, or a menu action."""
