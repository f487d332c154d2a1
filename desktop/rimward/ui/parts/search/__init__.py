"""The one search: its box, its results and their preview."""
