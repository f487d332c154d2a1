"""What the screens read, as frozen values."""
