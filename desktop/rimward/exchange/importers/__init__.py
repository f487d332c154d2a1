"""Reading characters, vehicles and data files into a haul."""
