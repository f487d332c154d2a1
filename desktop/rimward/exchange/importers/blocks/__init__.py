"""Stat blocks as plain text, copied from a PDF or typed."""
