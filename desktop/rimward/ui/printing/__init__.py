"""Character sheets and stat cards as PDF. All measures are in points."""
