"""The GM's pages: Markdown with links, checks, encounters and loot in it."""
