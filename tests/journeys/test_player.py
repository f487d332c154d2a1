"""A player makes a character, keeps it, and passes it to the GM and back."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from rimward.operations.advancement import award_xp
from rimward.operations.belongings import SheetList, save_belonging
from rimward.operations.characters import edit_character
from rimward.operations.own_files import own_files
from rimward.queries.characters import character, party
from rimward.queries.log import latest_roll
from rimward.rules.characters.item import Item
from rimward.rules.log import EntryKind
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.parts.sheet.notes import GmNotes
from tests.helpers.driving import (
    click,
    click_row,
    find,
    menu,
    open_sheet,
    popover,
    press,
    reads,
    shortcut,
    shown,
    type_into,
)
from tests.helpers.sending import dialog, drop, named

pytestmark = pytest.mark.opens_blank


def edit(window, who, **changes):
    edit_character(window.campaign, who, "sheet", lambda old: replace(old, **changes))


def test_xp_is_awarded_spent_corrected_and_refunded_on_the_sheet(window):
    menu(window, "New player character")
    click(window, "Advancement")
    click(window, "Award XP")
    type_into(popover(), "Reason", "The heist", enter=False)
    type_into(popover(), "XP", "100")
    click(window, "Buy Cool 1")
    click(window, "Buy Cool 2")
    click_row(find(window, "XP ledger"), "Cool 1")
    click(popover(), "Refund")
    click_row(find(window, "XP ledger"), "The heist")
    type_into(popover(), "XP", "90")
    assert named(window, "New character").ranks == {"COOL": 1}
    assert "80 of 90 XP left" in reads(window)


def test_a_d20_player_makes_a_character_levels_up_and_finds_it_again(open_window):
    window = open_window()
    click(window, "Edit my character")
    click(window, "Galactic Adventures")
    guide = dialog(window)
    type_into(guide, "Name", "Ro")
    type_into(guide, "Aim", "3")
    for skill in ("Gunnery", "Piloting", "Stealth"):
        press(find(guide, f"{skill} bubbles"), Qt.Key.Key_1)
    assert "1 expertise pick more" in current_message(guide)
    click(guide, "Create the character")
    click(window, "Advancement")
    click(window, "Award XP")
    type_into(popover(), "XP", "500")
    assert "level 2, which opens the bubble numbered 2" in current_message(window)
    type_into(window, "Extra picks from the GM", "1")
    assert reads(window).count("3 expertise picks left") == 2
    window.close()
    again = open_window()
    assert again.for_player
    assert (named(again, "Ro").ranks, named(again, "Ro").characteristics["AIM"]) == (
        {"GUNN": 1, "PILOT": 1},
        3,
    )
    menu(again, "Edit my character")
    click_row(find(again, "My characters"), "Ro")
    assert named(again, "Ro").level == 2


def test_a_player_rolls_from_the_sheet_and_sees_nothing_of_the_gms(player):
    click(player, "Roll Cool")
    click(player.player.drawer, "Hard")
    assert "Destiny" not in reads(player)
    shortcut(player, "Ctrl+R")
    assert "Hard" in latest_roll(player.campaign, EntryKind.ROLL).record.against
    press(player.player.drawer, Qt.Key.Key_Escape)
    assert player.player.drawer.isHidden()
    for tab in ("Story", "Notes"):
        click(player, tab)
        assert not shown(player, GmNotes)
    offered = {action.label for action, item in player.menu_items.items() if item.isVisible()}
    assert {"Undo", "Roll", "Send to GM…"} <= offered
    assert not {"Table", "Rules", "New NPC", "Delete the character", "Send to the players…"} & offered


def test_the_gm_reviews_a_dropped_file_and_keeps_what_happened_at_the_table(window, player, post):
    who = party(player.campaign)[0].id
    edit(player, who, strain=7, wounds=1, story="Born on a barge")
    click(player, "Send to GM")
    edit(window, who, strain=8, wounds=9)
    award_xp(window.campaign, [who], 15, "The heist")
    before = party(window.campaign)
    drop(window, post / "reply.rimchar")
    assert "Born on a barge" in reads(dialog(window))
    click(dialog(window), "The player's: 7")
    click(dialog(window), "Accept")
    assert party(window.campaign) == (replace(before[0], strain=7, story="Born on a barge"), *before[1:])
    drop(window, post / "reply.rimchar")
    assert "nothing new" in current_message(window)
    menu(window, "Send to the players")
    drop(player, post / f"{before[0].name} (from the GM).rimchar", over=find(player, "Name"))
    assert "+15 XP for “The heist”" in reads(dialog(player))
    click(dialog(player), "Accept")
    assert character(player.campaign, who) == replace(character(window.campaign, who), gm_notes="")
    menu(window, "Undo")
    assert party(window.campaign) == before


def test_credits_typed_on_both_sides_add_up_and_the_same_loot_is_asked_about(window, player, post):
    who = party(player.campaign)[0]
    open_sheet(window, who.name)
    for side, typed in ((window, str(who.credits + 1000)), (player, str(who.credits - 25))):
        click(side, "Gear")
        type_into(side, "Credits", typed)
        save_belonging(side.campaign, who.id, SheetList.ITEMS, Item("Sabacc deck"))
    click(player, "Send to GM")
    drop(window, post / "reply.rimchar")
    assert "You have “Sabacc deck”, and the file has “Sabacc deck”." in reads(dialog(window))
    click(dialog(window), "The same: count it once")
    click(dialog(window), "Accept")
    merged = character(window.campaign, who.id)
    assert (merged.credits, len(merged.items)) == (who.credits + 975, len(who.items) + 1)


def test_a_bad_file_among_good_ones_is_named_and_the_others_are_offered(window, player, post):
    edit(player, party(player.campaign)[0].id, wounds=2)
    click(player, "Send to GM")
    (post / "bad.rimchar").write_text("{")
    before = party(window.campaign)
    drop(window, post / "bad.rimchar", post / "reply.rimchar")
    click(dialog(window), "Not now")
    assert "bad.rimchar. It is damaged" in current_message(window)
    assert party(window.campaign) == before


def test_a_dropped_campaign_opens(window):
    path = window.campaign.path
    menu(window, "Close the campaign")
    drop(window, path)
    assert window.campaign.path == path


def test_a_player_starts_from_an_oggdude_file_and_one_with_no_character_leaves_nothing(
    open_window, tmp_path, monkeypatch
):
    path, window = tmp_path / "vel.xml", open_window()
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(path)], ""))
    click(window, "Edit my character")
    path.write_text("<Vehicle><Key>SKIFF</Key><Name>Skiff</Name><Silhouette>2</Silhouette></Vehicle>")
    click(window, "Import from OggDude")
    assert "one player character" in current_message(window)
    assert not own_files()
    brawn = "<Characteristics><CharCharacteristic><Key>BR</Key></CharCharacteristic></Characteristics>"
    path.write_text(f"<Character><Description><CharName>Vel</CharName></Description>{brawn}</Character>")
    click(window, "Import from OggDude")
    assert window.for_player
    assert [each.stem for each in own_files()] == [party(window.campaign)[0].name] == ["Vel"]
    click(popover(), "Done")
    (other := tmp_path / "oren.xml").write_text(path.read_text().replace("Vel", "Oren"))
    drop(window, other)
    assert (party(window.campaign)[0].name, len(own_files())) == ("Oren", 2)


def test_a_player_spends_symbols_on_their_own_character(player):
    click(player, "Dice tray")
    click(player, "Real dice")
    type_into(popover(), "What came up", "2t")
    assert "Boost somebody" not in reads(player)
    click(player, "Spend: Setback for Brakka")
    assert named(player, "Brakka").effects[-1].name == "Brakka's Threat"
