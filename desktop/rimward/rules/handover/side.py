"""One of the two copies of a character that are being merged, and what must be decided as one."""

from rimward.frozen import frozen
from rimward.rules.characters.ledger import Bought
from rimward.rules.handover.places import Place
from rimward.rules.handover.revisions import LEDGER, Revisions, Shared, brought_up_to_date, cells


class Side:
    def __init__(self, shared: Shared, past: Revisions) -> None:
        self.shared, self.past, self.cells = shared, brought_up_to_date(past, shared), cells(shared)
        self.sheet, self.seen = shared.sheet, set(self.past.seen)
        self.entries = {place._replace(part="") for place in self.cells}

    def is_news_to(self, other: "Side", places: list[Place]) -> bool:
        marks = (self.past.mark(place).revisions for place in places if not self._only_moved(place, other))
        return any(revisions and other.seen.isdisjoint(revisions) for revisions in marks)

    def _only_moved(self, place: Place, other: "Side") -> bool:
        """Whether it is the price of a specialization that the other side has refunded.

        A refund here may have moved it down a step, which is no wish to keep it.
        """
        entry = self.cells.get(place) if place.field == LEDGER and place not in other.entries else None
        if not (entry and entry.purchase and entry.purchase.what is Bought.SPECIALIZATION):
            return False
        bought = Place("specializations", "name", entry.purchase.key)
        return bought in self.cells and bought not in other.cells and not self.is_news_to(other, [bought])


@frozen
class Tie:
    """Cells and entries that make sense only as one side has them all, so that they are one question.

    It is asked about the `lead`, unless it has `words`: the question, our answer and theirs.
    """

    lead: Place
    places: frozenset[Place]
    words: tuple[str, str, str] | None = None
