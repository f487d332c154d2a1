"""The Journal: the GM's pages, and the whole log."""
