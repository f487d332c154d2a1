"""Reading characters, vehicles and data files into an import batch."""
