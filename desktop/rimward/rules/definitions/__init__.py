"""The species, careers, talents, items, qualities and conditions that ship, each under a stable key."""
