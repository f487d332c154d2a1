from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from rimward.queries.characters import character, everyone, scene
from rimward.rules.characters.character import Kind
from rimward.rules.characters.stats import Stat
from rimward.rules.games import GameKey
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.kit.widgets.room import SMALLEST
from rimward.ui.screens.characters.screen import CharactersScreen
from tests.helpers.driving import click, click_row, find, pick, press, reads, settle, type_into
from tests.helpers.fixtures import add


def test_an_empty_campaign_invites_a_first_character_who_is_named_at_once(show, campaign):
    screen = show(CharactersScreen, campaign)
    assert screen.current is None
    click(screen, "Add a player character")
    QTest.keyClicks(QApplication.focusWidget(), "<b>Kessa\r")
    assert character(campaign, screen.current).name == "<b>Kessa"
    assert "Nobody is here yet" not in reads(screen)


def test_an_npc_is_made_brought_into_the_scene_and_promoted(show, campaign):
    screen = show(CharactersScreen, campaign)
    pick(screen, "New character", "minion")
    click(screen, "In the scene")
    pick(screen, "Kind", "nem")
    assert [(each.id, each.kind) for each in scene(campaign)] == [(screen.current, Kind.NEMESIS)]
    assert screen.roster.row_text(0) == "New NPC In scene Nemesis"


def test_the_d20_game_has_no_tiers(show, make_campaign):
    campaign = make_campaign(GameKey.D20)
    screen = show(CharactersScreen, campaign)
    pick(screen, "New character", "npc")
    assert find(screen, "Kind").text() == "NPC ▾"


def test_search_and_arrows_choose_whose_sheet_is_shown(show, campaign):
    ids = [add(campaign, name) for name in ("Ana", "Bréa", "Brix")]
    screen = show(CharactersScreen, campaign)
    search = type_into(screen, "Search", "br", enter=False)
    assert screen.current == ids[1]
    press(search, Qt.Key.Key_Down)
    assert screen.current == ids[2]
    type_into(screen, "Search", "zzz")
    assert not screen.roster.values
    screen.show_character(ids[0])
    assert (search.text(), screen.roster.current.id) == ("", ids[0])


def test_unfinished_typing_stays_with_its_own_character(show, campaign):
    ana, brix = add(campaign, "Ana"), add(campaign, "Brix")
    screen = show(CharactersScreen, campaign)
    type_into(screen, "Concept", "Pilot", enter=False)
    screen.show_character(brix)
    click(screen, "Notes")
    type_into(screen, "Notes", "Owes money")
    click_row(screen.roster, "Ana")
    written = [(each.concept, each.notes) for each in (character(campaign, ana), character(campaign, brix))]
    assert written == [("Pilot", ""), ("", "Owes money")]
    assert screen.current == ana


def test_a_click_goes_to_the_card_under_it_though_an_unfinished_name_would_reorder_the_list(show, campaign):
    ana, brix, _ = (add(campaign, name) for name in ("Ana", "Brix", "Cole"))
    screen = show(CharactersScreen, campaign)
    type_into(screen, "Name", "Zed", enter=False)
    click_row(screen.roster, "Brix")
    assert (character(campaign, ana).name, screen.current) == ("Zed", brix)
    assert screen.roster.current.id == brix


def test_a_bad_name_is_refused_and_put_back(show, campaign):
    add(campaign, "Ana")
    screen = show(CharactersScreen, campaign)
    for name, why in ((" ", "cannot be empty"), ("x" * 81, "at most 80")):
        field = type_into(screen, "Name", name)
        assert why in current_message(screen)
        assert field.text() == "Ana"


def test_in_the_smallest_window_a_long_name_is_whole_and_the_buttons_fold(show, campaign):
    add(campaign, "Master Oren Vael-Karrinth of Ossus")
    screen = show(CharactersScreen, campaign)
    screen.window().resize(SMALLEST)
    settle()
    name = find(screen, "Name", QLineEdit)
    assert name.fontMetrics().horizontalAdvance(name.text()) < name.width()
    pick(screen, "More for this character", "dup")
    assert len(everyone(campaign)) == 2


def test_duplicate_delete_and_undo(show, campaign):
    ana, brix = add(campaign, "Ana", ranks={"ASTRO": 2}), add(campaign, "Brix")
    screen = show(CharactersScreen, campaign)
    click(screen, "Duplicate")
    copy = screen.current
    assert copy != ana
    assert character(campaign, copy).ranks == {"ASTRO": 2}
    click(screen, "Delete")
    assert (screen.current, len(everyone(campaign))) == (brix, 2)
    campaign.undo()
    settle()
    assert screen.current == copy
    assert find(screen, "Name", QLineEdit).text() == "Ana 2"


def test_a_blank_sheet_can_take_a_wound_and_strain_once_promoted(show, campaign):
    screen = show(CharactersScreen, campaign)
    click(screen, "Add an NPC")
    assert character(campaign, screen.current).bases == {Stat.WOUND_THRESHOLD: 12}
    pick(screen, "Kind", "nem")
    assert character(campaign, screen.current).bases == {Stat.WOUND_THRESHOLD: 12, Stat.STRAIN_THRESHOLD: 12}
