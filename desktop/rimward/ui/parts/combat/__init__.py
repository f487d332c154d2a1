"""Attacks, damage and recovery."""
