"""Game data that is imported once on a computer, and the library that a GM gives out."""

from dataclasses import replace

import pytest
from PySide6.QtWidgets import QFileDialog, QListView

from rimward.operations.advancement import award_xp
from rimward.operations.characters import edit_character
from rimward.operations.game_data import remove_game_data
from rimward.operations.library import save_library_entry
from rimward.operations.own_files import own_files
from rimward.queries.characters import party
from rimward.queries.library import catalogue, library, sheet_updates
from rimward.queries.vehicles import vehicles
from rimward.rules.characters.item import Item
from rimward.rules.characters.ledger import available
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import Talent
from rimward.rules.mechanisms.rule import raises
from rimward.ui.shell.screens import LIBRARY, VEHICLES
from tests.helpers import data_set
from tests.helpers.data_set import VEY, zipped
from tests.helpers.driving import (
    click,
    click_row,
    find,
    menu,
    open_sheet,
    pick,
    popover,
    reads,
    type_into,
)
from tests.helpers.files import bring
from tests.helpers.sending import dialog, drop, named

pytestmark = pytest.mark.opens_blank


def bring_in(window, path):
    drop(window, path)
    report = reads(popover())
    click(popover(), "Done")
    return report


def has_molefolk(campaign):
    return catalogue(campaign).find("species", "MOLE") is not None


def test_one_drop_serves_every_campaign_until_the_copy_is_removed(window, make_campaign, tmp_path):
    other = make_campaign()
    assert "kept on this computer" in bring_in(window, zipped(tmp_path))
    menu(window, "Undo")
    assert (library(window.campaign).species, has_molefolk(window.campaign), has_molefolk(other)) == (
        (),
        True,
        True,
    )
    menu(window, "Redo")
    menu(window, "Game data")
    assert "1 species" in reads(dialog(window))
    click(dialog(window), "Remove it")
    click(popover(), "Remove the game data")
    assert (has_molefolk(window.campaign), has_molefolk(other)) == (True, False)


def test_the_copy_is_replaced_only_when_that_is_asked(open_window, make_campaign, tmp_path, monkeypatch):
    window, campaign = open_window(), make_campaign()
    bring_in(window, zipped(tmp_path))
    (path := tmp_path / "Talents.xml").write_text(data_set.talents())
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(path)], ""))
    for clicks, is_left in (([], True), (["Replace what is here"], False)):
        menu(window, "Game data")
        for each in (*clicks, "Choose a zip"):
            click(dialog(window), each)
        click(popover(), "Done")
        assert has_molefolk(campaign) == is_left


def test_its_vehicles_are_offered_and_not_added(window, tmp_path):
    before = len(vehicles(window.campaign))
    bring_in(window, zipped(tmp_path))
    assert len(vehicles(window.campaign)) == before
    pick(window.go(VEHICLES), "Bestiary", "barge")
    assert [each.silhouette for each in vehicles(window.campaign) if each.name == "Ore barge"] == [4]


def test_a_players_character_is_completed_in_place_and_outlives_the_copy(open_window, tmp_path, monkeypatch):
    (path := tmp_path / "vey.xml").write_text(VEY)
    chosen = [str(path)]
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (chosen, ""))
    click(window := open_window(), "Edit my character")
    click(window, "Import from OggDude")
    click(popover(), "Done")
    award_xp(window.campaign, [named(window, "Vey").id], 15, "The heist")
    chosen.append(str(zipped(tmp_path)))
    menu(window, "Edit my character")
    click(window, "Import from OggDude")
    click(popover(), "Done")
    assert ([each.stem for each in own_files()], available(named(window, "Vey").ledger)) == (["Vey"], 45)
    remove_game_data()
    window.close()
    click(window := open_window(), "Talents")
    click(window, "Tree of Tunneller")
    click(window, "Toughened, row 2")
    click(window, "Buy for 10 XP")
    assert [each.name for each in named(window, "Vey").talents] == ["Grit", "Long Ears", "Toughened"]


def test_a_changed_source_is_offered_on_the_sheet(window, tmp_path):
    (path := tmp_path / "vey.xml").write_text(VEY)
    for each in (zipped(tmp_path), path):
        bring_in(window, each)
    bring_in(
        window, zipped(tmp_path, **{"Data/Specializations/Tunneller.xml": data_set.specialization(price=12)})
    )
    vey = open_sheet(window, "Vey")
    assert vey().trees[0].cells[-1].price == 10
    click(window, "Updates from the library")
    click(popover(), "Update Tunneller")
    assert (vey().trees[0].cells[-1].price, "update" in reads(window)) == (12, False)


def test_a_house_rule_reaches_a_player_in_the_gms_library(window, player, post):
    screen = window.go(LIBRARY).definitions
    type_into(screen, "Search the library", "stimpack")
    click_row(find(screen, "Library", QListView), "Stimpack")
    click(screen, "Change it for this campaign")
    type_into(screen, "Price", "40")
    menu(window, "Give the library")
    bring_in(player, post / "reply.rimlib")
    click(player, "Shop")
    type_into(player, "Search the shop", "stimpack", enter=False)
    click(player, "Buy")
    assert party(player.campaign)[0].credit_ledger[-1].amount == -40


def test_the_gm_sees_all_of_a_new_character_and_which_rank_the_gate_locks(
    window, open_window, post, settings
):
    settings.change(reopen=None)
    click(player := open_window(), "Edit my character")
    click(player, "Narrative dice")
    type_into(dialog(player), "Name", "Ro")
    click(dialog(player), "Free entry")
    extra = {"ranks": {"COOL": 4}, "talents": (Talent("Grit"),), "items": (Item("Sabacc deck"),)}
    edit_character(player.campaign, named(player, "Ro").id, "sheet", lambda old: replace(old, **extra))
    click(player, "Send to GM")
    drop(window, post / "reply.rimchar")
    told = reads(dialog(window))
    assert all(each in told for each in ("Brawn 2", "Grit", "Sabacc deck", "Wound threshold"))
    assert "Cool 4" in next(each for each in told.splitlines() if "level 3" in each)


def test_a_campaigns_own_words_for_a_talent_are_no_update_but_its_own_rules_are(window, tmp_path):
    grit = replace(catalogue(window.campaign).find("talents", "GRIT"), text="Keeps going.")
    save_library_entry(window.campaign, grit)
    known = data_set.xml(
        "Talent", data_set.SOURCE, Key="GRIT", Name="Grit", Description="Theirs.", Ranked="true"
    )
    bring(
        window.campaign, zipped(tmp_path, **{"Data/Talents.xml": data_set.xml("Talents", known)}), vey_xml=VEY
    )
    assert sheet_updates(window.campaign, named(window, "Vey").id) == []
    save_library_entry(window.campaign, replace(grit, own_rules=(raises(Stat.STRAIN_THRESHOLD, 2),)))
    open_sheet(window, "Vey")
    click(window, "Updates from the library")
    told = [each for each in reads(popover()).splitlines() if "in the library" in each]
    assert "Grit, rules: Strain threshold +1 here, Strain threshold +2 in the library" in told
    assert (len(told), "ranked" in str(told)) == (len(set(told)), False)
