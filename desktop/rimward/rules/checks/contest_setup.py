"""The contest that is being set up. A campaign stores one, as it does a chase."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rimward.frozen import frozen
from rimward.rules.checks.builder import TERRAIN
from rimward.rules.checks.modifier import Change
from rimward.rules.checks.plan import Approach, CheckPlan, Extra


@frozen
class ContestSetup:
    """The contestants' `plans`, with the `skill` and `difficulty` that a newcomer gets.

    `rolled` has the plans of the latest contest that was rolled, so that those who drew can roll again.
    """

    skill: str
    difficulty: int
    title: str = ""
    plans: tuple[CheckPlan, ...] = ()
    rolled: tuple[CheckPlan, ...] = ()

    @property
    def contestants(self) -> list[str | Extra]:
        return [plan.approach.who for plan in self.plans]

    @property
    def is_as_rolled(self) -> bool:
        """Whether the same contestants stand ready with the same skills as in the latest roll."""
        return [each.approach for each in self.plans] == [each.approach for each in self.rolled]

    def with_plans(self, plans: Sequence[CheckPlan]) -> "ContestSetup":
        """Replaces the contestants. The first of them sets the skill and the difficulty for newcomers."""
        if not plans:
            return replace(self, plans=())
        by_terrain = any(plan.difficulty == TERRAIN for plan in plans)
        difficulty = TERRAIN if by_terrain else plans[0].difficulty
        return replace(
            self, plans=tuple(plans), skill=plans[0].approach.skill or self.skill, difficulty=difficulty
        )

    def joined_by(self, newcomers: Iterable[str | Extra]) -> "ContestSetup":
        plans = (CheckPlan(Approach(who, self.skill), self.difficulty) for who in newcomers)
        return replace(self, plans=(*self.plans, *plans))

    def with_skill(self, skill: str) -> "ContestSetup":
        plans = (replace(each, approach=Approach(each.approach.who, skill), help=None) for each in self.plans)
        return replace(self, skill=skill, plans=tuple(plans))

    def with_difficulty(self, difficulty: int) -> "ContestSetup":
        return replace(
            self,
            difficulty=difficulty,
            plans=tuple(replace(each, difficulty=difficulty) for each in self.plans),
        )

    def with_one_more(self, change: Change) -> "ContestSetup":
        """Adds a die or another change by hand, for every contestant."""
        return replace(
            self, plans=tuple(each.with_by_hand(change, each.by_hand(change) + 1) for each in self.plans)
        )
