"""Finding, buying and selling goods, and fitting attachments and mods."""
