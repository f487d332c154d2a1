"""Earning and spending XP."""
