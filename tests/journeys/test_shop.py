"""Buying, selling, fitting and modding in the shop, and attacking with the result."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListView

from rimward.exchange.importers.oggdude_rules import CRYSTAL_RULES
from rimward.operations.characters import edit_character
from rimward.operations.credits import add_credits
from rimward.operations.library import save_library_entry
from rimward.queries.characters import character, party
from rimward.rules.characters.figures import fitted
from rimward.rules.characters.item import Attachment, Item, ItemKind, Mod
from rimward.rules.characters.talent import Talent
from rimward.rules.characters.weapon import Weapon
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.rule import Rule
from rimward.ui.kit.widgets.messages import current_message
from tests.helpers.driving import (
    click,
    find,
    menu,
    open_sheet,
    pick,
    popover,
    press,
    reads,
    settle,
    type_into,
)
from tests.helpers.looting import award, has
from tests.helpers.sending import dialog, drop

pytestmark = pytest.mark.opens_blank


def goods(window):
    return [each.name for each in find(window, "Goods", QListView).values]


def search(window, typed):
    type_into(window, "Search the shop", typed, enter=False)


def throw(result):
    """Enters real dice for the check that is open."""
    check = popover()
    click(check, "Real dice")
    type_into(popover(), "What came up", result)
    return check


def test_the_shop_filters_by_kind_price_and_rarity(window):
    open_sheet(window, "Kessa", "Shop")
    click(window, "Weapons")
    search(window, "blaster")
    assert {"Blaster rifle", "Holdout blaster"} <= set(goods(window))
    pick(window, "Price", "afford")
    assert goods(window) == ["Holdout blaster", "Ion blaster"]
    pick(window, "Rarity", "2 or less")
    assert goods(window) == []


def test_a_seller_is_found_and_paid_and_a_buyer_offers_by_the_successes(window):
    kessa = open_sheet(window, "Kessa", "Shop")
    search(window, "blaster rifle")
    click(window, "Buy")
    assert current_message(window) == "That costs 900 credits, and Kessa Varn has 340."
    search(window, "holdout")
    click(window, "Roll to trade")
    assert "Nobody here has Holdout blaster" in reads(throw("1f"))
    click(throw("1s"), "Close the deal")
    click(window, "Sell or improve mine")
    click(window, "Roll to trade")
    click(throw("2s"), "Close the deal")
    assert [(each.amount, each.reason) for each in kessa().credit_ledger[-2:]] == [
        (-200, "Bought Holdout blaster"),
        (100, "Sold Holdout blaster"),
    ]
    assert find(window, "Purse").text() == "240 credits"


def test_a_player_fits_and_mods_a_weapon_attacks_with_it_and_the_gm_gets_all_of_it(window, player, post):
    who = party(player.campaign)[0].id
    add_credits(player.campaign, who, 2000, "Loot")
    click(player, "Shop")
    search(player, "blaster pistol")
    click(player, "Buy")
    search(player, "overwound")
    pick(player, "Fit it to", "blaster pistol")
    click(player, "Buy and fit")
    click(player, "Sell or improve mine")
    click(player, "Install Damage +1")
    click(throw("1s"), "Close the deal")
    click(player, "Gear")
    click(player, "Attack with Blaster pistol")
    click(player.player.drawer, "Medium")
    click(player, "Real dice")
    type_into(popover(), "What came up", "2s3a")
    assert "10 damage before soak" in reads(player)
    assert "Critical" in reads(player.player.drawer.rolls)
    click(player, "Close the dice tray")
    click(player, "Send to GM")
    credits = character(window.campaign, who).credits
    drop(window, post / "reply.rimchar")
    click(dialog(window), "Accept")
    merged = character(window.campaign, who)
    assert (fitted(merged.items[-1]).weapon.damage, merged.credits) == (8, credits + 2000 - 400 - 600 - 100)


def with_a_mod_to_try(window):
    kessa = open_sheet(window, "Kessa", "Shop")
    add_credits(window.campaign, kessa().id, 2000, "Loot")
    search(window, "overwound")
    click(window, "Buy and fit")
    click(window, "Sell or improve mine")
    click(window, "Install Damage +1")
    return kessa


def test_a_crystals_force_die_is_in_the_check_that_mods_it_and_the_weapon_names_only_the_mod(window):
    kessa = open_sheet(window, "Kessa", "Shop")
    sharper = Mod("Keen edge", rules=(Rule(Does.BASE_DAMAGE),))
    crystal = Attachment("Crystal", rules=CRYSTAL_RULES, mods=(replace(sharper, installed=0),))
    saber = Item("Saber", ItemKind.WEAPON, weapon=Weapon("LTSABER", 6), attachments=(crystal,))
    changes = {"items": (saber,), "talents": (Talent("Force Rating"),), "morality": 50}
    edit_character(window.campaign, kessa().id, "gear", lambda old: replace(old, **changes))
    click(window, "Sell or improve mine")
    click(window, "Install Keen edge")
    check = throw("1n")
    assert "1 strain, 1 Conflict, a light Destiny point" in reads(check)
    click(check, "Take Crystal: +1 Success")
    click(check, "Close the deal")
    assert (kessa().conflict, "With Crystal (Keen edge)" in reads(window)) == (1, True)


def failures(who):
    return sum(mod.failed for item in who.items for part in item.attachments for mod in part.mods)


@pytest.mark.parametrize("leave", ["the button", "escape", "a click elsewhere"])
def test_a_failed_mod_holds_however_its_check_is_closed_and_can_be_undone(window, leave):
    kessa = with_a_mod_to_try(window)
    before, check = kessa(), throw("1f")
    assert not any(find(check, each).isEnabled() for each in ("Real dice", "Not now"))
    if leave == "the button":
        click(check, "Close the deal")
    elif leave == "escape":
        press(check, Qt.Key.Key_Escape)
    else:
        check.close()
        settle()
    assert (kessa().credits, failures(kessa())) == (before.credits - 100, 1)
    menu(window, "Undo")
    assert kessa() == before


def test_a_mod_is_paid_for_though_its_dice_are_still_in_the_air(window, settings):
    kessa = with_a_mod_to_try(window)
    settings.change(animate=True)
    before, check = kessa().credits, popover()
    click(check, "Roll")
    assert "Rolling" in reads(check)
    check.close()
    settle()
    assert kessa().credits == before - 100


def test_a_mod_that_is_not_rolled_and_a_buyer_s_offer_can_be_left(window):
    kessa = with_a_mod_to_try(window)
    before = kessa()
    click(popover(), "Not now")
    click(window, "Roll to trade")
    click(throw("2s"), "Not now")
    assert kessa() == before


def test_what_has_no_price_needs_one_typed_and_0_is_a_gift(window):
    save_library_entry(window.campaign, Item("Odd relic"))
    kessa = open_sheet(window, "Kessa", "Shop")
    before = kessa()
    search(window, "odd relic")
    click(window, "Buy")
    assert (current_message(window), kessa()) == (
        "Odd relic has no price. Type one beside Credits, or 0 for a gift.",
        before,
    )
    type_into(window, "Price to pay", "0")
    click(window, "Buy")
    assert (kessa().items[-1].name, kessa().credits) == ("Odd relic", before.credits)
    pick(window, "Price", "afford")
    assert goods(window) == []


def test_an_attachment_goes_on_the_newest_item_with_room_and_the_message_names_that(window):
    kessa = open_sheet(window, "Kessa", "Shop")
    add_credits(window.campaign, kessa().id, 9000, "")
    for goods_wanted, verb in (
        ("blaster rifle", "Buy"),
        ("heavy blaster pistol", "Buy"),
        ("sight", "Buy and fit"),
    ):
        search(window, goods_wanted)
        click(window, verb)
    assert [each.name for each in kessa().items if each.attachments] == [kessa().items[-1].name]
    assert current_message(window).endswith(f"fitted it to {kessa().items[-1].name}.")


def test_fists_and_claws_are_not_for_sale(window):
    kessa = open_sheet(window, "Kessa", "Shop")
    claws = Item("Unarmed", key="UNARMED"), Item("Tail", source_key="inborn")
    edit_character(
        window.campaign, kessa().id, "gear", lambda old: replace(old, items=(old.items[0], *claws))
    )
    click(window, "Sell or improve mine")
    assert goods(window) == [kessa().items[0].name]


def test_the_review_says_which_credits_follow_an_item_that_was_sold_and_fitted(window, player, post):
    who = party(player.campaign)[0]
    add_credits(player.campaign, who.id, 2000, "Loot")
    click(player, "Shop")
    search(player, "overwound")
    click(player, "Buy and fit")
    click(player, "Send to GM")
    fitted_there = party(player.campaign)[0]
    host = next(each.name for each in fitted_there.items if each.attachments)
    brakka = open_sheet(window, who.name, "Shop")
    click(window, "Sell or improve mine")
    search(window, host.lower())
    click(window, "Sell")
    drop(window, post / "reply.rimchar")
    assert "Undone by the answers above: −600 credits" in reads(dialog(window))
    click(dialog(window), "The player's")
    assert "Undone by the answers above: +" in reads(dialog(window))
    click(dialog(window), "Accept")
    assert (set(brakka().items), brakka().credits) == (set(fitted_there.items), fitted_there.credits)


def test_the_review_asks_whether_a_count_by_hand_allows_for_the_loot(window, player, post):
    who = party(player.campaign)[0]
    had = next(each.count for each in who.items if each.name == "Stimpack")
    award(window.campaign, "2 stimpacks", who.id)
    items = tuple(replace(each, count=had + 2) if each.name == "Stimpack" else each for each in who.items)
    edit_character(player.campaign, who.id, "gear", lambda old: replace(old, items=items))
    click(player, "Send to GM")
    drop(window, post / "reply.rimchar")
    assert find(dialog(window), f"Yes: {had + 2} in all").isVisible()
    click(dialog(window), f"No: {had + 4} in all")
    click(dialog(window), "Accept")
    assert f"{had + 4} × Stimpack" in has(window.campaign, who.id)
