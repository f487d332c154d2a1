"""One check seen across the whole party, and one character across all skills."""

from dataclasses import replace
from itertools import permutations

from rimward.frozen import frozen
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import party
from rimward.queries.checks import check_odds, ready_check
from rimward.queries.remembered import remembered
from rimward.rules.checks.assistance import Lends
from rimward.rules.checks.modifier import BY_HAND
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.checks.ready import ReadyCheck
from rimward.rules.rolling.pool import Pool
from rimward.rules.rulebook import Skill
from rimward.rules.text import folded
from rimward.storage.campaign import Campaign


@frozen
class Candidate:
    check: ReadyCheck
    chance: float

    @property
    def pool(self) -> Pool:
        return self.check.pools[0].pool

    @property
    def merit(self) -> tuple[float, int]:
        """What candidates are ranked by: the chance, and then the bonus.

        The chance is rounded, so that equal ones tie. The bonus tells apart d20 checks that are sure or
        hopeless.
        """
        return round(self.chance, 12), self.pool.bonus


@frozen
class Cell:
    approach: Approach
    pool: Pool
    best: bool


def for_anybody(plan: CheckPlan) -> CheckPlan:
    """The task and its hand-set modifiers, without what belongs to one leader: help, Destiny and ticks."""
    by_hand = tuple(each for each in plan.modifiers if each.source == BY_HAND)
    return CheckPlan(plan.approach, plan.difficulty, plan.opponent, modifiers=by_hand)


def each_alone(campaign: Campaign, plan: CheckPlan) -> list[Candidate]:
    """The check as each PC would roll it alone, in the party's order.

    A PC who is the opponent takes no other part.
    """
    plan, opponent = for_anybody(plan), plan.opponent and plan.opponent.who
    return [candidate(campaign, plan.led_by(pc.id)) for pc in party(campaign) if pc.id != opponent]


def best_leaders(campaign: Campaign, plan: CheckPlan) -> list[Candidate]:
    return _ranked(each_alone(campaign, plan))


def best_pairs(campaign: Campaign, plan: CheckPlan) -> list[Candidate]:
    """The pairs of leader and helper, best first, each at its best way of helping.

    Where both orders roll the same dice, the one who is better alone leads.
    """
    if not rulebook(campaign).game.has_assistance:
        return []
    pairs: dict[object, Candidate] = {}
    for leader, helper in permutations(best_leaders(campaign, plan), 2):
        helped = leader.check.plan.with_helpers((str(helper.check.plan.approach.who),))
        ways = [way for way in ready_check(campaign, helped).ways if way.help.lends is not Lends.NOTHING]
        best = max(ways, key=lambda way: round(way.chance, 12))
        same = (frozenset(helped.cast), tuple(sorted(best.pool.dice)), best.pool.fixed)
        if same not in pairs:
            pairs[same] = candidate(campaign, replace(helped, help=best.help))
    return _ranked(list(pairs.values()))


def skills_by_name(campaign: Campaign) -> list[Skill]:
    return sorted(rulebook(campaign).skills, key=lambda skill: folded(skill.name))


def in_every_skill(campaign: Campaign, plan: CheckPlan) -> list[Candidate]:
    """The plan's leader in each skill, in the order of `skills_by_name`."""
    return [
        candidate(campaign, replace(plan, approach=Approach(plan.approach.who, skill.key)))
        for skill in skills_by_name(campaign)
    ]


@remembered
def party_grid(campaign: Campaign) -> dict[Skill, tuple[Cell, ...]]:
    """Each PC's pool in each skill, with the best marked.

    The best are the likeliest to succeed at the usual difficulty; where all are equal, nobody is.
    """
    usual, grid = rulebook(campaign).game.usual_difficulty, {}
    for skill in skills_by_name(campaign):
        approaches = [Approach(pc.id, skill.key) for pc in party(campaign)]
        merits = [candidate(campaign, CheckPlan(each, usual)).merit for each in approaches]
        grid[skill] = tuple(
            Cell(
                each, ready_check(campaign, CheckPlan(each)).pools[0].pool, min(merits) < merit == max(merits)
            )
            for each, merit in zip(approaches, merits, strict=True)
        )
    return grid


def candidate(campaign: Campaign, plan: CheckPlan) -> Candidate:
    check = ready_check(campaign, plan)
    return Candidate(check, check_odds(campaign, check).success)


def _ranked(candidates: list[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda each: each.merit, reverse=True)
