"""A race in the log: an entry for each stage, which grows, and one for the end."""

from collections.abc import Sequence
from dataclasses import replace

from rimward.operations.log import write_entry
from rimward.queries.characters import party
from rimward.queries.game_sessions import running_session
from rimward.queries.log import find_entry
from rimward.queries.races import played_event
from rimward.rules.checks.record import Attempt, RollKind, RollRecord
from rimward.rules.log import Entry, EntryKind
from rimward.rules.players.milestones import Happened, Milestone
from rimward.rules.race.standings import standings
from rimward.rules.race.state import Race
from rimward.rules.text import ordinal
from rimward.storage.campaign import Campaign


def write_stage(
    campaign: Campaign, stage: int, lines: Sequence[str], attempt: Attempt | None, *, secret: bool
) -> Entry:
    """Adds lines and a roll to a stage's entry."""
    scenario = played_event(campaign).scenario
    old = _entry(campaign, str(stage), f"{scenario.name} · {scenario.stages[stage].name}", secret)
    new = replace(old, text="\n".join([*old.text.splitlines(), *lines]))
    if attempt:
        record = RollRecord(RollKind.RACE, (*(old.record.attempts if old.record else ()), attempt))
        new = replace(new, record=record, at=campaign.clock())
    return write_entry(campaign, new)


def write_end(
    campaign: Campaign,
    title: str,
    lines: Sequence[str],
    *,
    secret: bool = False,
    places: tuple[Milestone, ...] = (),
) -> None:
    """Says how the race ended, in place of whatever was said of that before."""
    old = _entry(campaign, "end", title, secret)
    write_entry(campaign, replace(old, text="\n".join(lines), milestones=places))


def _entry(campaign: Campaign, part: str, title: str, secret: bool) -> Entry:
    """The entry for a part of the race. What is played in secret or in a later session has another."""
    event, game_session, secret = (
        played_event(campaign),
        running_session(campaign),
        secret or campaign.in_secret,
    )
    key = f"{event.id}-{part}-{game_session.number if game_session else 0}" + "-secret" * secret
    about = tuple(each.character_id for each in event.scenario.field if each.character_id)
    new = Entry(EntryKind.RACE, campaign.clock(), title, about=about, id=key)
    return find_entry(campaign, key) or (new.for_the_gm() if secret else new)


def places_to_tell(campaign: Campaign, finished: Race) -> tuple[Milestone, ...]:
    """The winner, and where the party came in."""
    pcs = {each.id for each in party(campaign)}
    return tuple(
        Milestone(
            Happened.PLACED, finished.scenario.name, (each.racer.pilot or each.racer.name,), each.place or 0
        )
        for each in standings(finished)
        if each.place == 1 or each.racer.character_id in pcs
    )


def podium_lines(finished: Race) -> list[str]:
    lines = []
    for each in standings(finished):
        racer = each.racer
        name = racer.name + (f" ({racer.pilot})" if racer.pilot not in ("", racer.name) else "")
        placed = each.place and f"{ordinal(each.place)}: {name}, with {each.lane.score}."
        lines.append(placed or f"Out: {name}, {each.lane.out}.")
    return lines
