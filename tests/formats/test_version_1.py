"""Files that Rimward 0.1.0 wrote. None of them may change.

Besides the three examples there is `evening-1`: a campaign in mid-fight, with a drawn contest, an attack that
is half dealt, a treatment that waits, and imports. Sela Dunmar was sent from it to `player-1`. Her player
then bought Dedication and Pilot, dropped the knife, changed species and credits, sent `reply-1`, and changed
career. The GM has since awarded 15 XP and raised the carbine's damage. The `.shown.json` and `.md` files are
that release's own output.
"""

import json
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

import pytest
from PySide6.QtWidgets import QApplication

from rimward.cli import main
from rimward.errors import Refusal
from rimward.exchange.character_file import read_character_file
from rimward.exchange.scenario_file import read_scenario
from rimward.operations.attacks import deal_hit
from rimward.operations.characters import edit_character
from rimward.operations.chases import roll_round
from rimward.operations.draws import roll_again
from rimward.operations.fights import next_turn
from rimward.operations.handover import accept, send
from rimward.operations.journal import as_markdown
from rimward.operations.log import add_note
from rimward.operations.recovery import apply_treatment
from rimward.queries.characters import all_characters, character
from rimward.queries.chases import chase
from rimward.queries.combat import latest_attack, waiting_treatment
from rimward.queries.contests import plans_of_the_tied
from rimward.queries.encounters import running_encounter
from rimward.queries.game_sessions import running_session
from rimward.queries.handover import review
from rimward.queries.journal import Filter, journal
from rimward.queries.log import latest_roll
from rimward.queries.pages import pages
from rimward.queries.races import race
from rimward.queries.search import search
from rimward.rules.characters import totals
from rimward.rules.characters.character import with_species
from rimward.rules.characters.item import Service
from rimward.rules.characters.ledger import available
from rimward.rules.characters.stats import Stat
from rimward.rules.checks.modifier import Change, Modifier, Source
from rimward.rules.games import NARRATIVE
from rimward.rules.log import EntryKind
from rimward.rules.players.sheet import player_sheet
from rimward.rules.race import engine
from rimward.rules.things import ThingKind
from rimward.storage import backups
from rimward.storage.campaign import Campaign
from rimward.storage.notice import Topic
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.shell.screens import screens_of
from rimward.upgrades.version import VERSION
from tests.formats.examples import HERE, example, schema_of, sql_shape
from tests.helpers import files
from tests.helpers.contents import assert_whole, contents, id_of
from tests.helpers.driving import click, popover, reads
from tests.helpers.files import bring, named
from tests.helpers.racing import played

CAMPAIGNS = ("campaign-1", "evening-1")
SELA = "Sela Dunmar"


@pytest.fixture
def old(tmp_path):
    return lambda name: Path(shutil.copy(HERE / f"{name}.rimward", tmp_path))


@pytest.fixture
def evening(old):
    with Campaign(old("evening-1")) as campaign:
        yield campaign


def version(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


def within(old, new):
    """Whether all of the old output is in the new, which may have more keys."""
    if isinstance(old, dict):
        return all(within(value, new[key]) for key, value in old.items())
    return len(old) == len(new) and all(map(within, old, new)) if isinstance(old, list) else old == new


@pytest.mark.parametrize("name", [*CAMPAIGNS, "player-1"])
def test_opening_backs_up_converts_and_restamps(old, name):
    path = old(name)
    with closing(sqlite3.connect(path)) as database:
        log = database.execute("SELECT id, words FROM log_entry ORDER BY number").fetchall()
    with Campaign(path) as campaign:
        assert_whole(campaign)
        assert (campaign.undo_name, campaign.upgrade.kept) == (None, ())
        assert [each.id for each in reversed(journal(campaign, Filter()))] == [key for key, _ in log]
    assert (version(path), schema_of(path)) == (VERSION, sql_shape())
    (backup,) = backups.backups_of(path)
    restored = backups.restore(backup, path)
    assert (backup.before_upgrade, version(restored)) == (True, 1)
    with Campaign(path) as again:
        assert again.upgrade is None


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_every_total_stays_and_reading_changes_nothing(old, name, capsys, tmp_path):
    before, expected = (
        (path := old(name)).read_bytes(),
        json.loads((HERE / f"{name}.shown.json").read_bytes()),
    )
    assert main(["show", str(path), "--json"]) == 0
    assert within(expected, json.loads(capsys.readouterr().out))
    assert main(["export", str(path), str(tmp_path / "out.json")]) == 0
    assert (path.read_bytes(), backups.backups_of(path)) == (before, [])


def test_the_log_reads_as_it_did(evening):
    def timeless(data):
        # Version 1 summed initiative up with the roster, where there is now the order.
        return re.sub(r"\d\d:\d\d|\d\d \w+ \d{4}|(?<=The order is set).*", "", data.decode()).splitlines()

    written = as_markdown(evening, running_session(evening), for_gm=True)
    assert timeless(written) == timeless((HERE / "evening-1.md").read_bytes())
    assert "Zoë Marr → Dock enforcers 1 → Tolo-9 → Ysel Dorn → Sela Dunmar" in written.decode()
    assert [each.title for each in journal(evening, Filter("moon"))] == [f"{SELA} · Astrogation"]
    assert not any('"plan"' in row[-1] for row in contents(evening.path)[Topic.LOG])


def test_the_fight_goes_on(evening):
    rolled, bolt = latest_attack(evening), named(evening, "Bolt")
    assert list(map(rolled.label, rolled.effects)) == ["Linked hit"]
    wounds = character(evening, rolled.victim).wounds
    deal_hit(evening, rolled.entry_id, rolled.effects[0], 5)
    assert character(evening, rolled.victim).wounds == 2 * wounds
    apply_treatment(evening, waiting_treatment(evening, bolt.id).id)
    while running_encounter(evening).turns.round == 1:
        next_turn(evening)
    assert (bolt.is_droid, character(evening, bolt.id).wounds) == (True, 3 - 2 + 1)
    assert [each.serves_as for each in named(evening, SELA).items[-2:]] == [
        Service.STIMPACK,
        Service.MEDICAL_KIT,
    ]


def test_the_draw_and_the_chase_go_on(evening):
    drawn = latest_roll(evening, EntryKind.CONTEST)
    again = roll_again(evening, drawn.id, plans_of_the_tied(evening, [0, 1]))
    assert [each.pool.dice.count("b") for each in again.record.rolls] == [1, 0]
    assert [each.name for each in again.record.attempts] == [SELA, "A regular"]
    roll_round(evening)
    assert len(chase(evening).rounds) == 2


def test_the_race_is_flown_to_its_end(old):
    with Campaign(old("campaign-1")) as campaign:
        now, random = race(campaign), Random(1)
    assert any(lane.score or lane.waiting for lane in now.lanes)
    while engine.need(now):
        now = engine.answer(now, engine.automatic(now, random)).race
    assert now.finished


def test_importing_the_same_files_again_doubles_nothing(evening):
    def owned():
        return [
            (each.name, len(each.talents), len(each.items), len(each.specializations))
            for each in all_characters(evening)
        ]

    before = owned()
    given = {"pilot_xml": files.PILOT, "talents_xml": files.TALENTS, "armour_xml": files.ARMOUR}
    report = bring(
        evening, **given, guard_xml=files.GUARD, skiff_xml=files.SKIFF, foes_json=files.ADVERSARIES
    )
    assert (report.added, report.library_added, owned()) == ([], 0, before)


def assert_merged(sheet):
    assert (sheet.species_key, sheet.credits, available(sheet.ledger)) == (
        "BOTH",
        1100,
        125 - 20 - 25 - 30 + 15,
    )
    assert [each.name for each in sheet.specializations] == ["Scoundrel", "Gambler", "Pilot"]
    assert [(each.key, each.choice, each.ranks) for each in sheet.talents[2:]] == [("DEDI", "INT", 1)]
    assert [each.name for each in sheet.items] == ["Carbine", "Padded coat", "Stimpack", "Emergency medpac"]
    assert sheet.items[0].weapon.damage == 10


def test_a_file_sent_before_the_upgrade_merges_after_it(evening, old, tmp_path):
    reply = read_character_file(HERE / "reply-1.rimchar")
    merged = accept(evening, reply)
    assert (merged.conflicts, merged.duplicates, merged.character.gm_notes) == ((), (), "SECRET")
    assert_merged(merged.character)
    assert not review(evening, reply).has_news
    send(evening, {reply.character.id: tmp_path / "back.rimchar"})
    with Campaign(old("player-1")) as own:
        back = accept(own, read_character_file(tmp_path / "back.rimchar"))
    assert (back.conflicts, back.duplicates, back.character.career_key) == ((), (), "THEACE")
    assert_merged(back.character)


def test_an_old_file_takes_nothing_back(old):
    sent = read_character_file(example("character", 1))
    with Campaign(old("campaign-1")) as campaign:
        assert not review(campaign, sent).has_news
        changed = edit_character(
            campaign, sent.character.id, "all", lambda sheet: replace(with_species(sheet, "Gand"), talents=())
        )
        assert accept(campaign, sent).character == changed


@pytest.mark.parametrize("ending", ["json", "csv"])
def test_an_export_imports_whole(evening, make_campaign, ending):
    bring(fresh := make_campaign(gated=True), HERE / f"export-1.{ending}")
    for name in (SELA, "Bolt"):
        assert player_sheet(named(fresh, name)) == player_sheet(named(evening, name))


def test_a_scenario_plays_as_it_did(tmp_path):
    body = json.loads(example("scenario", 1).read_bytes())
    body["field"][1]["modifiers"] = {"PILOTSP": [{"change": "boost", "amount": 1, "source": "Gifted"}]}
    (path := tmp_path / "old.json").write_text(json.dumps(body))
    scenario = read_scenario(path)
    assert scenario.field[1].modifiers["PILOTSP"] == (Modifier(Change.BOOST, 1, Source("Gifted")),)
    assert scenario.field[1].vehicle.mounts[0].weapon.rating("LINKED") == 3
    assert played(scenario, seed=1)[-1].finished


def test_a_backup_that_version_1_made_is_listed_checked_and_restored(old):
    path = old("evening-1")
    backup = backups.back_up(path, id_of(path), datetime.now(UTC))
    assert backups.backups_of(path) == [backup]
    with Campaign(backups.restore_newest_good(path)) as campaign:
        assert named(campaign, SELA).credits == 1250


def test_the_backup_from_before_the_upgrade_is_never_thinned(evening):
    now = datetime.now(UTC)
    for minute in range(8):
        add_note(evening, "Another change")
        backups.back_up(evening.path, id_of(evening.path), now + timedelta(days=800, minutes=minute))
    assert backups.backups_of(evening.path)[-1].path == evening.upgrade.backup


def test_without_a_backup_nothing_is_upgraded(old, home):
    home.mkdir(exist_ok=True)
    (home / "Backups").write_text("A file in the folder's place")
    before = (path := old("evening-1")).read_bytes()
    with pytest.raises(Refusal, match="Cannot back up"):
        Campaign(path)
    assert path.read_bytes() == before


KILLED = """
import os, sys
from pathlib import Path
from rimward.storage import campaign, file

def durable(database, left=iter(range(int(sys.argv[2]), -1, -1))):
    # With no cache, converted pages reach the file before the commit.
    database.execute("PRAGMA cache_size = 1")
    database.set_trace_callback(lambda _: next(left) or os._exit(9))

file.make_durable = durable
campaign.Campaign(Path(sys.argv[1]))
"""


@pytest.mark.parametrize("statements", [6, 50, 110])
def test_a_kill_leaves_the_old_file(old, statements):
    def dump():
        with closing(sqlite3.connect(path)) as database:
            return version(path), database.execute("SELECT * FROM character, sqlite_master").fetchall()

    path = old("evening-1")
    before = dump()
    assert subprocess.run([sys.executable, "-c", KILLED, path, str(statements)]).returncode == 9
    assert dump() == before
    with Campaign(path) as campaign:
        assert_whole(campaign)


@pytest.fixture
def other_rules(monkeypatch):
    """As if this version gave everybody 2 more soak."""
    usual = totals.given_base
    monkeypatch.setattr(totals, "given_base", lambda which: usual(which) + 2 * (which is Stat.SOAK))


def test_a_total_that_new_rules_would_change_is_kept_reported_and_removable(other_rules, old, open_window):
    window = open_window(old("evening-1"))
    report = QApplication.activeModalWidget()
    assert f"{SELA}'s soak stays 4, though this version's rules make it 6." in reads(report)
    click(report, "Done")
    click(QApplication.activeModalWidget(), "Not now")
    window.context.sheet_wanted.emit(named(window.campaign, SELA).id)
    click(window, "Sources of Soak")
    assert "Soak 4" in reads(popover()) and f"{totals.KEPT} −2" in reads(popover())
    click(popover(), "Remove what was kept")
    assert "Soak 6" in reads(popover())
    merged = accept(window.campaign, read_character_file(HERE / "reply-1.rimchar"))
    assert (merged.conflicts, merged.character.kept_totals) == ((), {})


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_the_window_says_what_it_did_and_shows_every_screen(old, open_window, name):
    window = open_window(old(name))
    assert "was upgraded, and now needs Rimward 0.2.0 or later" in current_message(window)
    words = {screen.title: reads(window.go(screen)) for screen in screens_of(NARRATIVE)}
    assert all(SELA in words[title] for title in ("Table", "Encounter", "Journal"))


def test_preparation_notes_leave_the_log_and_become_pages(tmp_path):
    path = shutil.copy(Path(__file__).with_name("campaign-1.rimward"), tmp_path / "old.rimward")
    note = {
        "kind": "preparation",
        "at": "2026-03-04T19:00:00Z",
        "title": "The heist",
        "note": "Three guards\nOne vault",
    }
    with closing(sqlite3.connect(path)) as database, database:
        for key, more in (("a", {"audience": "gm"}), ("b", {"title": "The letter"})):
            database.execute(
                "INSERT INTO log_entry (id, kind, audience, words, tags, entry) "
                "VALUES (?, 'preparation', '', '', '', ?)",
                (key, json.dumps(note | more | {"id": key})),
            )
    with Campaign(path) as campaign:
        found = [(each.name, each.text, each.shared, each.written.day) for each in pages(campaign)]
        assert found == [("The heist", note["note"], False, 4), ("The letter", note["note"], True, 4)]
        assert "heist" not in repr(journal(campaign, Filter()))
        assert search(campaign, "vault").hits[0].thing.kind is ThingKind.PAGE
