"""Tables of characters, from CSV and workbooks."""
