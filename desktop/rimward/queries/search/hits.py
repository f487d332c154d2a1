"""One thing that a search has found, and where it ranks."""

from enum import IntEnum, auto

from rimward.frozen import frozen
from rimward.rules.definitions.library import Definition
from rimward.rules.search.excerpts import Piece, excerpt
from rimward.rules.search.terms import Term, bare
from rimward.rules.things import Thing


class Band(IntEnum):
    """The results come band by band, in this order."""

    OWN_NAME = auto()
    PEOPLE = auto()
    PAGES = auto()
    OWN_TEXT = auto()
    NOTES = auto()
    STOCK_NAME = auto()
    STOCK_TEXT = auto()
    PLAY = auto()


@frozen
class Hit:
    """`label` says what the thing is, and `text` is all of it that was searched but the name."""

    thing: Thing
    label: str
    text: str
    band: Band
    terms: tuple[Term, ...]
    definition: Definition | None = None

    def excerpt(self, room: int) -> list[Piece]:
        """The words that matched, in about `room` characters. A name that has them all says enough."""
        name = bare(self.thing.name)
        is_named = all(each.pattern.search(name) for each in self.terms)
        return excerpt(self.text, () if is_named and self.band is not Band.NOTES else self.terms, room)
