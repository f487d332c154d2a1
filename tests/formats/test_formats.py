import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from rimward.exchange.character_file import read_character_file, write_character_file
from rimward.exchange.library_file import parsed_library, write_library_file
from rimward.exchange.scenario_file import read_scenario, write_scenario
from rimward.queries.characters import party, portrait
from rimward.queries.encounters import running_encounter
from rimward.queries.game_sessions import running_session
from rimward.queries.races import race
from rimward.rules.games import NARRATIVE
from rimward.storage.campaign import Campaign
from rimward.ui.shell.screens import JOURNAL, screens_of
from rimward.upgrades.version import VERSION
from tests.formats.examples import SUFFIXES, example, recorded_shape, schema_of, shape, sql_shape
from tests.helpers.contents import assert_whole, contents
from tests.helpers.driving import reads
from tests.helpers.racing import played


@pytest.fixture
def copy(tmp_path):
    return lambda kind: Path(shutil.copy(example(kind), tmp_path))


@pytest.mark.parametrize("kind", SUFFIXES)
def test_a_format_changes_only_with_its_version(kind):
    recorded = recorded_shape(kind).read_text(encoding="utf-8").splitlines()
    assert set(shape(kind)) ^ set(recorded) == set(), "See 'Add a stored field' in docs/architecture.md."


def test_the_campaign_opens_whole(copy):
    with Campaign(path := copy("campaign")) as campaign:
        assert_whole(campaign)
        assert running_session(campaign).title == "The first evening"
        assert running_encounter(campaign).turns.round == 1
        assert not race(campaign).finished
    assert [table for table, rows in contents(path).items() if not rows] == []
    assert schema_of(path) == sql_shape()
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (VERSION,)


@pytest.mark.parametrize(
    ("kind", "read", "write"),
    [
        ("character", read_character_file, write_character_file),
        ("scenario", read_scenario, write_scenario),
        ("library", lambda path: parsed_library(path.read_bytes()), write_library_file),
    ],
)
def test_nothing_is_lost_in_reading(kind, read, write, tmp_path):
    write(again := tmp_path / "again", read(example(kind)))
    body = json.loads(example(kind).read_bytes())
    assert json.loads(again.read_bytes()) == body
    assert body["version"] == VERSION


def test_the_scenario_plays_to_its_end():
    assert played(read_scenario(example("scenario")), seed=1)[-1].finished


def test_the_campaign_shows_on_every_screen_and_stays_as_it_was(open_window, copy):
    before = contents(path := copy("campaign"))
    window = open_window(path)
    window.go(JOURNAL).show_log()
    words = {screen.title: reads(window.go(screen)) for screen in screens_of(NARRATIVE)}
    assert all("Sela Dunmar" in words[title] for title in ("Table", "Encounter", "Journal"))
    assert race(window.campaign).scenario.stages[0].name in words["Race"]
    assert contents(path) == before


def test_the_character_opens_in_the_window(open_window, copy):
    window, sent = open_window(copy("character")), read_character_file(example("character"))
    assert window.for_player
    assert party(window.campaign) == (sent.character.as_character(),)
    assert portrait(window.campaign, sent.character.id) == sent.portrait
