"""The players' phones: what each shows, and all that a player can do from one."""
