"""Changing a die of a race's latest roll: the race goes back to before it, and on from the changed roll."""

from dataclasses import replace

from rimward.errors import Refusal
from rimward.operations.race_log import write_end
from rimward.operations.race_steps import store_update
from rimward.queries.races import latest_roll_entry, played_event, race
from rimward.rules.log import Entry
from rimward.rules.race import engine
from rimward.rules.race.engine import RaceUpdate
from rimward.rules.race.state import Line
from rimward.rules.rolling.roll import Roll
from rimward.storage.campaign import Campaign


def amend_race_roll(campaign: Campaign, entry_id: str, who: int, roll: Roll, what: str, change: str) -> Entry:
    """Does for a stage's entry what `amendments.amend` does for any other, and gives the entry that it grew.

    What was paid for the roll stays paid. The log keeps the first result, and the story only the new one.
    """
    stage, event, now = latest_roll_entry(campaign), played_event(campaign), race(campaign)
    assert stage.record
    assert event.retake
    if (entry_id, who) != (stage.id, len(stage.record.attempts) - 1):
        raise Refusal("Only the latest roll of a race can be changed.")
    before = replace(event.retake.before, scenario=now.scenario)
    attempt = stage.record.amended(who, roll, what).attempts[who]
    new, (result, *rest) = engine.answer(before, roll)
    note = Line(before.stage, f"{what} for {attempt.name}: {change}.")
    later = {line.stage for line in now.story[len(before.story) :]} - {before.stage}
    void = [Line(each, "That is taken back, as a die was changed.") for each in later]
    instead = replace(note, text=f"{note.text} In place of the first result:")
    update = RaceUpdate(
        replace(new, story=(*before.story, result, note, *rest)), (instead, *void, result, *rest)
    )
    with campaign.step(what):
        if now.finished and not new.finished:
            taken_back = ["The finish is taken back, as a die was changed."]
            write_end(campaign, f"{now.scenario.name} · Podium", taken_back, secret=stage.is_secret)
        store_update(campaign, update, (before, attempt), secret=stage.is_secret)
    return latest_roll_entry(campaign)
