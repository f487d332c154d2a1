"""`rimward selftest`: plays each sample in the real window."""
