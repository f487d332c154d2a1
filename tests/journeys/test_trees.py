"""Buying down a tree, refunding, typing one in, and passing all that to the GM."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rimward.operations.advancement import award_xp
from rimward.operations.characters import edit_character
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import party
from rimward.queries.library import library
from rimward.rules.characters import totals
from rimward.rules.characters.ledger import available
from rimward.rules.characters.levels import picks_left
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import Talent
from rimward.rules.definitions.origins import Specialization
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.parts.trees.grid import TreeGrid
from rimward.ui.shell.screens import RULES
from tests.helpers.driving import (
    click,
    find,
    menu,
    open_sheet,
    pick,
    press,
    reads,
    type_into,
)
from tests.helpers.sending import dialog, drop

pytestmark = pytest.mark.opens_blank

KEYS = Qt.Key


def tree_of(window, name, tree):
    sheet = open_sheet(window, name, "Talents")
    click(window, f"Tree of {tree}")
    return sheet


def test_a_cell_shows_what_it_would_change_is_bought_and_is_refunded(window):
    kessa = tree_of(window, "Kessa", "Rim Courier")
    before = kessa()
    click(window, "Galaxy Mapper")
    click(window, "Buy for 10 XP")
    click(window, "Toughened, row 2")
    assert "Wound threshold 13 → 15" in reads(window)
    click(window, "Buy for 10 XP")
    assert (totals.stat(kessa(), Stat.WOUND_THRESHOLD).value, find(window, "XP in hand").text()) == (
        15,
        "0 XP",
    )
    click(window, "Galaxy Mapper")
    click(window, "Refund 10 XP")
    assert current_message(window) == "Toughened stands on it. Refund that first."
    for cell in ("Toughened, row 2", "Galaxy Mapper"):
        click(window, cell)
        click(window, "Refund 10 XP")
    assert kessa() == before


def test_a_tree_fills_a_large_window_and_the_skills_start_at_its_top(window):
    window.resize(2560, 1440)
    open_sheet(window, "Kessa", "Skills")
    assert find(window, "Roll Astrogation").mapTo(window, QPoint()).y() < 500
    click(window, "Talents")
    click(window, "Tree of")
    grid = find(window, "Tree", TreeGrid)
    assert grid.childrenRect().height() > 0.95 * grid.height()
    click(window, "Galaxy Mapper")
    buy, ledger = find(window, "Buy for 10 XP"), find(window, "Latest XP")
    assert buy.mapTo(window, QPoint()).y() < ledger.mapTo(window, QPoint()).y() < 700


def test_the_arrow_keys_move_and_enter_buys(window):
    kessa = tree_of(window, "Kessa", "Rim Courier")
    click(window, "Grit, row 1")
    for key in (KEYS.Key_Right, KEYS.Key_Right, KEYS.Key_Return, KEYS.Key_Down, KEYS.Key_Return):
        press(QApplication.focusWidget(), key)
    assert [each.reason for each in kessa().ledger[-2:]] == [
        "Quick Draw, Rim Courier",
        "Rapid Reaction, Rim Courier",
    ]


def test_a_far_cell_becomes_the_plan_and_the_gm_can_grant_it(window):
    kessa = tree_of(window, "Kessa", "Rim Courier")
    click(window, "Dedication")
    assert "Full Throttle › Skilled Jockey › Master Pilot › Dedication" in reads(window)
    click(window, "Make it my plan")
    click(window, "Shortcut")
    assert "Dedication 85 XP, 65 to go" in reads(window)
    click(window, "Dedication")
    click(window, "Cunning")
    click(window, "Grant it for free")
    assert (totals.characteristic(kessa(), "CUN").value, available(kessa().ledger)) == (3, 20)
    assert (find(window, "Dedication").text(), kessa().trees[0].goal) == (
        "Dedication (Cunning) ✓ granted",
        "",
    )


def test_a_further_specialization_is_looked_at_before_it_is_taken(window):
    kessa = tree_of(window, "Kessa", "Rim Courier")
    pick(window, "Add a Specialization", "dock")
    assert len(kessa().specializations) == 1
    click(window, "Take Dock Rat for 20 XP")
    assert (available(kessa().ledger), "STEAL" in kessa().career_skills) == (0, True)
    click(window, "Refund Dock Rat")
    assert (available(kessa().ledger), "STEAL" in kessa().career_skills) == (20, False)


def test_a_bubble_buys_its_rank_behind_the_gate(window):
    kessa = open_sheet(window, "Kessa")
    press(find(window, "Cool bubbles"), KEYS.Key_2)
    assert (kessa().ranks["COOL"], current_message(window)) == (2, "Cool 2: −15 XP, and 5 left.")
    press(find(window, "Cool bubbles"), KEYS.Key_1)
    assert available(kessa().ledger) == 20
    press(find(window, "Astrogation bubbles"), KEYS.Key_4)
    assert (kessa().ranks["ASTRO"], current_message(window)) == (3, "Opens at level 3.")


def test_a_tree_is_typed_in_and_takes_the_talents_that_were_there_before(window, qtbot):
    kessa = open_sheet(window, "Kessa", "Talents")
    thief = (Specialization("Thief"),)
    edit_character(
        window.campaign, kessa().id, "sheet", lambda old: replace(old, trees=(), specializations=thief)
    )
    click(window, "Tree of Thief")
    click(window, "Type in its tree")
    with qtbot.waitActive(editor := dialog(window)):
        editor.activateWindow()
    for typed in ("gri", "stalk", "Light Fingers", "quick d", "tough"):
        QTest.keyClicks(QApplication.focusWidget(), typed)
        press(QApplication.focusWidget(), KEYS.Key_Return)
    click(editor, "Link down from row 1, column 1")
    click(editor, "Done")
    (tree,) = library(window.campaign).trees
    assert [(each.name, each.price) for each in tree.cells] == [
        *((name, 5) for name in ("Grit", "Stalker", "Light Fingers", "Quick Draw")),
        ("Toughened", 10),
    ]
    click(window, "Place the talents that I have")
    click(window, "Toughened")
    click(window, "Buy for 10 XP")
    assert ([each.name for each in kessa().trees[0].owned], available(kessa().ledger)) == (
        ["Grit", "Toughened"],
        10,
    )


def test_what_both_sides_buy_in_one_tree_survives_the_merge(window, player, post):
    click(player, "Talents")
    click(player, "Tree of Door Breaker")
    click(player, "Point Blank, row 1")
    assert "Grant it" not in reads(player)
    click(player, "Buy for 5 XP")
    click(player, "Send to GM")
    brakka = tree_of(window, "Brakka", "Door Breaker")
    before = brakka()
    click(window, "Point Blank, row 4")
    click(window, "Grant it for free")
    drop(window, post / "reply.rimchar")
    assert "Bought Point Blank (Door Breaker)" in reads(dialog(window))
    assert "Learned" not in reads(dialog(window))
    click(dialog(window), "Accept")
    assert brakka().trees[0].held.keys() - before.trees[0].held.keys() == {"0,2", "3,2"}
    assert [each.ranks for each in brakka().talents if each.name == "Point Blank"] == [2]
    assert available(brakka().ledger) == available(before.ledger) - 5


def test_galactic_adventures_levels_follow_an_edited_table(d20_window):
    window, who = d20_window, party(d20_window.campaign)[0]
    window.go(RULES)
    picks = picks_left(who, rulebook(window.campaign))
    type_into(window, "Picks at level 3", "1")
    type_into(window, "XP for level 8", str(available(who.ledger) + 1))
    assert picks_left(who, rulebook(window.campaign)) == picks + 1
    award_xp(window.campaign, [who.id], 1, "A good joke")
    assert party(window.campaign)[0].level == who.level + 1 == 8


def test_a_duplicate_shows_as_free_before_a_link_reaches_it(window):
    kessa = tree_of(window, "Kessa", "Rim Courier")
    assert find(window, "Master Pilot").text() == "Master Pilot 25"
    more = (*kessa().talents, Talent("Master Pilot"))
    edit_character(window.campaign, kessa().id, "talents", lambda old: replace(old, talents=more))
    assert find(window, "Master Pilot").text() == "Master Pilot free"


def test_the_line_under_the_name_is_shared_by_length_and_what_is_too_long_ends_in_an_ellipsis(window):
    window.resize(1366, 768)
    kessa = open_sheet(window, "Kessa")
    names = ("Rim Courier", "Archaeologist", "Soresu Defender")
    short = {
        "concept": "",
        "species": "Human (Corellian)",
        "specializations": tuple(map(Specialization, names)),
    }
    edit_character(window.campaign, kessa().id, "sheet", lambda old: replace(old, **short))
    assert [find(window, each).shown_text for each in ("Species", "Specializations")] == [
        "Human (Corellian)",
        ", ".join(names),
    ]
    edit_character(
        window.campaign, kessa().id, "sheet", lambda old: replace(old, species="Wide " * 15 + "one")
    )
    assert find(window, "Species").shown_text.endswith("…")


@pytest.mark.parametrize("keeps", [False, True])
def test_a_refund_that_the_player_has_built_on_is_settled_whole(window, open_window, post, settings, keeps):
    kessa = tree_of(window, "Kessa", "Rim Courier")
    award_xp(window.campaign, [kessa().id], 50, "The heist")
    click(window, "Full Throttle")
    click(window, "Buy for")
    menu(window, "Send to the players")
    settings.change(reopen=None)
    player = open_window(post / f"{kessa().name} (from the GM).rimchar")
    for each in ("Talents", "Tree of Rim Courier", "Skilled Jockey, row 4", "Buy for", "Send to GM"):
        click(player, each)
    click(window, "Refund")
    wanted = party(player.campaign)[0] if keeps else kessa()
    drop(window, post / "reply.rimchar")
    assert "Skilled Jockey" in reads(dialog(window)).partition("Undone by the answers above")[2]
    if keeps:
        click(dialog(window), "The player's")
    click(dialog(window), "Accept")
    assert (kessa().trees[0].held, available(kessa().ledger)) == (
        wanted.trees[0].held,
        available(wanted.ledger),
    )
