"""The main window, its menus and top bar, and the dialogs for files."""
