"""Sending character files, and reviewing those that arrive."""
