"""Vehicles, their crews, their harm, and chases."""
