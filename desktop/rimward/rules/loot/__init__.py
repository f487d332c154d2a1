"""Credits and items on their way to the party, and between its members."""
