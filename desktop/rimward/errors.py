"""The one kind of error that is shown to a user as it is."""


class Refusal(Exception):
    """Something that cannot be done. The message names the cause, and nothing has changed."""


class FileTrouble(Refusal):
    """The cause is the file or its disk, not what was asked, so the same may work later."""


class Damaged(FileTrouble):
    """A campaign file is gone or cannot be read, so a backup is worth offering."""


def cause_of(error: OSError) -> str:
    """The system's words for what went wrong, to follow a colon."""
    return (error.strerror or str(error)).lower()
