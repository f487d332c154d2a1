import re
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from rimward.errors import Refusal
from rimward.operations import characters
from rimward.operations.campaigns import change_rules, rename_campaign
from rimward.operations.destiny import flip_destiny, set_destiny
from rimward.operations.log import add_note
from rimward.operations.rolls import roll_free
from rimward.queries.campaigns import overview, rulebook
from rimward.queries.characters import character, everyone, portrait
from rimward.queries.log import latest
from rimward.rules.checks.destiny import Destiny, Side
from rimward.rules.rolling.pool import parse_pool
from rimward.storage.notice import Topic
from tests.helpers.contents import assert_indexed
from tests.helpers.fixtures import add

AWKWARD = "O'Hara\"); DROP TABLE character; -- ? :x 🎲"


def on_disk(campaign):
    with closing(sqlite3.connect(campaign.path)) as database:
        # The search index is laid out by its history, so it is checked against the log instead.
        database.execute("INSERT INTO log_index (log_index, rank) VALUES ('integrity-check', 1)")
        assert_indexed(database)
        return sorted(line for line in database.iterdump() if not re.search("log_index|search_", line))


def test_any_walk_through_the_history_finds_the_file_as_it_was(campaign):
    states = [on_disk(campaign)]
    kessa = add(campaign, "Kessa")
    for change in (
        lambda: characters.set_rank(campaign, kessa, "ASTRO", 5),
        lambda: characters.set_portrait(campaign, kessa, bytes(range(256))),
        lambda: characters.duplicate_character(campaign, kessa),
        lambda: change_rules(campaign, replace(rulebook(campaign), gated=True)),
        lambda: rename_campaign(campaign, AWKWARD),
        lambda: add_note(campaign, AWKWARD + "\r\nand more"),
        lambda: set_destiny(campaign, Destiny(2, 1)),
        lambda: flip_destiny(campaign, Side.LIGHT),
        lambda: characters.delete_character(campaign, kessa),
    ):
        states.append(on_disk(campaign))
        change()
    states.append(on_disk(campaign))
    at, random = len(states) - 1, Random(1)
    for goal in (0, at, *random.choices(range(len(states)), k=8)):
        while at != goal:
            campaign.undo() if goal < at else campaign.redo()
            at += -1 if goal < at else 1
            assert on_disk(campaign) == states[at]


def test_undoing_a_deletion_brings_back_what_went_with_it(campaign):
    kessa, notices = add(campaign, "Kessa"), []
    characters.set_portrait(campaign, kessa, b"\0picture")
    campaign.listeners.append(notices.append)
    characters.delete_character(campaign, kessa)
    assert (portrait(campaign, kessa), campaign.undo_name) == (None, "Delete Kessa")
    campaign.undo()
    assert (portrait(campaign, kessa), campaign.redo_name) == (b"\0picture", "Delete Kessa")
    (thing,) = notices[0].ids(Topic.BIN)
    rows = {(Topic.CHARACTERS, kessa), (Topic.PORTRAITS, kessa), (Topic.BIN, thing)}
    assert [each.rows for each in notices] == [rows] * 2


def test_redo_never_rerolls(campaign):
    entry = roll_free(campaign, parse_pool("30y"))
    state = campaign.random.getstate()
    campaign.undo()
    assert latest(campaign, 5) == ()
    campaign.redo()
    assert (latest(campaign, 5), campaign.random.getstate()) == ((entry,), state)


def test_a_new_step_ends_redo(campaign):
    add(campaign, "Kessa")
    campaign.undo()
    add(campaign, "Tolo")
    with pytest.raises(Refusal, match="nothing to redo"):
        campaign.redo()


def test_quick_edits_of_one_field_are_one_step(campaign):
    kessa, now = add(campaign, "Kessa"), datetime(2030, 1, 1, tzinfo=UTC)
    campaign.clock = lambda: now
    for seconds, key, value in ((0, "BR", 3), (1, "BR", 4), (60, "BR", 5), (1, "AG", 1)):
        now += timedelta(seconds=seconds)
        characters.set_characteristic(campaign, kessa, key, value)
    seen = []
    while campaign.undo_name != "Add Kessa":
        campaign.undo()
        seen.append(character(campaign, kessa).characteristics["BR"])
    assert seen == [5, 4, 2]


def test_a_step_that_changes_nothing_is_no_step(campaign):
    characters.set_rank(campaign, add(campaign, "Kessa"), "ASTRO", 0)
    assert campaign.undo_name == "Add Kessa"


def test_a_refused_step_changes_nothing(campaign):
    add(campaign, "Kessa")
    campaign.undo()
    before, notices = on_disk(campaign), []
    campaign.listeners.append(notices.append)
    with pytest.raises(Refusal), campaign.step("Add two"):
        add(campaign, "Tolo")
        assert len(everyone(campaign)) == 1
        add(campaign, "")
    assert (on_disk(campaign), everyone(campaign), notices, campaign.undo_name) == (before, (), [], None)
    campaign.redo()
    assert [each.name for each in everyone(campaign)] == ["Kessa"]


def test_the_last_500_steps_can_be_undone(campaign):
    # Waiting for the disk a thousand times would only slow the test.
    with campaign.reading() as session:
        database = session.connection().connection.driver_connection
    database.execute("PRAGMA synchronous = OFF")
    for number in range(503):
        add_note(campaign, str(number))
    while campaign.undo_name:
        campaign.undo()
    assert [entry.note for entry in latest(campaign, 9)] == ["2", "1", "0"]
    assert overview(campaign).name == "Test"
