"""The Contest screen."""
