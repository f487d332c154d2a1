"""Who wins a competitive check, and by which step."""

from collections.abc import Sequence

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.rules.games import Game
from rimward.rules.rolling.roll import Roll

MAX_CONTESTANTS = 12


@frozen
class Comparison:
    """One comparison between the best and the next best of those still tied."""

    name: str
    best: int
    next_best: int


@frozen
class Verdict:
    """The result of a contest: each contestant's place, and the comparisons that decided it.

    Contestants are counted from 0. Those who failed have no place; `steps` stops at the deciding one.
    """

    places: tuple[int | None, ...]
    steps: tuple[Comparison, ...]

    @property
    def leaders(self) -> tuple[int, ...]:
        """The winner or those who drew. When nobody succeeds, all have drawn."""
        first = tuple(who for who, place in enumerate(self.places) if place == 1)
        return first or tuple(range(len(self.places)))

    @property
    def winner(self) -> int | None:
        return self.leaders[0] if self.places.count(1) == 1 else None

    @property
    def by(self) -> str | None:
        return None if self.winner is None else self.steps[-1].name


def check_contestant_count(contestants: int) -> None:
    if not 2 <= contestants <= MAX_CONTESTANTS:
        raise Refusal(f"A contest takes 2 to {MAX_CONTESTANTS} contestants, not {contestants}.")


def judge(game: Game, rolls: Sequence[Roll]) -> Verdict:
    """Places the contestants by their rolls: `sxttt` beats `ssaa` on the Triumph."""
    check_contestant_count(len(rolls))
    standings = [game.standing(roll.tally) for roll in rolls]
    succeeded = [game.succeeds(roll.pool, roll.tally) for roll in rolls]
    contenders = [standing for standing, good in zip(standings, succeeded, strict=True) if good]
    places = tuple(
        1 + sum(other > standing for other in contenders) if good else None
        for standing, good in zip(standings, succeeded, strict=True)
    )
    steps = []
    if contenders:
        best, next_best = sorted(standings, reverse=True)[:2]
        for name, ours, theirs in zip(game.steps, best, next_best, strict=True):
            steps.append(Comparison(name, ours, theirs))
            if ours != theirs:
                break
    return Verdict(places, tuple(steps))
