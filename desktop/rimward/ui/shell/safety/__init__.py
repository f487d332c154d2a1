"""Backups, copies, the report of an upgrade, and what happens when something goes wrong."""
