"""Buying and selling gear, and fitting attachments and mods."""
