"""The main window, its menus and its top bar."""
