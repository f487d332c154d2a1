import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetricsF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rimward.operations.characters import delete_character
from rimward.operations.encounters import add_copy, add_encounter
from rimward.operations.log import add_note
from rimward.queries.characters import cast, party, scene
from rimward.queries.encounters import running_encounter
from rimward.queries.vehicles import vehicles
from rimward.rules.loot.stash import PARTY_STASH
from rimward.rules.search.excerpts import Piece
from rimward.rules.things import Thing, ThingKind
from rimward.ui.kit.widgets.runs import typeset
from rimward.ui.parts.search.panel import SearchPanel
from rimward.ui.parts.search.results import excerpt_runs
from rimward.ui.shell.screens import CHARACTERS, JOURNAL, TABLE
from tests.helpers.bestiary import stock_up
from tests.helpers.driving import (
    click,
    click_row,
    dialog,
    pick,
    popover,
    press,
    reads,
    settle,
    shortcut,
    type_into,
)
from tests.helpers.looting import award
from tests.helpers.searching import neevo, write_page


@pytest.fixture
def panel(show, campaign):
    return show(SearchPanel, campaign)


@pytest.fixture
def opened(panel):
    things = []
    panel.context.thing_wanted.connect(things.append)
    return things


def look_for(root, words):
    return type_into(root, "Search the campaign", words, enter=False)


def test_a_character_is_previewed_rolled_and_brought_into_the_scene(panel, campaign, opened):
    who, plans = neevo(campaign), []
    panel.context.check_wanted.connect(plans.append)
    assert "Find anybody" in reads(panel)
    look_for(panel, "rodian owe")
    assert [run.text for run, _ in panel.results.page(0).placed if run.ink == "accent_text"] == [
        "Rodian",
        "owes",
    ]
    assert "Rival · Soak" in reads(panel.preview) and "Negotiation Proficiency Proficiency" in reads(
        panel.preview
    )
    click(panel, "Roll Negotiation")
    assert [(each.approach.who, each.approach.skill) for each in plans] == [(who, "NEG")]
    click(panel, "Add to the scene")
    assert [each.id for each in scene(campaign)] == [who]
    click(panel, "Take out of the scene")
    click(panel, "Open the sheet")
    assert (scene(campaign), opened) == ((), [Thing(ThingKind.CHARACTER, who, "Neevo Tarsk")])


def test_keys_and_clicks_choose_and_open(panel, campaign, opened):
    neevo(campaign)
    page, note = write_page(campaign, "Debts", "The Rodian is owed"), add_note(campaign, "We owe a Rodian")
    field = look_for(panel, "rodian owe")
    press(field, Qt.Key.Key_Down)
    assert "Private page" in reads(panel.preview)
    press(field, Qt.Key.Key_Return)
    click_row(panel.results, "Note")
    assert [each.id for each in opened] == [page]
    place = panel.results.visualRect(panel.results.currentIndex()).center()
    QTest.mouseDClick(panel.results.viewport(), Qt.MouseButton.LeftButton, pos=place)
    assert [each.id for each in opened] == [page, note.id]


def test_tab_goes_through_all_in_the_order_seen(panel, campaign):
    neevo(campaign)
    look_for(panel, "neevo")
    names = []
    for _ in range(6):
        press(QApplication.focusWidget(), Qt.Key.Key_Tab)
        names.append(QApplication.focusWidget().accessibleName())
    buttons = ["Roll Negotiation", "Roll Deception", "Add to the scene", "Open the sheet"]
    assert names == ["Kind of thing", "Results", *buttons]


def test_a_kind_narrows_it_and_the_library_is_read_in_place(panel, campaign):
    write_page(campaign, "Grit and gravel")
    look_for(panel, "grit")
    assert panel.results.current.thing.kind is ThingKind.PAGE
    pick(panel, "Kind of thing", "library")
    assert panel.results.current.thing.name == "Grit" and "strain threshold" in reads(panel.preview).lower()
    pick(panel, "Kind of thing", "recaps")
    assert "Nothing was found" in reads(panel) and not panel.preview.isVisible()


def test_an_encounter_starts_from_it(panel, campaign, opened):
    fight = add_encounter(campaign, "Ambush").id
    add_copy(campaign, fight, neevo(campaign))
    look_for(panel, "ambush")
    assert "1 rival" in reads(panel.preview)
    click(panel, "Start")
    assert running_encounter(campaign).id == opened[0].id == fight
    assert "Under way" in reads(panel.preview) and "Start" not in reads(panel.preview)


def test_results_follow_the_campaign_and_keep_the_choice(panel, campaign):
    write_page(campaign, "Debts", "Neevo waits")
    look_for(panel, "neevo")
    who = neevo(campaign)
    assert (len(panel.results.values), panel.results.current.thing.name) == (2, "Debts")
    delete_character(campaign, who)
    assert len(panel.results.values) == 1


def test_the_key_opens_it_over_any_screen_and_a_skill_sets_up_the_check(window):
    window.go(JOURNAL)
    shortcut(window, "Ctrl+F")
    QTest.keyClicks(popover().focusWidget(), "kessa")
    press(popover().focusWidget(), Qt.Key.Key_Escape)
    assert not QApplication.activePopupWidget()
    window.activateWindow()
    settle()
    shortcut(window, "Ctrl+F")
    assert popover().panel.field.selectedText() == "kessa"
    pick(popover(), "Kind of thing", "char")
    click(popover(), "Roll Gunnery")
    assert not QApplication.activePopupWidget()
    assert window.roll_buttons().isVisible() and "Gunnery" in reads(window.go(TABLE).check)


def test_the_d20_game_has_it_too(d20_window):
    hero = party(d20_window.campaign)[-1]
    shortcut(d20_window, "Ctrl+F")
    field = look_for(popover(), hero.name)
    words = reads(popover().panel.preview)
    assert "Health" in words and "d20+" in words and "Soak" not in words
    press(field, Qt.Key.Key_Return)
    assert not QApplication.activePopupWidget() and d20_window.go(CHARACTERS).current == hero.id


def test_a_stock_entry_is_copied_from_its_preview_and_the_copy_does_not_stay_in_the_cast(panel, campaign):
    stock_up(campaign)
    look_for(panel, "fence")
    click(panel, "Add to the scene")
    assert "Fence is in the scene." in reads(panel.window())
    click_row(panel.results, "Character")
    click(panel, "Take out of the scene")
    assert not cast(campaign)
    look_for(panel, "sled")
    click(panel, "Add to the hangar")
    assert [each.stock for each in vehicles(campaign)] == [False]


def test_goods_in_the_stash_open_the_loot_window_there(window):
    award(window.campaign, "2 thermal detonators", PARTY_STASH)
    shortcut(window, "Ctrl+F")
    press(look_for(popover(), "thermal deton"), Qt.Key.Key_Return)
    assert "hermal detonator" in reads(dialog())
    dialog().accept()


def test_one_space_parts_a_match_from_the_words_around_it(qapp):
    pieces = [Piece("wants his"), Piece("money", is_match=True), Piece("first")]
    (before, _), (_, match), _ = typeset(tuple(excerpt_runs(pieces))).placed
    assert match.left() == pytest.approx(QFontMetricsF(before.font).horizontalAdvance("wants his "))
