"""What a purchase would change on the sheet and in the pools."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from rimward.errors import Refusal
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character
from rimward.rules.characters.stats import Stat
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.checks.ready import ready
from rimward.rules.rolling.pool import Pool
from rimward.rules.rulebook import Rulebook


class Shift(NamedTuple):
    """A figure or a pool, before and after."""

    label: str
    before: int | Pool
    after: int | Pool


def figures(character: Character, book: Rulebook) -> dict[str, int]:
    """The characteristics and totals, by name."""
    scores = {each.name: totals.characteristic(character, each.key).value for each in book.characteristics}
    return scores | {each.called(book): totals.stat(character, each).value for each in Stat}


def _pools(character: Character, book: Rulebook) -> Iterator[tuple[str, Pool]]:
    for skill in book.skills:
        with suppress(Refusal):
            plan = CheckPlan(Approach(character.id, skill.key))
            yield skill.name, ready(plan, book, {character.id: character}).pools[0].pool


def shifts(before: Character, after: Character, book: Rulebook) -> list[Shift]:
    """The figures that differ, and then the skills' pools."""
    old, new = (figures(each, book) | dict(_pools(each, book)) for each in (before, after))
    return [Shift(label, old[label], now) for label, now in new.items() if old.get(label, now) != now]
