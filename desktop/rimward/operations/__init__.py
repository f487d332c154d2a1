"""One function for each thing a user does; the only way to write."""
