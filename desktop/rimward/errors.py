"""The one kind of error that is shown to a user as it is."""


class Refusal(Exception):
    """Something that cannot be done. The message names the cause, and nothing has changed."""
