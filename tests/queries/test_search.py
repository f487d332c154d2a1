import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from rimward.errors import Damaged
from rimward.exchange.library_file import library_file, write_library_file
from rimward.operations.bin import restore_from_bin
from rimward.operations.characters import delete_character, edit_character
from rimward.operations.encounters import add_copy, add_encounter, remove_combatant
from rimward.operations.game_sessions import set_recap, start_session
from rimward.operations.library import add_library_entry
from rimward.operations.log import add_note, set_note
from rimward.operations.pages import add_page
from rimward.operations.rolls import roll_check
from rimward.operations.vehicles import add_vehicle
from rimward.queries.bin import binned
from rimward.queries.campaigns import rulebook
from rimward.queries.game_data import game_data_path
from rimward.queries.game_sessions import running_session
from rimward.queries.loot import goods_of
from rimward.queries.search import mentioning, previews, search
from rimward.rules.characters.character import ObligationOrDuty
from rimward.rules.characters.credits import CreditEntry
from rimward.rules.characters.item import Item
from rimward.rules.characters.talent import Talent
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.definitions.library import Library
from rimward.rules.loot.stash import PARTY_STASH
from rimward.rules.things import ThingKind
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage import search_index
from rimward.storage.campaign import Campaign
from tests.helpers.contents import assert_whole
from tests.helpers.fixtures import add
from tests.helpers.looting import award, give
from tests.helpers.mishaps import from_another_computer, overwrite
from tests.helpers.searching import found, neevo, npc, write_page


def write_recap(campaign, title, recap):
    start_session(campaign, [add(campaign, "Kessa")], title)
    set_recap(campaign, running_session(campaign).id, recap)


def test_the_rodian_is_found_however_he_is_asked_for(campaign):
    neevo(campaign)
    npc(campaign, "Owl", concept="Rodian who owns a bar")
    for typed in ("rodian owe", "OWED ródian", "rod owing", "2500", "what do we owe that Rodian?", "Neevo's"):
        assert found(campaign, typed) == ["Neevo Tarsk"], typed
    assert found(campaign, "rodian sandwich") == []
    closest = search(campaign, "which Rodian did we owe for the sandwiches?")
    assert closest.is_partial and [each.thing.name for each in closest.hits[:2]] == ["Neevo Tarsk", "Owl"]


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("Twi’lek", "twilek"),
        ("Twi'lek", "twi’lek"),
        ("Twilek", "Twi'lek"),
        ("Sévé", "seve"),
        ("Se\u0301ve\u0301", "SÉVÉ"),
        ("Straße", "strasse"),
        ("Андрей", "андрей"),
        ("한국어", "한국어"),
        ("Οδυσσέας", "Οδυσσέας"),
        ("hold-out", "hold-out"),
        ("Quill's", "quill"),
    ],
)
def test_spellings_meet_on_sheets_and_in_the_log(campaign, written, typed):
    npc(campaign, "Somebody", story=f"About {written} and so on")
    add_note(campaign, f"About {written} and so on")
    hits = search(campaign, typed).hits[:2]
    assert [each.thing.name for each in hits] == ["Somebody", "Note"]
    assert all([piece.text for piece in each.excerpt(60) if piece.is_match] == [written] for each in hits)


def test_all_the_text_of_a_sheet_is_searched_and_none_of_its_keys(campaign):
    texts = {
        name: f"zz{name.replace('_', '')}" for name in ("alias", "story", "notes", "gm_notes", "motivation")
    }
    who = npc(
        campaign,
        "Somebody",
        obligations=(ObligationOrDuty("zzdebt", text="zzhutt"),),
        talents=(Talent("zzknack", text="zztrick"),),
        items=(Item("zzlamp", text="zzbright"),),
        credit_ledger=(CreditEntry(on=campaign.clock().date(), amount=5, reason="zzbribe"),),
        **texts,
    )
    for word in (*texts.values(), "zzdebt", "zzhutt", "zzknack", "zztrick", "zzlamp", "zzbright", "zzbribe"):
        assert found(campaign, word) == ["Somebody"], word
    assert found(campaign, who) == found(campaign, "wounds", ThingKind.CHARACTER) == []


def test_every_kind_is_found_and_the_campaigns_own_come_first(campaign):
    stock = [npc(campaign, "Zorba thug"), npc(campaign, "Thug", notes="Works for Zorba")]
    with campaign.step("Move to the bestiary"):
        to_stock = "UPDATE character SET sheet = json_set(sheet, '$.stock', json('true')) WHERE id IN (?, ?)"
        campaign.file.database.execute(to_stock, stock)
    add_library_entry(campaign, Item("Zorba's ring"))
    add_note(campaign, "Zorba called")
    write_recap(campaign, "Cargo", "They met Zorba")
    add_vehicle(campaign, Vehicle("Barge", notes="Zorba"))
    add_encounter(campaign, "Ambush", "Zorba waits")
    write_page(campaign, "Leads", "Ask Zorba")
    npc(campaign, "Aide", gm_notes="Spies on Zorba")
    write_page(campaign, "Zorba's palace")
    roll_check(campaign, CheckPlan(Approach(npc(campaign, "Zorba"), "COOL")))
    names = found(campaign, "zorba")
    assert names[:4] == ["Zorba", "Zorba's palace", "Aide", "Leads"]
    assert set(names[4:7]) == {"Barge", "Ambush", "Session 1 · Cargo"}
    assert names[7:11] == ["Note", "Zorba thug", "Zorba's ring", "Thug"] and "Cool" in names[11]
    award(campaign, "Zorba's cup", PARTY_STASH)
    for kind in ThingKind:
        assert {each.thing.kind for each in search(campaign, "zorba", kind).hits} == {kind}


def test_a_crowd_does_not_bury_the_library(campaign):
    for number in range(4):
        npc(campaign, f"Guard {number}", talents=(Talent("Grit"),))
    result = search(campaign, "grit", most=3)
    assert result.has_more and [each.label for each in result.hits[:4]] == [*["Character"] * 3, "Talent"]


def test_the_computers_game_data_is_found_once_it_comes(campaign):
    assert found(campaign, "zzlamp") == []
    game_data_path().parent.mkdir(parents=True, exist_ok=True)
    lamp = Item("Lantern", text="A zzlamp")
    write_library_file(game_data_path(), library_file(rulebook(campaign), Library.of([lamp]), {}, ()))
    (hit,) = search(campaign, "zzlamp").hits
    assert (hit.thing.name, hit.thing.id) == ("Lantern", hit.definition.id)


def test_copies_find_their_encounter_and_are_not_listed(campaign):
    fight = add_encounter(campaign, "Ambush").id
    copy = add_copy(campaign, fight, neevo(campaign))
    assert found(campaign, "neevo") == ["Neevo Tarsk", "Ambush"]
    remove_combatant(campaign, fight, copy)
    assert found(campaign, "neevo") == ["Neevo Tarsk"]
    campaign.undo()
    assert found(campaign, "neevo") == ["Neevo Tarsk", "Ambush"]
    assert_whole(campaign)


def test_it_follows_edits_undo_redo_and_the_bin(campaign):
    who = neevo(campaign)
    edit_character(campaign, who, "notes", lambda old: replace(old, gm_notes="Paid off"))
    for change, names in (
        (lambda: None, []),
        (campaign.undo, ["Neevo Tarsk"]),
        (campaign.redo, []),
        (campaign.undo, ["Neevo Tarsk"]),
        (lambda: delete_character(campaign, who), []),
        (lambda: restore_from_bin(campaign, binned(campaign)[0].id), ["Neevo Tarsk"]),
    ):
        change()
        assert found(campaign, "rodian owe") == names
        assert_whole(campaign)


def test_a_wound_writes_nothing_to_the_index(campaign):
    who = neevo(campaign)
    index = "SELECT * FROM search_index_data"
    before = campaign.file.database.execute(index).fetchall()
    edit_character(campaign, who, "wounds", lambda old: replace(old, wounds=3))
    assert campaign.file.database.execute(index).fetchall() == before


def test_it_reads_the_mirror_and_then_the_file_that_came_from_outside(campaign):
    theirs = from_another_computer(campaign.path, lambda other: npc(other, "Zorba"))
    neevo(campaign)
    overwrite(campaign.path, theirs)
    assert (found(campaign, "neevo"), found(campaign, "zorba")) == (["Neevo Tarsk"], [])
    campaign.file.catch_up()
    assert (found(campaign, "neevo"), found(campaign, "zorba")) == ([], ["Zorba"])


def test_a_copy_is_indexed_and_keeps_no_word_of_what_was_deleted(campaign, tmp_path):
    neevo(campaign)
    delete_character(campaign, npc(campaign, "Spy", gm_notes="xyzzyqq"))
    campaign.save_copy(path := tmp_path / "copy.rimward")
    assert b"yzzyqq" not in path.read_bytes()
    with Campaign(path) as copy:
        assert found(copy, "rodian owe") == ["Neevo Tarsk"]


@pytest.mark.parametrize("read_only", [True, False])
def test_an_old_campaign_is_indexed_by_the_upgrade(tmp_path, read_only):
    path = Path(shutil.copy(Path(__file__).parents[1] / "formats" / "evening-1.rimward", tmp_path))
    with Campaign(path, read_only=read_only) as old:
        assert found(old, "cargo labels")[0] == "Kessa Varn"


def test_a_damaged_sheet_stops_no_search(campaign):
    broken = npc(campaign, "Rodian twin")
    neevo(campaign)
    with closing(sqlite3.connect(campaign.path)) as database, database:
        database.execute("UPDATE character SET sheet = '{' WHERE id = ?", (broken,))
    with Campaign(campaign.path, read_only=True) as again:
        assert found(again, "rodian", ThingKind.CHARACTER) == ["Neevo Tarsk"]


def test_a_file_without_its_index_is_refused_by_name(campaign):
    with campaign.step("Tamper"):
        search_index.drop(campaign.file.database)
    with pytest.raises(Damaged, match="lost its index"):
        search(campaign, "rodian")


def test_nothing_typed_is_query_syntax(campaign):
    neevo(campaign)
    assert found(campaign, 'neevo" (tarsk*') == ["Neevo Tarsk"] and found(campaign, "neevo NOT zzz") == []
    random = Random(1)
    parts = [*"\"'*^:(){}-+,.?_ \u0301\u0e31½ﷺ🎲\ue000", " OR ", " NEAR ", "names", "what ", "ne", "1"]
    for _ in range(300):
        typed = "".join(random.choices(parts, k=random.randint(1, 6)))
        assert all(
            each.thing.name and each.excerpt(40) is not None for each in search(campaign, typed, most=1).hits
        )
        assert mentioning(campaign, typed) == []


def test_mentions_are_links_and_not_bare_names(campaign):
    npc(campaign, "Aide", gm_notes="Spies on @sévé o’dal's ship")
    npc(campaign, "Bystander", notes="Sévé O'Dal, not @Sévé O'Dalton or [[Sévé O'Dal the Younger]]")
    add_vehicle(campaign, Vehicle("Barge", notes="[[Sévé O'Dal|her]]"))
    add_encounter(campaign, "Ambush", "**@SÉVÉ O'DAL** waits")
    write_recap(campaign, "", "They met [[Sévé O'Dal]].")
    write_page(campaign, "Leads", "@Sévé O'Dal")
    note = add_note(campaign, "Ask @Sévé O'Dal")
    roll = roll_check(campaign, CheckPlan(Approach(npc(campaign, "Sévé O'Dal"), "COOL")))
    set_note(campaign, roll.id, "@Sévé O'Dal lied")
    things = mentioning(campaign, "Sévé O'Dal")
    assert [each.name for each in things[:4]] == ["Aide", "Ambush", "Barge", "Session 1"]
    assert [each.id for each in things[4:]] == [roll.id, note.id]


def test_the_game_datas_vehicles_are_found_and_linked(campaign):
    assert found(campaign, "zzsled") == []
    game_data_path().parent.mkdir(parents=True, exist_ok=True)
    sled = Vehicle("Zzsled", notes="For glaciers", silhouette=2)
    write_library_file(game_data_path(), library_file(rulebook(campaign), Library.of([]), {}, (sled,)))
    (hit,) = search(campaign, "glacier", ThingKind.VEHICLE).hits
    assert (hit.label, found(campaign, "zzsled")) == ("Bestiary", ["Zzsled"])
    assert previews.vehicle_figures(campaign, hit.thing.id)[0] == "Silhouette 2"
    assert add_page(campaign, text="A @Zzsled").links == {"zzsled": hit.thing.id}


def test_goods_are_found_in_the_stash_and_in_a_hold_for_as_long_as_they_are_there(campaign):
    ship, kessa = add_vehicle(campaign, Vehicle("Kestrel")).id, add(campaign, "Kessa")
    award(campaign, "2 thermal detonators", PARTY_STASH)
    assert found(campaign, "thermal detonator")[0] == "The party's stash"
    give(campaign, PARTY_STASH, goods_of(campaign, PARTY_STASH)[0].name, 2, ship)
    assert found(campaign, "detonator", ThingKind.STASH) == ["The hold of Kestrel"]
    give(campaign, ship, goods_of(campaign, ship)[0].name, 2, kessa)
    assert found(campaign, "detonator", ThingKind.STASH) == []
    campaign.undo()
    assert found(campaign, "detonator")[0] == "The hold of Kestrel"
