"""Who gets what, while the GM is still deciding."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto

from rimward.frozen import frozen
from rimward.rules.loot.goods import Goods, Transfer, split
from rimward.rules.loot.reading import Find
from rimward.rules.loot.stash import PARTY_STASH
from rimward.rules.text import within
from rimward.rules.trade.market import piles_up


class Goes(Enum):
    """Where goods go, if not to one holder."""

    SPLIT = auto()
    NOWHERE = auto()
    AWAY = auto()


@frozen
class Portion:
    """Some or all of one lot of goods, and where it goes. The portions of a `lot` add up to it."""

    lot: int
    goods: Goods
    to: str | Goes
    is_known: bool = True


def usual_portions(finds: Sequence[Find], came: Sequence[str], taker: str | None = None) -> list[Portion]:
    """Credits are split, and so is gear that comes out even. The rest goes to the stash."""
    portions = []
    for lot, find in enumerate(finds):
        goods, to = find.goods, taker or (came[0] if len(came) == 1 else PARTY_STASH)
        if find.is_each and came and not taker:
            goods = replace(goods, count=goods.count * len(came))
        is_even = goods.item and piles_up(goods.item) and goods.count % max(len(came), 1) == 0
        is_split = len(came) > 1 and not taker and (find.is_each or not goods.item or is_even)
        portions.append(Portion(lot, goods, Goes.SPLIT if is_split else to, find.is_known))
    return portions


def recounted(portions: Sequence[Portion], at: int, count: int, rest_to: str | Goes) -> list[Portion]:
    """Changes one portion's count. The others of its lot make up the difference, or a new one does."""
    changed = portions[at]
    others = [n for n, each in enumerate(portions) if each.lot == changed.lot and n != at]
    counts = {n: portions[n].goods.count for n in others}
    counts[at] = within(count, 1, changed.goods.count + sum(counts.values()), changed.goods.name)
    spare = changed.goods.count - count
    for n in reversed(others):
        taken = max(spare, -counts[n])
        counts[n], spare = counts[n] + taken, spare - taken
    result = [
        replace(e, goods=replace(e.goods, count=counts.get(n, e.goods.count))) for n, e in enumerate(portions)
    ]
    result.insert(at + 1, replace(changed, goods=replace(changed.goods, count=spare), to=rest_to))
    return [each for each in result if each.goods.count]


def divided(portions: Sequence[Portion], at: int, rest_to: str | Goes) -> list[Portion]:
    """Sets one of a portion apart, to go somewhere else."""
    old = portions[at]
    kept = replace(old, goods=replace(old.goods, count=old.goods.count - 1))
    apart = replace(old, goods=replace(old.goods, count=1), to=rest_to)
    return [*portions[:at], kept, apart, *portions[at + 1 :]]


def transfers(portions: Sequence[Portion], came: Sequence[str]) -> list[Transfer]:
    made = []
    for each in portions:
        if each.to is Goes.SPLIT:
            made += split(each.goods, came)
        elif each.to is not Goes.NOWHERE:
            made.append(Transfer(each.goods, None if each.to is Goes.AWAY else each.to))
    return [each for each in made if each.taker != each.goods.giver]
