"""Version 1's preparation notes leave the log, and become pages."""

import sqlite3

from rimward.upgrades.raw import parsed, text, written


def move_preparation(database: sqlite3.Connection) -> None:
    notes = database.execute("SELECT id, entry FROM log_entry WHERE kind = 'preparation' ORDER BY number")
    for key, stored in notes.fetchall():
        # A damaged one stays as it is, and the rest open.
        if entry := parsed(stored):
            page = {
                "name": text(entry, "title") or "Preparation",
                "id": key,
                "folder": ["Preparation"],
                "text": text(entry, "note"),
                "shared": entry.get("audience", "everyone") == "everyone",
                "written": entry.get("at"),
            }
            database.execute("INSERT INTO page VALUES (?, ?)", (key, written(page)))
            database.execute("DELETE FROM log_entry WHERE id = ?", (key,))
