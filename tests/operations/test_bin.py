import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from rimward.errors import Damaged, Refusal
from rimward.operations import encounters as preparing
from rimward.operations import fights
from rimward.operations.bin import delete_for_good, empty_bin, restore_from_bin
from rimward.operations.campaigns import change_rules
from rimward.operations.characters import delete_character, edit_character, set_portrait
from rimward.operations.handover import send
from rimward.operations.library import remove_from_library, save_library_entry
from rimward.operations.log import add_note, delete_note, set_note
from rimward.operations.pages import add_page, add_picture, delete_page
from rimward.operations.vehicles import add_vehicle, delete_vehicle, edit_vehicle
from rimward.queries.bin import binned
from rimward.queries.campaigns import overview, rulebook
from rimward.queries.characters import character, everyone, scene
from rimward.queries.encounters import encounter, encounters, fighters
from rimward.queries.journal import Filter, journal
from rimward.queries.library import library
from rimward.queries.vehicles import vehicle
from rimward.rules.characters.character import Kind
from rimward.rules.characters.item import Item
from rimward.rules.characters.talent import Talent
from rimward.rules.characters.weapon import Weapon
from rimward.rules.vehicles.vehicle import Mount, Vehicle
from rimward.storage import backups, search_index
from rimward.storage.campaign import Campaign
from rimward.upgrades import ladder
from rimward.upgrades.bin_contents import BinContents
from rimward.upgrades.raw import convert_column
from tests.helpers import files
from tests.helpers.contents import assert_whole, contents
from tests.helpers.fixtures import add


class Cast:
    """A PC who was sent, and an adversary with a ship, a copy of whom waits in an ambush."""

    def __init__(self, campaign):
        self.pc, self.npc = add(campaign, "Kessa"), add(campaign, "Vex", Kind.RIVAL, ranks={"ASTRO": 3})
        for who in (self.pc, self.npc):
            set_portrait(campaign, who, bytes(range(256)))
        send(campaign, {self.pc: campaign.path.with_suffix(".rimchar")})
        gun = Mount("Cannon", Weapon("GUNN"), gunner=self.npc)
        self.ship = add_vehicle(campaign, Vehicle("Gull", pilot=self.npc, mounts=(gun,))).id
        self.fight = preparing.add_encounter(campaign, "Ambush", "From the roof").id
        self.copy = preparing.add_copy(campaign, self.fight, self.npc, hidden=True)
        preparing.add_in_person(campaign, self.fight, self.npc, hidden=True)
        self.note, self.page = add_note(campaign, "The crate is ticking").id, add_page(campaign, "Page").id
        add_picture(campaign, self.page, "map.png", b"map")
        self.talent, self.item = Talent("Knack"), Item("Rope")
        for entry in (self.talent, self.item):
            save_library_entry(campaign, entry)


DELETIONS = {
    "Player character": lambda campaign, cast: delete_character(campaign, cast.pc),
    "NPC": lambda campaign, cast: delete_character(campaign, cast.npc),
    "NPC of Ambush": lambda campaign, cast: preparing.remove_combatant(campaign, cast.fight, cast.copy),
    "Vehicle": lambda campaign, cast: delete_vehicle(campaign, cast.ship),
    "Encounter": lambda campaign, cast: preparing.delete_encounter(campaign, cast.fight),
    "Note": lambda campaign, cast: delete_note(campaign, cast.note),
    "Page": lambda campaign, cast: delete_page(campaign, cast.page),
    "Library talent": lambda campaign, cast: remove_from_library(campaign, cast.talent),
    "Library gear": lambda campaign, cast: remove_from_library(campaign, cast.item),
}


@pytest.fixture
def cast(campaign):
    return Cast(campaign)


def bring_back(campaign, name=""):
    return restore_from_bin(campaign, next(each for each in binned(campaign) if name in each.name).id)


def in_the_fight(campaign, cast):
    return [each.id for each in fighters(campaign, encounter(campaign, cast.fight))]


@pytest.mark.parametrize("kind", DELETIONS)
def test_each_kind_comes_back_whole_another_day_and_that_can_be_undone(campaign, cast, kind):
    before = contents(campaign.path)
    DELETIONS[kind](campaign, cast)
    campaign.close()
    deleted = contents(campaign.path)
    with Campaign(campaign.path) as later:
        assert [each.kind for each in binned(later)] == [kind]
        assert_whole(later)
        bring_back(later)
        assert contents(later.path) == before
        assert_whole(later)
        later.undo()
        assert contents(later.path) == deleted


def test_places_come_back_after_the_ship_and_the_encounter_were_stored_without_them(campaign, cast):
    ship, fight = vehicle(campaign, cast.ship), encounter(campaign, cast.fight)
    delete_character(campaign, cast.npc)
    edit_vehicle(campaign, cast.ship, "notes", lambda old: replace(old, notes="Dented"))
    fights.start_encounter(campaign, cast.fight)
    fights.end_encounter(campaign)
    bring_back(campaign)
    assert vehicle(campaign, cast.ship) == replace(ship, notes="Dented")
    assert encounter(campaign, cast.fight) == fight


def test_a_seat_that_another_has_taken_stays_theirs(campaign, cast):
    delete_character(campaign, cast.npc)
    edit_vehicle(campaign, cast.ship, "pilot", lambda old: replace(old, pilot=cast.pc))
    bring_back(campaign)
    ship = vehicle(campaign, cast.ship)
    assert (ship.pilot, ship.mounts[0].gunner) == (cast.pc, cast.npc)


@pytest.mark.parametrize("is_over", [False, True])
def test_a_copy_deleted_in_a_fight_is_in_the_scene_only_while_that_runs(campaign, cast, is_over):
    fights.start_encounter(campaign, cast.fight)
    delete_character(campaign, cast.copy)
    if is_over:
        fights.end_encounter(campaign)
    bring_back(campaign)
    assert cast.copy in in_the_fight(campaign, cast)
    assert (cast.copy in [each.id for each in scene(campaign)]) != is_over


def test_a_copy_brings_its_encounter_back_or_else_stands_alone(campaign, cast):
    preparing.remove_combatant(campaign, cast.fight, cast.copy)
    preparing.delete_encounter(campaign, cast.fight)
    assert bring_back(campaign, "Vex") == "“Vex 1” is back. “Ambush” is back."
    assert in_the_fight(campaign, cast) == [cast.copy, cast.npc]
    campaign.undo()
    delete_for_good(campaign, next(each.id for each in binned(campaign) if each.name == "Ambush"))
    bring_back(campaign)
    assert cast.copy in [each.id for each in everyone(campaign)]
    assert_whole(campaign)


def test_a_fight_on_the_spot_goes_to_the_bin_only_with_something_in_it(campaign):
    add(campaign, "Kessa")
    for notes in ("", "They dropped a key"):
        fights.start_on_the_spot(campaign)
        preparing.set_encounter_notes(campaign, encounters(campaign)[0].id, notes)
        fights.end_encounter(campaign)
        assert len(binned(campaign)) == bool(notes)
    bring_back(campaign)
    assert [(each.notes, each.improvised) for each in encounters(campaign)] == [(notes, False)]


def test_the_last_note_comes_back_in_its_place_and_is_found(campaign):
    delete_note(campaign, add_note(campaign, "first words").id)
    set_note(campaign, add_note(campaign, "later").id, "later words")
    assert (binned(campaign)[0].name, journal(campaign, Filter("first"))) == ("first words", ())
    bring_back(campaign)
    assert [each.note for each in journal(campaign, Filter("words"))] == ["later words", "first words"]


def test_a_character_comes_back_fitted_to_the_rules_of_the_day(campaign, cast):
    delete_character(campaign, cast.npc)
    change_rules(campaign, replace(rulebook(campaign), gated=True, bubbles=(1, 2, 7, 8, 9)))
    assert "Vex is now level 7" in bring_back(campaign)
    assert character(campaign, cast.npc).ranks == {"ASTRO": 3}


def test_one_that_was_imported_again_changes_places_with_the_deleted_one(campaign):
    files.bring(campaign, a_xml=files.PILOT)
    (who,) = (each.id for each in everyone(campaign))
    edit_character(campaign, who, "notes", lambda old: replace(old, gm_notes="Owes us"))
    delete_character(campaign, who)
    files.bring(campaign, a_xml=files.PILOT)
    assert "is now in the bin" in bring_back(campaign)
    assert (character(campaign, who).gm_notes, len(binned(campaign))) == ("Owes us", 1)
    assert_whole(campaign)


def test_a_library_entry_whose_key_was_taken_gets_its_own(campaign):
    save_library_entry(campaign, old := Item("Rope", key="own:rope"))
    remove_from_library(campaign, old)
    save_library_entry(campaign, Item("Rope", key="own:rope"))
    bring_back(campaign)
    assert len({each.key for each in list(library(campaign))}) == 2


def test_emptying_can_be_undone(campaign, cast):
    delete_character(campaign, cast.pc)
    (thing,) = binned(campaign)
    empty_bin(campaign)
    with pytest.raises(Refusal, match="no longer in the bin"):
        restore_from_bin(campaign, thing.id)
    campaign.undo()
    assert binned(campaign) == (thing,)


def test_a_backup_has_the_bin_and_a_copy_has_no_trace_of_it(campaign, tmp_path):
    files.bring(campaign, a_xml=files.PILOT)
    (pilot,) = everyone(campaign)
    delete_character(campaign, pilot.id)
    backup = backups.back_up(campaign.path, overview(campaign).id, datetime.now(UTC))
    with Campaign(backups.restore(backup, campaign.path)) as restored:
        bring_back(restored)
        assert everyone(restored) == (pilot,)
    add(campaign, "Kessa")
    campaign.save_copy(copy := tmp_path / "copy.rimward")
    assert pilot.name.encode() not in copy.read_bytes()
    with Campaign(copy) as sent:
        assert binned(sent) == ()
        files.bring(sent, a_xml=files.PILOT)
        assert pilot in everyone(sent)


def test_damage_in_the_bin_is_refused_by_name_and_makes_no_backup(campaign, cast):
    delete_character(campaign, cast.pc)
    campaign.close()
    with closing(sqlite3.connect(campaign.path)) as database, database:
        database.execute("""UPDATE bin SET contents = replace(contents, '"subtitle"', '"rubtitle"')""")
    with Campaign(campaign.path) as damaged:
        with pytest.raises(Damaged, match="Kessa in the bin"):
            bring_back(damaged)
        with pytest.raises(Damaged, match="“Kessa” in the bin"):
            backups.back_up(damaged.path, overview(damaged).id, datetime.now(UTC))


def test_what_is_in_the_bin_passes_through_a_later_step_that_knows_nothing_of_it(campaign, cast, monkeypatch):
    def to_3(database):
        database.execute("ALTER TABLE portrait RENAME COLUMN image TO picture")
        database.execute("CREATE TABLE memo (id, words)")
        database.execute("INSERT INTO memo SELECT id, words FROM log_entry WHERE kind = 'note'")
        database.execute("INSERT INTO memo VALUES ('welcome', '')")
        database.execute("DELETE FROM log_entry WHERE kind = 'note'")
        for table, column in (("character", "sheet"), ("vehicle", "vehicle")):
            convert_column(database, table, column, lambda value: value.update(notes="Converted"))

    delete_character(campaign, cast.npc)
    delete_note(campaign, cast.note)
    campaign.close()
    monkeypatch.setattr(ladder, "VERSION", 3)
    monkeypatch.setitem(ladder._STEPS, 3, replace(ladder._STEPS[2], campaign=to_3))
    with closing(sqlite3.connect(campaign.path)) as database:
        search_index.drop(database)
        ladder.upgrade_campaign(database, 2)
        npc, page = (BinContents.read(each) for (each,) in database.execute("SELECT contents FROM bin"))
    assert [(table, row["id"]) for table, row in page.rows] == [("memo", cast.note)]
    assert [table for table, _ in (*npc.rows, *npc.places)] == [
        "character",
        "portrait",
        "encounter",
        "vehicle",
    ]
    assert "Converted" in npc.rows[0][1]["sheet"] and "Converted" in npc.places[1][1]["vehicle"]
    assert npc.rows[1][1]["picture"] == bytes(range(256))
