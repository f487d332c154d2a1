"""From version 1 to 2: keys for names, sources with ids, and a log without plans."""
