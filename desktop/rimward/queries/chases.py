"""The campaign's one chase."""

from dataclasses import replace

from rimward.queries.campaigns import rulebook
from rimward.queries.characters import party, scene
from rimward.queries.checks import repaired
from rimward.queries.vehicles import fleet
from rimward.rules.checks.plan import Approach, CheckPlan, Extra
from rimward.rules.vehicles.chase import ROLES, Chase, Runner
from rimward.rules.vehicles.crew import SPACE, flown_by, piloting_skill
from rimward.storage.campaign import Campaign
from rimward.storage.tables.contests import ChaseRow


def running_skill(campaign: Campaign) -> str:
    book = rulebook(campaign)
    return "ATHL" if "ATHL" in book.skill else book.skills[0].key


def piloting_plan(campaign: Campaign, who: str | Extra) -> CheckPlan:
    """A Piloting check for somebody, of the kind that their own vehicle needs."""
    return CheckPlan(Approach(who, next(map(piloting_skill, flown_by(who, fleet(campaign))), SPACE)))


def chase(campaign: Campaign) -> Chase:
    """The campaign's chase.

    Until one is set up, the scene is after the party. An extra stands in for whoever is missing.
    """
    stored = campaign.value_of(ChaseRow.chase)

    def runner(role: int) -> Runner:
        extra = Approach(Extra(ROLES[role], 2, 1), running_skill(campaign))
        if stored:
            old = stored.runners[role]
            return replace(old, plan=repaired(campaign, old.plan) or CheckPlan(extra))
        side = party(campaign) if role else scene(campaign)
        return Runner(CheckPlan(replace(extra, who=side[0].id) if side else extra))

    runners = runner(0), runner(1)
    return replace(stored, runners=runners) if stored else Chase(runners)
