"""The tray in which solid dice are thrown."""
