"""Skills that a species, a specialization or a talent gives, or lets its owner choose."""

from collections.abc import Collection, Sequence
from enum import StrEnum

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.rules.limits import number
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import counted


class Among(StrEnum):
    """Where a species' free ranks may go."""

    ANY = "any"
    CAREER = "career"
    SPECIALIZATION = "specialization"
    OTHERS = "others"


@frozen
class SkillPicks:
    """`count` of the `skills`, or of any if none is listed. With a count of 0 it is all that are listed."""

    skills: tuple[str, ...] = ()
    count: int = number(0, 0, 20)
    among: Among = Among.ANY

    def offered(self, book: Rulebook, without: Collection[str] = ()) -> tuple[str, ...]:
        keys = (each.key for each in book.skills if each.key not in without)
        return tuple(key for key in keys if key in self.skills or (self.count and not self.skills))

    def due(self, book: Rulebook, without: Collection[str] = ()) -> int:
        """How many there are to choose."""
        return min(self.count, len(self.offered(book, without)))

    def taken(self, book: Rulebook, chosen: Sequence[str], without: Collection[str] = ()) -> tuple[str, ...]:
        """The skills that it gives, or a refusal if some are still to be chosen."""
        if not self.count:
            return self.offered(book)
        keys = tuple(key for key in self.offered(book, without) if key in chosen)
        if len(keys) != (due := self.due(book, without)):
            raise Refusal(f"Choose {counted(due, 'skill')} to become career skills.")
        return keys
