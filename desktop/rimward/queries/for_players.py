"""What players may see. The player screen and their exports read the log through here and nowhere else."""

from collections.abc import Set
from dataclasses import dataclass, replace

from rimward.queries.characters import party
from rimward.queries.checks import ready_check, repaired
from rimward.queries.encounters import hidden_ids
from rimward.queries.journal import Filter, journal
from rimward.queries.races import current_race, race_event
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.checks.record import RollKind
from rimward.rules.log import NOTES, Audience, Entry, EntryKind
from rimward.rules.race.state import Race
from rimward.rules.rolling.pool import Pool
from rimward.storage.campaign import Campaign


@dataclass(frozen=True)
class PickUp:
    name: str
    skill: str
    pool: Pool


def public_entries(campaign: Campaign, wanted: Filter, count: int | None = None) -> tuple[Entry, ...]:
    """Newest first, without secret entries, private notes or the numbers behind an NPC."""
    pcs = {each.id for each in party(campaign)}
    return tuple(_public(each, pcs) for each in journal(campaign, wanted, count, audience=Audience.EVERYONE))


def _public(entry: Entry, pcs: Set[str]) -> Entry:
    if entry.kind not in NOTES and not entry.note_shared:
        entry = replace(entry, note="")
    # The working of damage gives away soak, wounds and thresholds.
    if entry.kind is EntryKind.DAMAGE and not (entry.about and pcs >= set(entry.about)):
        entry = replace(entry, text="")
    if record := entry.record:
        attempts = tuple(replace(each, sources=(), plan=None, spent=()) for each in record.attempts)
        if record.kind is RollKind.INITIATIVE:
            attempts = tuple(each for each in attempts if each.character_id in pcs) or attempts
        entry = replace(entry, record=replace(record, attempts=attempts))
    return entry


def public_race(campaign: Campaign) -> Race | None:
    """Not while it is played in secret; and once it is over, only until something else is logged."""
    race, meet = current_race(campaign), race_event(campaign)
    if not (race and meet) or campaign.in_secret:
        return None
    wanted = Filter() if race.finished else Filter(kinds=(EntryKind.RACE,))
    is_news = any(each.id.startswith(meet.id) for each in public_entries(campaign, wanted, 1))
    return race if is_news else None


def pool_to_pick_up(campaign: Campaign, drafted: CheckPlan | None) -> PickUp | None:
    """Only for a PC's check that will be rolled in the open."""
    plan = drafted and repaired(campaign, drafted)
    if not plan or campaign.in_secret or {*plan.cast, plan.target} & hidden_ids(campaign):
        return None
    if plan.approach.who not in [each.id for each in party(campaign)]:
        return None
    check = ready_check(campaign, plan)
    leader = check.leader
    return PickUp(leader.name, leader.skill_name or leader.characteristic_name, check.pools[0].pool)
