"""The main window: its menus and top bar, the dialogs for files and sessions, backups and the self-test."""
