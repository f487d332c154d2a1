"""What a search looks for, and how it shows what it found."""
