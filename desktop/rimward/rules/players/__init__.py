"""What players see. Each type lists its fields, so a new stored field is private until it is listed."""
