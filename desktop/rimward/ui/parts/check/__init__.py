"""Describing a check: who, with what, against what, and its odds."""
