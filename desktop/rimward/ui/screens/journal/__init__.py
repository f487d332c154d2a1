"""The journal: the whole log, searched, annotated and exported."""
