"""A check as the rules see it: ratings, a difficulty or an opponent, and modifiers."""

from rimward.frozen import frozen
from rimward.rules.checks.modifier import Modifier
from rimward.rules.rolling.pool import Pool

MAX_RATING = 10


@frozen
class Ratings:
    """A characteristic (in the d20 game, an attribute) and a skill rank. The names only explain."""

    characteristic: int
    rank: int = 0
    name: str = ""
    characteristic_name: str = "characteristic"
    skill_name: str = "rank"

    @property
    def characteristic_words(self) -> str:
        return f"{self.characteristic_name} {self.characteristic}"

    @property
    def rank_words(self) -> str:
        return f"{self.skill_name} {self.rank}"

    @property
    def words(self) -> str:
        """Both ratings in words: `Intellect 2 · Astrogation 3`.

        A characteristic rolled alone has no skill name.
        """
        return self.characteristic_words + (f" · {self.rank_words}" if self.skill_name else "")


@frozen
class Check:
    """All that a pool is built from.

    An `opponent` takes the place of the `difficulty`; one who rolls too has `opposing` modifiers.
    """

    ratings: Ratings
    difficulty: int = 0
    opponent: Ratings | None = None
    modifiers: tuple[Modifier, ...] = ()
    opposing: tuple[Modifier, ...] = ()


@frozen
class BuiltPool:
    """A pool that can explain itself: a source for each die, and `notes` for everything else."""

    pool: Pool
    sources: tuple[str, ...]
    notes: tuple[str, ...] = ()
