"""Who throws the dice."""

from collections.abc import Sequence
from random import Random

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.rules.rolling.pool import Pool
from rimward.rules.rolling.roll import Roll, throw_or_enter, unrecorded
from rimward.rules.text import counted


@frozen
class Throwing:
    """How dice are thrown: by the app, or at the table.

    `real` has what came up on real dice for each roller in turn; the app rolls for the rest.
    `earlier` has the log entries of those who have rolled ahead, whose dice stand.
    """

    real: tuple[str | None, ...] = ()
    unrecorded: bool = False
    earlier: tuple[str, ...] = ()

    def rolls(self, pools: Sequence[Pool], random: Random) -> list[Roll]:
        if len(self.real) > len(pools):
            raise Refusal(f"{len(self.real)} results were entered for {counted(len(pools), 'roller')}.")
        if self.unrecorded:
            return [unrecorded(pool) for pool in pools]
        real = self.real + (None,) * (len(pools) - len(self.real))
        return [throw_or_enter(pool, random, text) for pool, text in zip(pools, real, strict=True)]


BY_APP = Throwing()
