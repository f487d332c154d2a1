"""Controls that all screens share. They show any text as plain text."""
