import pytest
from PySide6.QtCore import Qt

from rimward.operations.damage import hurt
from rimward.operations.encounters import add_copy, add_encounter
from rimward.operations.fights import start_encounter
from rimward.operations.game_sessions import end_session, start_session
from rimward.operations.log import add_note
from rimward.queries.characters import party
from rimward.queries.game_sessions import game_sessions
from rimward.queries.log import latest
from rimward.queries.loot import spoils
from rimward.queries.vehicles import vehicles
from rimward.rules.characters.item import Item
from rimward.rules.loot.stash import PARTY_STASH
from rimward.rules.pages.page import Page
from rimward.storage.tables.pages import PageRow
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.parts.loot.hand_out import HandOut
from rimward.ui.parts.loot.options import holder_options
from rimward.ui.shell.screens import ENCOUNTER
from tests.helpers.bestiary import stock_up
from tests.helpers.driving import (
    click,
    click_row,
    dialog,
    find,
    menu,
    open_sheet,
    pick,
    popover,
    press,
    reads,
    type_into,
)
from tests.helpers.fighting import minions
from tests.helpers.looting import award, has


def purses(window):
    return [each.credits for each in party(window.campaign)]


@pytest.mark.parametrize("game", ["window", "d20_window"])
def test_loot_is_typed_split_stashed_and_taken_out_again(game, request):
    window = request.getfixturevalue(game)
    before, stashed, first = purses(window), has(window.campaign, PARTY_STASH), party(window.campaign)[0]
    menu(window, "Loot")
    loot = dialog()
    type_into(loot, "Loot", "some credits")
    assert "Say how many credits" in current_message(loot)
    type_into(loot, "Loot", "1,001 credits, 7 odd idols", enter=False)
    assert "Not in the library: plain gear" in reads(loot)
    type_into(loot, "Reason", "The vault")
    assert sum(purses(window)) == sum(before) + 1001
    assert has(window.campaign, PARTY_STASH) == sorted([*stashed, "7 × Odd idol"])
    click_row(find(loot, "Holders"), "stash")
    pick(loot, "Who gets Odd idol", first.name)
    type_into(loot, "Number of Odd idol", "2")
    click(loot, "Hand it out")
    assert "2 × Odd idol" in has(window.campaign, first.id)
    assert "5 × Odd idol" in has(window.campaign, PARTY_STASH)
    click(loot, "Undo")
    click(loot, "Undo")
    assert purses(window) == before and not find(loot, "Undo").isEnabled()


def test_a_pages_loot_is_handed_out_by_one_key_as_one_step(window):
    before = purses(window)
    words = "1,200 credits, 2 stimpacks, a hold-out blaster"
    HandOut(
        window.workspace.session,
        window.context,
        words,
        "Strongbox",
        lambda: add_note(window.campaign, "Gone"),
    )
    assert "300 each" in reads(popover())
    press(popover().focusWidget(), Qt.Key.Key_Return)
    assert purses(window) == [each + 300 for each in before]
    assert {"2 × Stimpack", "Holdout blaster"} <= set(has(window.campaign, PARTY_STASH))
    assert [each.title for each in latest(window.campaign, 2)] == ["Note", "Loot · Strongbox"]
    menu(window, "Undo")
    assert purses(window) == before and all(each.note != "Gone" for each in latest(window.campaign, 1))


def test_a_sheet_gives_items_and_credits(window):
    brakka, kessa = party(window.campaign)[:2]
    award(window.campaign, "3 idols, 500 credits", kessa.id)
    open_sheet(window, "Kessa", "Gear")
    click(window, "Give Idol")
    type_into(popover(), "How many", "9", enter=False)
    type_into(popover(), "To whom", "brak", enter=False)
    assert "from 1 to 3" in current_message(popover())
    type_into(popover(), "How many", "2")
    type_into(popover(), "To whom", "brak")
    assert "2 × Idol" in has(window.campaign, brakka.id) and "Idol" in has(window.campaign, kessa.id)
    click(window, "Ledger of credits")
    assert "Gave 2 × Idol to Brakka" in reads(popover())
    click(popover(), "Give credits")
    type_into(popover(), "How many", "120")
    type_into(popover(), "To whom", "brak")
    assert purses(window)[:2] == [brakka.credits + 120, kessa.credits + 380]
    click(window, "Ledger of credits")
    click(popover(), "Award loot")
    type_into(dialog(), "Loot", "20 credits")
    assert purses(window)[1] == kessa.credits + 400


def test_a_hold_is_loaded_and_unloaded_from_its_ships_sheet(window):
    ship = vehicles(window.campaign)[0].id
    window.context.sheet_wanted.emit(ship)
    click(window, "Load the hold")
    type_into(dialog(), "Loot", "12 crates of spice")
    click(dialog(), "Done")
    assert "12 × Crate of spice" in reads(window)
    click(window, "Unload the hold")
    pick(dialog(), "Who gets Crate of spice", "take it away")
    click(dialog(), "Hand it out")
    assert "12 × Crate of spice" not in has(window.campaign, ship)


def test_the_fallen_can_be_searched_after_done_and_after_a_restart(window, open_window):
    campaign = window.campaign
    fight = add_encounter(campaign, "Dock").id
    group = add_copy(campaign, fight, minions(campaign, Item("Club"), Item("Badge"), credits=4))
    start_encounter(campaign, fight)
    hurt(campaign, group, 19)
    window.go(ENCOUNTER)
    click(window, "End the encounter")
    assert "12 credits, 3 × Club and 3 × Badge" in reads(window)
    click(window, "Done")
    window.close()
    window = open_window(campaign.path)
    before = purses(window)
    window.go(ENCOUNTER)
    click(window, "Search the fallen")
    pick(dialog(), "Who gets Club", "stash")
    click(dialog(), "Hand it out")
    assert purses(window) == [each + 3 for each in before]
    assert "3 × Club" in has(window.campaign, PARTY_STASH)
    click(dialog(), "Done")
    click(window, "Leave the spoils")
    assert not spoils(window.campaign) and "Badge" not in reads(window.go(ENCOUNTER).spoils)


def test_a_player_gives_nothing_from_their_own_file(player):
    click(player, "Gear")
    assert "Give" not in reads(player).splitlines()


def test_a_session_starts_with_the_last_recap_and_the_pinned_pages(window):
    campaign, page, wanted = window.campaign, Page("Zed's plan", pinned=True), []
    start_session(campaign, [])
    end_session(campaign, 0, "", "They <b>ran</b>.")
    with campaign.step("Pin") as session:
        session.add(PageRow(id=page.id, page=page))
    window.context.thing_wanted.connect(wanted.append)
    click(window, "Start a session")
    assert find(dialog(), "The last recap").toPlainText() == "They <b>ran</b>."
    click(dialog(), "Brakka came")
    click_row(find(dialog(), "Pinned pages"), "Zed's plan")
    assert [each.id for each in wanted] == [page.id]
    click(window, "Start a session")
    click(dialog(), "Start")
    assert len(game_sessions(campaign)[0].attending) == 3


def test_the_drafts_xp_follows_the_award(window):
    start_session(window.campaign, [party(window.campaign)[0].id])
    menu(window, "Start or end a session")
    type_into(dialog(), "XP each", "10")
    type_into(dialog(), "Reason for the XP", "The heist")
    type_into(dialog(), "XP each", "15", enter=False)
    click(dialog(), "End the session")
    assert game_sessions(window.campaign)[0].recap == "Brakka came.\n\nEach earned 15 XP (The heist)."


def test_the_bestiary_is_not_among_those_who_give_and_get(window):
    before = [each.label for each in holder_options(window.context)]
    stock_up(window.campaign)
    assert [each.label for each in holder_options(window.context)] == before
    assert "Juno Skarn" in before and "Port wardens" not in before
