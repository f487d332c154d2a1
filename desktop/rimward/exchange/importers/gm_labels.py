"""Labels and headings that say that something is for the GM's eyes."""

import re

from rimward.exchange.importers.limits import MAX_LABEL

_MARKS = re.compile(
    r"\b(gms?|dms?|(game|dungeon) ?masters?|referee|secrets?|private|hidden|confidential|spoilers?)\b"
    r"|^([gd]ms?|secret|private)(notes?|only|secrets?|info)$|\bnot for (the )?players?\b"
)
_FILLERS = re.compile(r"\b(s|notes?|only|for|the|eyes|info|information|section|stuff)\b|\W")


def _spaced(label: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", label.replace(".", "")).lower().strip()


def is_private(label: str) -> bool:
    """Whether a label is the GM's, such as `DM notes`, `Notes (GM)`, `gmNotes` or `Secret motivation`."""
    return len(label) <= MAX_LABEL and bool(_MARKS.search(_spaced(label)))


def says_only_private(label: str) -> bool:
    """Whether it says nothing else, as `GM only` does. A title such as `The hidden base` does."""
    return is_private(label) and not _FILLERS.sub("", _MARKS.sub("", _spaced(label)))


def is_for_notes(label: str) -> bool:
    """Whether a private label has cells of its own, rather than being a heading over other labels."""
    return is_private(label) and bool(re.search("note|secret", label.lower()))
