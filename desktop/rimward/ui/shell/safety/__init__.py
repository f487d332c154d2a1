"""Backups, copies, and what happens when something goes wrong."""
