"""Starting and ending a game session."""
