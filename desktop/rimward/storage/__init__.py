"""The campaign file: its tables, its one writer and its undo history."""
