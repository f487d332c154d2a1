"""A character: what is stored, its totals, and how it is made and grows."""
