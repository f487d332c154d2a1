"""What a player wants done to somebody else, which waits for one click from the GM."""

from collections.abc import Callable, Hashable, Sequence

from rimward.frozen import frozen


@frozen
class Tick:
    """Something that the GM can switch before granting a wish."""

    words: str
    is_on: bool
    switch: Callable[[], object]


@frozen
class Wish:
    """One thing that a player asks for. `words` are for both to read, and `for_gm` for the GM alone."""

    who: str
    key: Hashable
    words: str
    grant: Callable[[], object]
    verb: str = "Allow"
    stands: Callable[[], bool] = lambda: True
    for_gm: Callable[[], str] = str
    ticks: Callable[[], Sequence[Tick]] = tuple
