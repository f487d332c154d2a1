"""The phones in the GM's window: switching them on, their links, and what waits on them."""
