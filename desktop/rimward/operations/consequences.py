"""Keeping what follows from a roll with that roll, and taking it back when one of its dice is changed."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial, reduce

from rimward.operations.damage import change_health
from rimward.operations.destiny import set_destiny
from rimward.operations.log import write_entry
from rimward.queries.campaigns import overview
from rimward.queries.checks import find_target
from rimward.queries.log import entry
from rimward.queries.spending import attempt
from rimward.rules.checks.consequence import (
    DESTINY,
    Consequence,
    character_without,
    consequence,
    vehicle_without,
)
from rimward.rules.checks.destiny import Destiny
from rimward.rules.checks.record import Attempt
from rimward.rules.combat.harm import change_words
from rimward.rules.log import Entry
from rimward.rules.players.milestones import Happened, Milestone
from rimward.rules.vehicles.gunnery import damage_words
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign

_TAKEN_BACK = "Taken back, as a die was changed"


def change_attempt(campaign: Campaign, entry_id: str, who: int, new: Attempt) -> Entry:
    rolled = entry(campaign, entry_id)
    assert rolled.record
    return write_entry(campaign, replace(rolled, record=rolled.record.with_attempt(who, new)))


def mark_applied(campaign: Campaign, entry_id: str, to: str) -> None:
    change_attempt(campaign, entry_id, 0, replace(attempt(campaign, entry_id, 0), applied_to=to))


@contextmanager
def following(
    campaign: Campaign, step: str, entry_id: str, who: int, touched: Iterable[str | None]
) -> Iterator[None]:
    """An undo step whose changes to those `touched`, and to Destiny, are noted on a roller's roll."""
    before = [found for each in dict.fromkeys(touched) if (found := find_target(campaign, each))]
    light = overview(campaign).destiny.light
    with campaign.step(step):
        yield
        done = [consequence(each, after) for each in before if (after := find_target(campaign, each.id))]
        if flipped := overview(campaign).destiny.light - light:
            done.append(Consequence(DESTINY, {"light": flipped}))
        roller = attempt(campaign, entry_id, who)
        change_attempt(campaign, entry_id, who, replace(roller, consequences=(*roller.consequences, *done)))


def take_back(campaign: Campaign, consequences: Iterable[Consequence], parent_id: str) -> None:
    """Takes back what a roll did, with a line in the log for each one whom it had changed."""
    by_subject: dict[str, list[Consequence]] = {}
    for each in consequences:
        if each != Consequence(each.who):
            by_subject.setdefault(each.who, []).insert(0, each)
    for who, done in by_subject.items():
        subject = find_target(campaign, who)
        if who == DESTINY:
            _flip_back(campaign, sum(each.amounts["light"] for each in done))
        elif isinstance(subject, Vehicle):
            # Late, as the Table starts without it.
            from rimward.operations.vehicles import record_harm

            mended = reduce(vehicle_without, done, subject)
            critical = ", and a critical hit" * (mended.criticals != subject.criticals)
            is_harm = mended.hull_trauma + mended.system_strain < subject.hull_trauma + subject.system_strain
            words = (
                f"Less {damage_words(mended, subject)}{critical}"
                if is_harm or critical
                else "As it was before"
            )
            record_harm(campaign, mended, _TAKEN_BACK, words, parent_id)
        elif subject:
            change = partial(reduce, character_without, done)
            line = change_health(
                campaign, who, _TAKEN_BACK, change, change_words, parent_id, may_injure=False
            )
            if subject.is_pc:
                write_entry(
                    campaign, replace(line, milestones=(Milestone(Happened.TAKEN_BACK, subject.name),))
                )


def _flip_back(campaign: Campaign, light: int) -> None:
    now = overview(campaign).destiny
    back = min(max(now.light - light, 0), now.light + now.dark)
    set_destiny(campaign, Destiny(back, now.light + now.dark - back))
