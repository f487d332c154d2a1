"""Trees of talents, of a Force power's upgrades and of a signature ability's, and buying in them."""
