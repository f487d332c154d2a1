from dataclasses import replace
from datetime import date

import pytest

from rimward.errors import Refusal
from rimward.exchange.character_file import read_character_file
from rimward.operations.bestiary import move_to_bestiary
from rimward.operations.bin import restore_from_bin
from rimward.operations.characters import edit_character, keep_hidden, set_alias, set_in_scene
from rimward.operations.credits import add_credits
from rimward.operations.damage import hurt
from rimward.operations.encounters import add_copy, add_encounter, add_in_person
from rimward.operations.fights import end_encounter, start_encounter
from rimward.operations.game_sessions import start_session
from rimward.operations.handover import accept, create_player_file, send
from rimward.operations.loot import FIGHTS_KEPT, leave_spoils, transfer
from rimward.operations.vehicles import add_vehicle, delete_vehicle
from rimward.queries.bin import binned
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import character
from rimward.queries.for_players import public_entries
from rimward.queries.journal import Filter
from rimward.queries.library import catalogue
from rimward.queries.log import latest
from rimward.queries.loot import goods_of, latest_spoils, loot_summary, spoils, those_who_came
from rimward.rules.characters.character import Kind, with_item
from rimward.rules.characters.item import AddedWeapon, Attachment, Item, Mod, Repair
from rimward.rules.characters.weapon import Weapon
from rimward.rules.games import GameKey
from rimward.rules.loot.goods import Goods, Transfer, added_weapons, split
from rimward.rules.loot.stash import PARTY_STASH
from rimward.rules.trade.fitting import fit_attachment
from rimward.rules.trade.market import buy_item, sell_item
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign
from tests.helpers.contents import contents
from tests.helpers.fighting import fighter, minions, weapon
from tests.helpers.fixtures import add
from tests.helpers.looting import award, give, has

DAY = date(2026, 1, 1)


@pytest.fixture
def pcs(campaign):
    return [add(campaign, name) for name in ("Ann", "Bo", "Cy")]


def seen(campaign):
    return [each.text for each in public_entries(campaign, Filter())]


def reasons(campaign, who):
    return [each.reason for each in character(campaign, who).credit_ledger]


def test_a_split_is_one_step_and_the_poorest_gets_what_is_over(campaign, pcs):
    add_credits(campaign, pcs[0], 5)
    add_credits(campaign, pcs[1], 5)
    before = contents(campaign.path)
    transfer(
        campaign, split(Goods(1000), those_who_came(campaign)), "Bounty", then=lambda: add(campaign, "Di")
    )
    assert [character(campaign, each).credits for each in pcs] == [338, 338, 334]
    assert seen(campaign) == ["Cy gets 334 credits. Ann and Bo each get 333 credits."]
    assert reasons(campaign, pcs[2]) == ["Bounty"]
    campaign.undo()
    assert contents(campaign.path) == before


def test_the_summary_goes_by_who_came(campaign, pcs):
    assert loot_summary(campaign, "1,200 credits, a comlink") == "400 each for the three in the party"
    start_session(campaign, pcs[:2])
    assert loot_summary(campaign, "5 credits") == "2 or 3 each for the two who came"
    assert loot_summary(campaign, "50 credits each") == "50 each for the two who came"
    assert loot_summary(campaign, "2 stimpacks, a vibroknife") == (
        "2 items for the two who came, 1 item for the party's stash"
    )
    assert loot_summary(campaign, "credits").startswith("Say how many")


def test_part_of_a_pile_moves_and_joins_its_like(campaign, pcs):
    ann, bo, _ = pcs
    award(campaign, "5 stimpacks", ann)
    give(campaign, ann, "Stimpack", 2, bo)
    give(campaign, ann, "Stimpack", 1, bo)
    assert (has(campaign, ann), has(campaign, bo)) == (["2 × Stimpack"], ["3 × Stimpack"])
    assert reasons(campaign, ann)[1] == "Gave 2 × Stimpack to Bo"
    assert reasons(campaign, bo)[0] == "Got 2 × Stimpack from Ann"
    give(campaign, ann, "Stimpack", 2, None)
    assert not character(campaign, ann).items and seen(campaign)[0] == "Ann parts with 2 × Stimpack."


@pytest.mark.parametrize(
    ("is_noted", "piles"), [(False, ["3 × Stimpack"]), (True, ["2 × Stimpack", "Stimpack"])]
)
def test_loot_joins_a_pile_with_another_librarys_text_but_not_one_with_a_note(campaign, pcs, is_noted, piles):
    award(campaign, "a stimpack", pcs[0])
    (pile,) = character(campaign, pcs[0]).items
    text = f"{pile.text}\nSpoiled." if is_noted else "Heals."
    edit_character(campaign, pcs[0], "text", lambda old: with_item(old, replace(pile, text=text)))
    award(campaign, "2 stimpacks", pcs[0])
    assert has(campaign, pcs[0]) == piles


def test_nobody_gives_more_than_they_have_and_a_refusal_moves_nothing(campaign, pcs):
    award(campaign, "10 credits, a comlink", pcs[0])
    before, (credits, comlink) = contents(campaign.path), goods_of(campaign, pcs[0])
    for lot, why in ((credits, "only 0 credits"), (comlink, "no longer has")):
        with pytest.raises(Refusal, match=why):
            transfer(campaign, [Transfer(lot, pcs[1]), Transfer(lot, PARTY_STASH)])
    assert contents(campaign.path) == before


def test_a_weapon_goes_through_a_hold_with_its_state_and_its_bayonet(campaign, pcs):
    rifle = replace(weapon("Limited Ammo 3", name="Rifle"), hard_points=2, fired=1, repair=Repair.MINOR)
    ann, ship = fighter(campaign, "Di", rifle), add_vehicle(campaign, Vehicle("Gull", pilot=pcs[0])).id
    part = Attachment("Bayonet", mods=(Mod("Keen"),), weapons=(AddedWeapon("Blade", Weapon("MELEE", 2)),))
    edit_character(campaign, ann, "gear", lambda old: fit_attachment(old, rifle.id, part, 0, DAY))
    assert has(campaign, ann) == ["Rifle"]
    give(campaign, ann, "Rifle", 1, ship)
    delete_vehicle(campaign, ship)
    restore_from_bin(campaign, binned(campaign)[0].id)
    give(campaign, ship, "Rifle", 1, pcs[1])
    items = character(campaign, pcs[1]).items
    assert (items[0].fired, items[0].repair, items[0].attachments[0].mods[0].name) == (
        1,
        Repair.MINOR,
        "Keen",
    )
    assert [each.name for each in added_weapons(items, items[0])] == ["Blade"]
    assert not character(campaign, ann).items and not has(campaign, ship)
    assert seen(campaign)[0] == "Bo gets Rifle from the hold of Gull."


def test_armour_arrives_packed(campaign, pcs):
    award(campaign, "padded armour", pcs[0])
    assert not character(campaign, pcs[0]).items[0].is_worn


def test_the_players_learn_no_real_name_no_hidden_npc_and_no_note(campaign, pcs, tmp_path):
    bug = Attachment("Grip", text="Zq tracker", mods=(Mod("Fine", text="Zq mod"),))
    pad = Item("Datapad", count=3, text="Zq is the traitor", attachments=(bug,))
    spy = fighter(campaign, "Zq Vane", pad, kind=Kind.RIVAL, credits=50)
    set_alias(campaign, spy, "The stranger")
    give(campaign, spy, "Datapad", 1, PARTY_STASH)
    assert "Zq is the traitor" in latest(campaign, 1)[0].note
    give(campaign, PARTY_STASH, "Datapad", 1, pcs[0])
    give(campaign, spy, "Credits", 20, pcs[0])
    told = seen(campaign)
    assert told[0] == "Ann gets 20 credits from the stranger."
    award(campaign, "9 credits", spy)
    award(campaign, "a crate", add_vehicle(campaign, Vehicle("Zq raider", pilot=spy)).id)
    set_in_scene(campaign, spy, True)
    keep_hidden(campaign, spy, True)
    give(campaign, pcs[0], "Credits", 5, spy)
    assert seen(campaign) == told and reasons(campaign, pcs[0])[-2:] == ["From The stranger", "Paid"]
    send(campaign, {pcs[0]: tmp_path / "ann.rimchar"})
    assert "Zq" not in repr(
        [public_entries(campaign, Filter()), read_character_file(tmp_path / "ann.rimchar")]
    )
    give(campaign, spy, "Datapad", 1, pcs[1], with_notes=True)
    assert character(campaign, pcs[1]).items[0].text == pad.text


def test_what_the_fallen_carried_outlasts_the_fight(campaign, pcs):
    claws = weapon(skill="BRAWL", name="Rending paws")
    guards = minions(campaign, weapon(name="Carbine"), claws, Item("Stimpack", count=2), credits=10)
    boss = fighter(campaign, "Boss", Item("Key"), kind=Kind.RIVAL, credits=300)
    fight = add_encounter(campaign, "Dock").id
    groups = [add_copy(campaign, fight, guards) for _ in range(3)]
    add_in_person(campaign, fight, boss)
    start_encounter(campaign, fight)
    for who, wounds in ((groups[0], 19), (groups[1], 7), (boss, 13)):
        hurt(campaign, who, wounds)
    end_encounter(campaign)
    left = latest_spoils(campaign)
    assert has(campaign, left) == ["300 credits", "4 × Carbine", "40 credits", "8 × Stimpack", "Key"]
    assert has(campaign, boss) == ["300 credits", "Key"]
    transfer(campaign, [Transfer(each, pcs[0]) for each in goods_of(campaign, left)])
    assert has(campaign, pcs[0]) == ["340 credits", "4 × Carbine", "8 × Stimpack", "Key"]
    assert not has(campaign, boss) and not spoils(campaign)
    assert len(character(campaign, groups[0]).items) == 3


def test_only_the_last_few_fights_keep_their_spoils(campaign, pcs):
    fight = add_encounter(campaign, "Dock").id
    group = add_copy(campaign, fight, minions(campaign, Item("Club")))
    for wounds in (*[7] * (FIGHTS_KEPT + 1), 0):
        start_encounter(campaign, fight)
        hurt(campaign, group, wounds)
        end_encounter(campaign)
    assert len(spoils(campaign)) == FIGHTS_KEPT and not latest_spoils(campaign)
    leave_spoils(campaign, spoils(campaign)[0])
    assert len(spoils(campaign)) == FIGHTS_KEPT - 1


@pytest.fixture
def both(campaign, pcs, tmp_path):
    """Ann's own file, made when she had 100 credits, three stimpacks and a comlink; and the post."""

    def post(sender):
        send(sender, {pcs[0]: tmp_path / "sent.rimchar"})
        return read_character_file(tmp_path / "sent.rimchar")

    award(campaign, "100 credits, 3 stimpacks, a comlink", pcs[0])
    path = tmp_path / "own.rimward"
    create_player_file(path, "Own", rulebook(campaign).game_key, lambda new: accept(new, post(campaign)))
    with Campaign(path) as player:
        yield player, post


def use_stimpacks(campaign, who, count):
    def used(old):
        return with_item(old, replace(old.items[0], count=old.items[0].count - count))

    edit_character(campaign, who, "gear", used)


@pytest.mark.parametrize("do_files_cross", [False, True])
def test_loot_and_the_players_own_changes_add_up(campaign, pcs, both, do_files_cross):
    (player, post), ann = both, pcs[0]
    award(campaign, "300 credits, 2 stimpacks, a vibroknife, 2 glow rods", ann)
    give(campaign, ann, "Comlink", 1, pcs[1])
    give(campaign, ann, "Stimpack", 1, PARTY_STASH)
    use_stimpacks(player, ann, 2)
    rod = catalogue(player).find("items", "gear:GLOWROD")
    edit_character(player, ann, "gear", lambda old: buy_item(old, rod, 1, 10, DAY))
    early = post(player) if do_files_cross else None
    accept(player, letter := post(campaign))
    accept(campaign, early or post(player))
    accept(player, post(campaign))
    accept(campaign, post(player))
    assert letter.character.credits == 400
    expected = ["2 × Stimpack", "3 × Glow rod", "390 credits", "Vibroknife"]
    assert has(campaign, ann) == has(player, ann) == expected
    assert sorted(reasons(campaign, ann)) == sorted(reasons(player, ann))


def test_loot_that_the_player_wrote_down_too_counts_once(campaign, pcs, both):
    (player, post), ann = both, pcs[0]
    award(campaign, "300 credits, a datapad", ann)
    add_credits(player, ann, 300, "loot")
    edit_character(player, ann, "gear", lambda old: replace(old, items=(*old.items, Item("Datapad"))))
    accept(campaign, post(player))
    accept(player, post(campaign))
    assert has(campaign, ann) == has(player, ann) == ["3 × Stimpack", "400 credits", "Comlink", "Datapad"]


def test_a_pile_that_was_given_away_and_back_is_there_once(campaign, pcs, both):
    (player, post), ann = both, pcs[0]
    give(campaign, ann, "Stimpack", 3, pcs[1])
    give(campaign, pcs[1], "Stimpack", 3, ann)
    add_credits(player, ann, -40, "drinks")
    accept(player, post(campaign))
    accept(campaign, post(player))
    assert has(campaign, ann) == has(player, ann) == ["3 × Stimpack", "60 credits", "Comlink"]


@pytest.mark.parametrize("gm_first", [False, True])
@pytest.mark.parametrize(("given", "used", "left"), [(3, 1, []), (2, 3, []), (3, -2, ["2 × Stimpack"])])
def test_what_was_given_away_stays_away(campaign, pcs, both, gm_first, given, used, left):
    (player, post), ann = both, pcs[0]
    give(campaign, ann, "Stimpack", given, pcs[1])
    use_stimpacks(player, ann, used)
    for taker, sender in [(player, campaign), (campaign, player)][:: 1 if gm_first else -1] * 2:
        accept(taker, post(sender))
    assert has(campaign, ann) == has(player, ann) == ["100 credits", *left, "Comlink"]


def test_a_sale_of_what_was_given_away_is_undone_and_the_review_says_so(campaign, pcs, both):
    (player, post), ann = both, pcs[0]
    give(campaign, ann, "Stimpack", 3, pcs[1])
    edit_character(player, ann, "gear", lambda old: sell_item(old, old.items[0].id, 3, 18, DAY))
    sale = f"+18 credits for “Sold 3 × Stimpack” ({DAY})"
    here, there = accept(campaign, post(player)), accept(player, post(campaign))
    assert here.undone == (f"Undone as the GM had already parted with the goods: {sale}",)
    assert there.undone == (f"Undone in the GM's file: {sale}",)
    assert not any(sale in each for each in there.changes)
    assert has(campaign, ann) == has(player, ann) == ["100 credits", "Comlink"]
    assert "3 × Stimpack" in has(campaign, pcs[1])


def test_the_fallen_of_a_d20_fight_are_offered_too(make_campaign):
    campaign = make_campaign(GameKey.D20)
    add(campaign, "Ann")
    raider = add(campaign, "Raider", Kind.RIVAL)
    award(campaign, "30 credits, a rusty pike", raider)
    fight = add_encounter(campaign, "Pass").id
    copies = [add_copy(campaign, fight, raider) for _ in range(2)]
    start_encounter(campaign, fight)
    hurt(campaign, copies[0], 99)
    end_encounter(campaign)
    assert has(campaign, latest_spoils(campaign)) == ["30 credits", "Rusty pike"]


def test_the_bestiarys_originals_neither_give_nor_get(campaign, pcs):
    fence, ship = add(campaign, "Fence", Kind.RIVAL), add_vehicle(campaign, Vehicle("Sled")).id
    award(campaign, "50 credits", fence)
    award(campaign, "9 credits", ship)
    move_to_bestiary(campaign, fence)
    with pytest.raises(Refusal, match="Fence is in the bestiary"):
        give(campaign, fence, "Credits", 50, pcs[0])
    with pytest.raises(Refusal, match="Fence is in the bestiary"):
        award(campaign, "5 credits", fence)
    with pytest.raises(Refusal, match="Unload them first"):
        move_to_bestiary(campaign, ship)
    assert (has(campaign, fence), has(campaign, ship)) == (["50 credits"], ["9 credits"])
