"""A skill's ranks as the row of bubbles that sheets draw, on screen and on paper."""

from rimward.frozen import frozen
from rimward.rules.characters import gate
from rimward.rules.checks.check import MAX_RATING
from rimward.rules.rulebook import Rulebook


@frozen
class Ranks:
    """One skill's row of bubbles. `numbers` has, for each bubble that is drawn, the level that opens it."""

    rank: int = 0
    highest: int = 0
    numbers: tuple[int, ...] = ()
    gated: bool = False

    @staticmethod
    def of(book: Rulebook, level: int, rank: int) -> "Ranks":
        numbers = tuple(gate.opens_at(book, each + 1) for each in range(max(len(book.bubbles), rank)))
        return Ranks(rank, gate.highest_rank(book, level), numbers, book.gated)

    @property
    def offers_more(self) -> bool:
        return len(self.numbers) == self.rank < MAX_RATING

    def lock(self, rank: int) -> str:
        """Says at which level a bubble opens. Empty if that bubble is open."""
        if rank <= self.highest or rank > MAX_RATING:
            return ""
        return f"Opens at level {self.numbers[min(rank, len(self.numbers)) - 1]}"
