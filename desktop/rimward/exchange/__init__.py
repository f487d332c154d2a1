"""Other programs' files in; files and text out."""
