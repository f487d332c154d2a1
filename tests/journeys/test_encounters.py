from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from rimward.operations.encounters import add_copy
from rimward.operations.rolls import roll_check
from rimward.queries.characters import party, scene
from rimward.queries.encounters import encounters, fighters, hidden_ids, running_encounter
from rimward.queries.for_players import public_turn_order
from rimward.queries.log import latest
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.shell.screens import ENCOUNTER, TABLE
from tests.helpers.driving import (
    click,
    click_row,
    find,
    menu,
    pick,
    pick_combatant,
    popover,
    press,
    reads,
    settle,
    shortcut,
    shown,
    type_into,
)


def key(letter):
    press(QApplication.focusWidget(), letter)


def enter_real_dice(screen, results):
    click(screen, "Real dice")
    for name, result in results.items():
        type_into(popover(), f"What came up for {name}", result, enter=False)
    click(popover(), "Record")


def begin(window):
    """The order is NPC, PC, NPC, three PCs, and two NPCs."""
    screen = window.go(ENCOUNTER)
    click(screen, "Start")
    pcs = {"Kessa": "4s", "Brakka": "2s", "Tolo": "2s", "Ysel": "2s"}
    npcs = {"Dock enforcers 1": "5s", "Dock enforcers 2": "3s", "Tally": "1s", "Harrow": "-"}
    enter_real_dice(screen, pcs | npcs)
    return screen


def test_an_encounter_is_prepared_started_and_deleted(window):
    screen = window.go(ENCOUNTER)
    click(screen, "New encounter")
    type_into(screen, "Encounter name", "Toll <b>booth")
    type_into(screen, "Encounter notes", "They can be bribed.")
    pick_combatant(screen, "Add a combatant", "dock")
    type_into(screen, "Minions", "10")
    click(screen, "Copy")
    pick_combatant(screen, "Add a combatant", "juno", "person")
    click(find(screen, "Juno Skarn"), "Ally")
    click(screen, "Remove Dock enforcers 1")
    click(screen, "Start")
    assert "Toll <b>booth" in reads(screen)
    assert "10 of 10 standing" in reads(find(screen, "Dock enforcers 2"))
    fight = running_encounter(window.campaign)
    assert sum(each.with_pcs for each in fighters(window.campaign, fight)) == 5
    click(screen, "Notes")
    assert find(popover(), "Encounter notes").toPlainText() == "They can be bribed."
    popover().close()
    for name in ("End the encounter", "Done", "Delete"):
        click(screen, name)
    assert [each.name for each in encounters(window.campaign)] == ["Repossession at Bay Nine"]


def test_a_fight_goes_by_clicks_and_keys_and_resumes_after_a_restart(window, open_window):
    screen = begin(window)
    assert "An NPC slot" in reads(screen)
    key("2")
    assert "Dock enforcers 2's turn" in reads(screen)
    key("n")
    click(screen, "Dock enforcers 1")
    assert current_message(window) == "Dock enforcers 1 cannot take this slot."
    click(screen, "Brakka")
    click(screen, "Tally drones 1")
    shortcut(window, "Ctrl+R")
    (attack,) = latest(window.campaign, 1)
    assert attack.title.startswith("Brakka")
    assert "Tally drones 1" in attack.record.against

    order = public_turn_order(window.campaign)
    window.close()
    window = open_window()
    assert "Brakka's turn" in reads(window)
    assert public_turn_order(window.campaign) == order
    for _ in range(6):
        key("n")
    shortcut(window, "Ctrl+.")
    assert "Round 2" in reads(window)
    assert "Acted" not in reads(window)


def test_the_gm_reveals_removes_adds_and_reorders(window):
    screen = begin(window)
    pick(screen, "More for Harrow Tace", "reveal")
    assert not hidden_ids(window.campaign)
    pick(screen, "More for Dock enforcers 1", "leave")
    assert "unused" in find(screen, "Slot 8").text()
    pick(screen, "Slot 2", "1st")
    assert "A PC slot" in reads(screen)
    pick_combatant(screen, "Add hidden", "juno")
    pick(screen, "Initiative of Juno Skarn 1", "cool")
    shortcut(window, "Ctrl+R")
    (late,) = latest(window.campaign, 1)
    assert [(each.name, each.skill) for each in late.record.attempts] == [("Juno Skarn 1", "Cool")]
    assert len(running_encounter(window.campaign).turns.slots) == 9
    assert len(public_turn_order(window.campaign).slots) == 7


def test_ending_offers_strain_recovery_and_can_be_undone(window):
    before = party(window.campaign)
    screen = begin(window)
    assert "Tally drones 1" in reads(window.go(TABLE).party)
    click(window.go(ENCOUNTER), "End the encounter")
    assert party(window.campaign) == before
    menu(window, "Undo")
    assert "Round 1" in reads(screen)
    click(screen, "End the encounter")
    click(screen, "Recover strain")
    enter_real_dice(popover(), {"Kessa": "2s"})
    assert party(window.campaign)[1].strain == before[1].strain - 2
    assert "Tally drones 1" not in reads(window.go(TABLE).party)


def test_the_largest_fight_fits_a_small_screen(window):
    campaign = window.campaign
    for _ in range(32):
        add_copy(campaign, encounters(campaign)[0].id, scene(campaign)[0].id)
    screen = window.go(ENCOUNTER)
    click(screen, "Start")
    click(screen, "Roll initiative")
    key("1")
    assert len(running_encounter(campaign).turns.slots) == 40
    assert window.minimumSizeHint().width() <= 1366
    assert window.minimumSizeHint().height() <= 730


def test_a_d20_fight_is_a_turn_order_with_checks(d20_window):
    shortcut(d20_window, "Ctrl+E")
    screen = d20_window.go(ENCOUNTER)
    pick(screen, "The same for all", "tactics alone")
    enter_real_dice(screen, {"Oru": "20", "Imre": "12", "Captain": "1", "Dr.": "1", "Glass": "1"})
    assert {each.skill for each in latest(d20_window.campaign, 1)[0].record.attempts} == {"Tactics"}
    assert "Oru's turn" in reads(screen)
    key("n")
    click(screen, "Glass stalker")
    click(screen, "Opposed roll")
    shortcut(d20_window, "Ctrl+R")
    rolled = latest(d20_window.campaign, 1)[0].record
    assert [each.name for each in rolled.attempts] == ["Imre Sol", "Glass stalker"]


def test_a_fight_begins_with_an_empty_tray(window):
    shortcut(window, "Ctrl+R")
    shortcut(window, "Ctrl+E")
    rolls = window.go(ENCOUNTER).fight.rolls
    assert "Initiative sets the order" in reads(rolls) and not rolls.stage.trays[0].dice
    shortcut(window, "Ctrl+R")
    assert "The order is set" in reads(rolls)


def test_a_hit_rolled_by_its_shortcut_is_applied_by_enter(window):
    begin(window)
    key("1")
    shortcut(window, "Ctrl+Shift+R")
    type_into(popover(), "What came up", "3s")
    settle()
    assert window.focusWidget() is find(window, "Apply")
    press(window.focusWidget(), Qt.Key.Key_Return)
    assert window.focusWidget() is find(window, "Next attack")


def test_an_npc_in_the_scene_is_hidden_and_revealed_from_their_card(window):
    who, table = scene(window.campaign)[0], window.go(TABLE)
    for action, is_hidden in (("Hide from the players", True), ("Reveal to the players", False)):
        click(table.party.card_of(who.id).menu_chip)
        click_row(shown(popover(), RunList)[0], action)
        assert ("Hidden" in reads(table.party)) is is_hidden
        assert roll_check(window.campaign, CheckPlan(Approach(who.id, "COOL"))).is_secret is is_hidden
