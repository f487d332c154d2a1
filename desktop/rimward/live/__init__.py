"""What is on the table right now, and is not stored. It has no Qt, so any face of the app can use it."""
