import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from PySide6.QtCore import Qt

from rimward.operations.encounters import add_encounter
from rimward.queries.bestiary import bestiary
from rimward.queries.characters import cast, character, scene
from rimward.queries.encounters import encounters, fighters
from rimward.queries.library import catalogue
from rimward.queries.log import latest_roll
from rimward.queries.vehicles import vehicles
from rimward.rules.characters.character import Kind
from rimward.rules.games import GameKey
from rimward.rules.log import EntryKind
from rimward.ui.screens.characters.screen import CharactersScreen
from rimward.ui.screens.encounter.screen import EncounterScreen
from rimward.ui.screens.library.screen import LibraryScreen
from rimward.ui.shell.screens import LIBRARY
from tests.helpers.bestiary import stock_up
from tests.helpers.driving import click, click_row, dialog, pick, popover, press, reads, type_into
from tests.helpers.files import named
from tests.helpers.fixtures import add


@pytest.fixture
def screen(show, campaign):
    stock_up(campaign)
    library = show(LibraryScreen, campaign)
    click(library, "Bestiary")
    return library


def listed(screen):
    return [each.name for each in screen.show_bestiary().list.values]


def test_words_filters_and_order_narrow_the_list_beside_the_stat_block(screen):
    search = type_into(screen, "Search the bestiary", "rival underworld", enter=False)
    assert listed(screen) == ["Debt collector", "Fence"]
    press(search, Qt.Key.Key_Down)
    assert "Ranged (Light) · Damage 9" in reads(screen)
    click(screen, "Clear")
    pick(screen, "Source", "high")
    pick(screen, "Sort by", "attack")
    assert listed(screen) == ["Fence", "Customs sergeant"]
    size = screen.minimumSizeHint()
    assert size.width() <= 1066 and size.height() <= 470


def test_an_entry_goes_to_the_scene_an_encounter_and_the_cast(screen, campaign):
    type_into(screen, "Minions", "4")
    press(
        type_into(screen, "Search the bestiary", "", enter=False),
        Qt.Key.Key_Return,
        Qt.KeyboardModifier.ShiftModifier,
    )
    pick(screen, "To an encounter", "new")
    click(screen, "Make a named NPC")
    type_into(popover(), "Name", "Quick Wen")
    (fighter,) = fighters(campaign, encounters(campaign)[0])
    assert [(each.name, each.group_size) for each in scene(campaign)] == [("Alley cutter", 4)]
    assert (fighter.sheet.name, fighter.sheet.group_size) == ("Alley cutter 1", 4)
    assert named(campaign, "Quick Wen").concept == "Alley cutter"
    click(screen, "Vehicles")
    click(screen, "Add to the hangar")
    assert [each.name for each in vehicles(campaign)] == ["Sled"] and len(bestiary(campaign)) == 5


def test_show_entry_opens_either_tab_and_tags_are_edited_in_place(screen, campaign):
    type_into(screen, "Search the bestiary", "sled", enter=False)
    screen.show_entry(named(campaign, "Fence").id)
    type_into(screen, "Tags", "fixer, Docks")
    assert named(campaign, "Fence").tags == ("fixer", "Docks")
    screen.show_entry((talent := catalogue(campaign).talents[5]).id)
    assert screen.definitions.isVisible() and screen.definitions.list.current == talent


def test_a_d20_npc_moves_in_and_out(show, make_campaign):
    campaign = make_campaign(GameKey.D20)
    add(campaign, "Bandit", Kind.RIVAL)
    pick(show(CharactersScreen, campaign), "Bestiary", "move")
    assert cast(campaign) == ()
    library = show(LibraryScreen, campaign)
    click(library, "Bestiary")
    assert "Bandit NPC" in reads(library) and "Soak" not in reads(library)
    pick(library, "More", "move")
    assert len(cast(campaign)) == 1 and "The bestiary is empty" in reads(library)


def test_the_encounters_picker_has_each_once_with_figures_and_the_cast_first(show, campaign):
    stock_up(campaign)
    add(campaign, "Old fence", Kind.RIVAL)
    add_encounter(campaign, "Raid")
    click(show(EncounterScreen, campaign), "Add a combatant")
    type_into(popover(), "Type to search", "fence", enter=False)
    assert [each.label for each in popover().list.values] == ["Old fence", "Fence"]
    assert "Rival · Soak 2 · Wounds 10 · Blaster 9" in reads(popover())
    type_into(popover(), "Type to search", "minion underworld")
    type_into(popover(), "Type to search", "4")
    (group,) = fighters(campaign, encounters(campaign)[0])
    assert (group.sheet.name, group.sheet.group_size) == ("Alley cutter 1", 4)


def test_the_command_bar_attacks_and_wounds_a_copy(window):
    campaign = window.campaign
    stock_up(campaign)
    fence = named(campaign, "Fence")
    type_into(window, "Command bar", "kessa attack fence")
    type_into(window, "Command bar", "fence 3 wounds")
    (copy,) = (each for each in scene(campaign) if each.copy_of)
    assert latest_roll(campaign, EntryKind.ROLL).record.attempts[0].attack.target == copy.id
    assert (copy.wounds, character(campaign, fence.id)) == (3, fence)
    window.context.sheet_wanted.emit(fence.id)
    assert window.go(LIBRARY).show_bestiary().panel.entry == fence


def test_a_campaign_of_version_1_keeps_everybody_and_offers_the_move(open_window, tmp_path):
    path = shutil.copy(Path(__file__).parents[2] / "formats/campaign-1.rimward", tmp_path / "old.rimward")
    with closing(sqlite3.connect(path)) as database, database:
        for key, stored in database.execute(
            "SELECT id, sheet FROM character WHERE name = 'Deckhand'"
        ).fetchall():
            sheet = json.loads(stored) | {"source_key": "swa:character:deckhand", "notes": "Tags: docks"}
            database.execute("UPDATE character SET sheet = ? WHERE id = ?", (json.dumps(sheet), key))
            database.execute("DELETE FROM imported WHERE id = ?", (f"other {key}",))
    window = open_window(path)
    if dialog().windowTitle() == "Upgraded":
        click(dialog(), "Done")
    click(dialog(), "Not now")
    assert bestiary(window.campaign) == ()
    click(window.go(LIBRARY).show_bestiary(), "Unused imports")
    for _ in range(2):
        click_row(dialog()._list, "Deckhand")
    click(dialog(), "Move them")
    assert ("Deckhand", ("docks",)) in [(each.name, each.tags) for each in bestiary(window.campaign)]


def test_an_entrys_sheet_is_edited_where_it_is(screen, campaign):
    pick(screen, "More", "edit")
    type_into(dialog(), "Name", "Alley knife", enter=False)
    click(dialog(), "Done")
    assert listed(screen)[0] == "Alley knife" and cast(campaign) == ()


def test_the_tables_pickers_bring_copies(window):
    stock_up(campaign := window.campaign)
    before, stock = len(scene(campaign)), [named(campaign, each) for each in ("Fence", "Debt collector")]
    pick(window, "Bring into the scene", "rival negotiation high")
    type_into(window, "Command bar", "debt collector coercion hard", enter=False)
    assert len(scene(campaign)) == before + 1
    click(window, "Roll")
    copies = {each.name: each.id for each in scene(campaign) if each.copy_of}
    assert latest_roll(campaign, EntryKind.ROLL).about == (copies["Debt collector"],)
    assert len(copies) == 2 and [character(campaign, each.id) for each in stock] == stock
