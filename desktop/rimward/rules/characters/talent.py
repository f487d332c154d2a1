"""Talents, abilities and Force powers."""

import re
from dataclasses import replace
from typing import ClassVar

from rimward.frozen import frozen
from rimward.rules.definitions.keys import Defined, give_key, key_of, own_key, points_to, rows, stock_key
from rimward.rules.definitions.picks import SkillPicks
from rimward.rules.definitions.talent_names import read_name
from rimward.rules.limits import identity, number
from rimward.rules.mechanisms.rule import Rules
from rimward.rules.mechanisms.table import stock_name, stock_rules, stock_text
from rimward.rules.text import spelling

DEDICATION = "DEDI"
_BY_RANKS = re.compile(r"\[ranks(?: \+ (?P<plus>[0-9]{1,6})| × (?P<by>[0-9]{1,6}))?\](?P<times> times\b)?")


@frozen
class Learned:
    """What talents, Force powers and upgrades have in common.

    Its `own_rules` are the user's or a data set's. With None it follows the table, by its `key`. `used`
    counts towards a limit on uses, and `committed` Force dice keep it running and cannot be rolled meanwhile.
    """

    table: ClassVar[Defined] = Defined.POWERS

    name: str
    id: str = identity()
    ranks: int = number(1, 1, 20)
    text: str = ""
    key: str = ""
    own_rules: Rules | None = None
    used: int = number()
    committed: int = number(0, 0, 20)

    @property
    def rules(self) -> Rules:
        return stock_rules(self.table, self.key) if self.own_rules is None else self.own_rules

    @property
    def description(self) -> str:
        """Its text, with `[ranks]`, `[ranks + 2]` and `[ranks × 10]` worked out."""
        text = self.text or stock_text(self.table, self.key)
        return _BY_RANKS.sub(self._worked_out, text) if "[ranks" in text else text

    def _worked_out(self, found: re.Match[str]) -> str:
        n = self.ranks * int(found["by"] or 1) + int(found["plus"] or 0)
        return {1: "once", 2: "twice"}.get(n, f"{n} times") if found["times"] else f"{n:,}"


@frozen
class Talent(Learned):
    """A talent or ability: a definition in the library, or a character's copy of one with the same `key`.

    `source_key` is set if it came from another program's file.
    """

    table: ClassVar[Defined] = Defined.TALENTS

    is_ability: bool = False
    source_key: str = ""
    # The key of the skill or characteristic that its owner chose with it, as for Dedication.
    choice: str = ""
    # With None, these two follow the table. `teaches` has the career skills that buying it gives.
    is_ranked: bool | None = None
    teaches: SkillPicks | None = None
    # The books and pages that have it.
    source: str = ""

    def __post_init__(self) -> None:
        if not self.key:
            key, name, ranks, choice = read_name(self.name)
            read = {"key": key, "name": name, "choice": choice or self.choice}
            for field, value in (read | ({"ranks": ranks} if ranks > 1 else {})).items():
                object.__setattr__(self, field, value)

    @property
    def ranked(self) -> bool:
        """Whether it can be bought again. One that nothing is known of can."""
        row = rows(self.table).get(self.key)
        return (not row or "ranked" in row) if self.is_ranked is None else self.is_ranked

    @property
    def career_picks(self) -> SkillPicks:
        return self.teaches or SkillPicks(count=rows(self.table).get(self.key, {}).get("career_skills", 0))

    def is_rank_of(self, other: "Talent") -> bool:
        """Whether gaining `other` adds a rank to this one."""
        return points_to(self, other) and self.choice == other.choice


@frozen
class Upgrade(Learned):
    """An upgrade of a Force power. Several may share a name, and their keys tell them apart."""


@frozen
class ForcePower(Learned):
    upgrades: tuple[Upgrade, ...] = ()
    source_key: str = ""

    def __post_init__(self) -> None:
        give_key(self, self.key or key_of(Defined.POWERS, self.name))
        if not all(each.key for each in self.upgrades):
            keyed = (replace(each, key=each.key or self.upgrade_key(each.name)) for each in self.upgrades)
            object.__setattr__(self, "upgrades", tuple(keyed))

    def upgrade_key(self, name: str) -> str:
        """The key for an upgrade's name. The table has it as `Enhance: Coordination`."""
        power, bare = stock_name(Defined.POWERS, self.key), name.removeprefix("Control")
        return (power and spelling(bare) and stock_key(Defined.POWERS, f"{power} {bare}")) or own_key(name)
