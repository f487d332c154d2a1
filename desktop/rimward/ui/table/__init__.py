"""The Table screen."""
