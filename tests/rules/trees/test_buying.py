from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rimward.errors import Refusal
from rimward.rules.characters import advancement, totals
from rimward.rules.characters.character import Character
from rimward.rules.characters.ledger import Bought
from rimward.rules.characters.refunds import refunded, without_cell
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import ForcePower, Talent, Upgrade
from rimward.rules.definitions.stock import stock_talents
from rimward.rules.trees import buying
from rimward.rules.trees.placing import all_placed, placeable, placed
from rimward.rules.trees.requirements import stranded
from rimward.rules.trees.standing import cheapest_way, standing
from rimward.rules.trees.tree import Cell, Gained, Tree, TreeKind
from tests.helpers.smugglers import (
    BOOK,
    COURIER,
    DAY,
    LAST_RUN,
    RAT,
    TREES,
    UNDERTOW,
    WAYFARER,
    buy,
    smuggler,
    spent,
    take,
)


def now(who, tree):
    return standing(who, who.tree(tree.id) or tree)


def ranks(who):
    return {each.name: each.ranks for each in who.talents}


def test_the_first_row_is_open_and_the_rest_follow_the_links_in_any_direction():
    assert now(smuggler(), COURIER).open == dict.fromkeys(("0,0", "0,1", "0,2", "0,3"), 5)
    with pytest.raises(Refusal, match="No link leads to Dedication"):
        buy(smuggler(), COURIER, "4,1", "AG")
    who = buy(smuggler(), COURIER, "0,1 1,1 1,2 1,3")
    assert now(who, COURIER).open == {"0,0": 5, "0,2": 5, "0,3": 5, "2,1": 15, "2,3": 15}
    assert (spent(who), totals.stat(who, Stat.WOUND_THRESHOLD).value) == (35, 14)


def test_nothing_is_bought_on_credit():
    with pytest.raises(Refusal, match="XP"):
        buy(smuggler(xp=14), COURIER, "0,1 1,1")


def test_a_ranked_talent_is_paid_for_again_and_an_unranked_one_is_free_once_reached():
    who = buy(take(buy(smuggler(), COURIER, "0,1 0,3"), RAT), RAT, "1,3 1,2")
    assert (ranks(who), spent(who)) == ({"Grit": 2, "Quick Draw": 1, "Quick Strike": 1}, 5 + 5 + 20 + 10 + 10)
    assert now(who, RAT).free == {"0,3"}
    assert "0,2" in now(who, RAT).open


def test_a_free_duplicate_stands_on_the_talent_that_was_paid_for():
    who = buy(take(buy(smuggler(), COURIER, "0,3"), RAT), RAT, "1,3")
    with pytest.raises(Refusal, match="Quick Strike stands on it"):
        without_cell(who, COURIER.id, "0,3", DAY)


def test_a_refund_needs_another_way_to_what_follows():
    who = buy(smuggler(), COURIER, "0,1 1,1 1,2 1,3")
    with pytest.raises(Refusal, match="Galaxy Mapper, Toughened and Rapid Reaction stand on it"):
        without_cell(who, COURIER.id, "0,1", DAY)
    who = without_cell(buy(who, COURIER, "0,3"), COURIER.id, "0,1", DAY)
    assert (spent(who), "Grit" in ranks(who)) == (35, False)


def test_dedication_asks_for_a_characteristic_and_its_refund_takes_that_back():
    who = buy(smuggler(), COURIER, "0,0 1,0 2,0 3,0 4,0")
    with pytest.raises(Refusal, match="Choose what Dedication is for"):
        buy(who, COURIER, "4,1")
    more = buy(who, COURIER, "4,1", "AG")
    assert (totals.characteristic(more, "AG").value, spent(more)) == (3, 100)
    assert without_cell(more, COURIER.id, "4,1", DAY) == who


@pytest.mark.parametrize(("name", "price"), [("Dock Rat", 20), ("Wayfarer", 20), ("Door Breaker", 30)])
def test_a_second_specialization_costs_ten_more_outside_the_career(name, price):
    who = take(smuggler(), TREES[name])
    assert spent(who) == price
    assert set(TREES[name].skills) <= set(who.career_skills)
    assert refunded(who, who.ledger[-1].id) == smuggler_like(who)


def smuggler_like(who):
    return replace(smuggler(), id=who.id, ledger=who.ledger[:1], obligations=who.obligations)


def test_a_power_needs_a_rating_which_it_then_stands_on():
    with pytest.raises(Refusal, match="needs Force rating 1"):
        buy(smuggler(), UNDERTOW, "0,0")
    with pytest.raises(Refusal, match="droid"):
        take(smuggler("DROID"), WAYFARER)
    who = buy(take(smuggler(), WAYFARER), UNDERTOW, "0,0 1,0")
    assert (spent(who), [each.name for each in who.powers[0].upgrades]) == (40, ["Go with it"])
    with pytest.raises(Refusal, match="Undertow stands on it"):
        refunded(who, who.ledger[1].id)


@pytest.mark.parametrize(("price", "paid"), [(5, 5), (10, 5), (20, 15)])
def test_a_mentor_takes_five_off_the_power_alone(price, paid):
    tree = replace(UNDERTOW, cells=(replace(UNDERTOW.base, price=price), *UNDERTOW.cells[1:]))
    who = buy(buying.with_mentor(take(smuggler(), WAYFARER), tree, True), tree, "0,0 1,2")
    assert spent(who) == 20 + paid + 5


def test_a_signature_ability_hangs_from_the_last_row_of_a_career_tree():
    who = buy(smuggler(), COURIER, "0,0 1,0 2,0 3,0 4,0")
    with pytest.raises(Refusal, match="1st and 2nd of its last row"):
        buy(who, LAST_RUN, "0,0")
    who = buy(buy(who, COURIER, "4,1", "AG"), LAST_RUN, "0,0 1,0")
    assert (who.tree(LAST_RUN.id).attached_to, spent(who)) == (COURIER.id, 140)
    with pytest.raises(Refusal, match="Last Run stands on it"):
        without_cell(who, COURIER.id, "4,1", DAY)


def test_a_grant_is_free_marked_and_opens_its_neighbours():
    who = buy(smuggler(), COURIER, "4,2", granted=True)
    assert (spent(who), who.ledger[-1].reason) == (0, "Toughened, Rim Courier, granted")
    assert who.tree(COURIER.id).held["4,2"].how is Gained.GRANTED
    assert {"3,2", "4,3"} <= now(who, COURIER).open.keys()


def test_the_cheapest_way_counts_what_is_owned_and_what_is_free():
    def way(who, tree, goal):
        return [(cell.id, price) for cell, price in cheapest_way(who, who.tree(tree.id), goal)]

    assert way(buy(smuggler(), COURIER, "0,3"), COURIER, "1,2") == [("1,3", 10), ("1,2", 10)]
    assert sum(price for _, price in way(smuggler(), COURIER, "4,1")) == 100


def test_talents_from_before_the_trees_are_placed_with_their_prices():
    who = replace(smuggler(), trees=())
    for key, row in (("GRIT", 1), ("GALMAP", 2), ("PARRY", 1)):
        who = advancement.buy_talent(who, BOOK, stock_talents()[key], row, DAY)
    placed = all_placed(who, COURIER)
    assert (placed.talents, spent(placed), now(placed, COURIER).owned) == (who.talents, 20, {"0,1", "1,1"})
    assert spent(without_cell(placed, COURIER.id, "1,1", DAY)) == 10


def price_of_all(who):
    """From what is owned alone, without the ledger."""
    paid = [each for each in who.specializations if not each.is_gift]
    trees = {each.key: each for each in TREES.values() if each.is_specialization}
    outside = sum(not trees[e.key].is_universal and "SMUG" not in trees[e.key].careers for e in paid[1:])
    cells = sum(
        tree.cell[each.id].price for tree in who.trees for each in tree.owned if each.how is Gained.BOUGHT
    )
    return (
        cells
        + sum(10 * n for n in range(2, len(paid) + 1))
        + 10 * outside
        + sum(5 * n for rank in who.ranks.values() for n in range(1, rank + 1))
    )


def move(who, verb, tree, n):
    tree = who.tree(tree.id) or tree
    if verb == "refund":
        bought = who.ledger[1:]
        return refunded(who, bought[n % len(bought)].id) if bought else who
    if verb == "rank":
        return advancement.buy_rank(who, BOOK, ("SW", "DECEP")[n % 2], DAY)
    if tree.is_specialization and all(each.key != tree.key for each in who.specializations):
        return take(who, tree, granted=verb == "grant")
    among = list(tree.cell if verb == "grant" else standing(who, tree).open)
    if not among:
        return who
    cell = tree.cell[among[-n % len(among)]]
    choice = next(iter(buying.choices(who, BOOK, tree, cell)), "")
    return buy(who, tree, cell.id, choice, granted=verb == "grant")


MOVES = st.tuples(
    st.sampled_from(["buy"] * 6 + ["refund"] * 3 + ["grant", "rank"]),
    st.sampled_from(
        ["Rim Courier", "Rim Courier", "Dock Rat", "Wayfarer", "Door Breaker", "Undertow", "Last Run"]
    ),
    st.integers(0, 19),
)


@given(st.lists(MOVES, min_size=25, max_size=60))
def test_any_purchases_and_refunds_leave_the_ledger_at_the_price_of_what_is_owned(moves):
    who = smuggler()
    for verb, name, n in moves:
        with suppress(Refusal):
            who = move(who, verb, TREES[name], n)
        assert spent(who) == price_of_all(who)
        assert not stranded(who)
        held = [each for tree in who.trees for each in tree.owned]
        assert sum(each.ranks for each in who.learned) == len(held)
        assert sum(
            each.purchase is not None and each.purchase.what is Bought.CELL for each in who.ledger
        ) == len(held)


def test_an_upgrade_known_only_as_control_is_placed_where_its_owner_says():
    named = {"SENSECONTROL1": "Control: Upgrade Difficulty", "SENSECONTROL2": "Control: Sense Thoughts"}
    cells = [Cell(Talent(name, key=key), 1, at) for at, (key, name) in enumerate(named.items())]
    tree = Tree("Sense", TreeKind.POWER, cells=(Cell(Talent("Sense"), span=4), *cells)).as_a_copy()
    who = Character("Ysel", powers=(ForcePower("Sense", upgrades=(Upgrade("Control", ranks=2),)),))
    who = all_placed(who, tree)
    assert (list(who.trees[0].held), all(placeable(who, tree, each) for each in cells)) == (["0,0"], True)
    upgrades = placed(who, tree, "1,0").powers[0].upgrades
    assert [(each.name, each.ranks, bool(each.rules)) for each in upgrades] == [
        ("Control: Upgrade Difficulty", 1, True),
        ("Control", 1, False),
    ]
