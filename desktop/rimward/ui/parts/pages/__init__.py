"""A page on view: in the Journal, beside the Table and the fight, and on the player screen."""
