"""What mist or darkness does to a check."""

from rimward.rules.characters.weapon import RANGED_SKILLS
from rimward.rules.checks.modifier import Change, Modifier, Source
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.combat.ground import CONCEALMENTS


def concealment(plan: CheckPlan, level: int) -> tuple[Modifier, ...]:
    """Setback on shots and on Perception, and Boost on Stealth."""
    skill = plan.approach.skill
    is_a_shot = not plan.attack.weapons[0].stats.is_melee if plan.attack else skill in RANGED_SKILLS
    change = Change.SETBACK if is_a_shot or skill == "PERC" else Change.BOOST if skill == "STEAL" else None
    return (Modifier(change, level, Source(CONCEALMENTS[level], "concealment")),) if change and level else ()
