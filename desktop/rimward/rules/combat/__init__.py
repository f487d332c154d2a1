"""Encounters, attacks, harm and recovery."""
