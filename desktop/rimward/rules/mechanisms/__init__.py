"""Rules as data: what talents, qualities, items, powers and effects do, and the mechanisms that read them."""
