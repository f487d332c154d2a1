"""The Vehicles screen."""
