from dataclasses import replace

import pytest

from rimward.errors import Refusal
from rimward.json_values import to_json
from rimward.operations import encounters as editing
from rimward.operations import fights
from rimward.operations.characters import (
    add_character,
    delete_character,
    edit_character,
    set_in_scene,
    set_portrait,
)
from rimward.operations.effects import add_effect
from rimward.queries.characters import all_characters, character, find_character, portrait, roster, scene
from rimward.queries.encounters import encounter, encounters, hidden_ids, running_encounter
from rimward.queries.for_players import public_turn_order
from rimward.queries.log import latest
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.item import Item
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import Talent
from rimward.rules.checks.modifier import Change
from rimward.rules.checks.plan import Approach
from rimward.rules.games import GameKey
from rimward.rules.log import Audience
from rimward.rules.mechanisms.cost import Uses
from rimward.rules.mechanisms.rule import Until, on_checks
from rimward.rules.rolling.throwing import Throwing
from tests.helpers.fixtures import add
from tests.helpers.ruling import spent_talent


@pytest.fixture
def kessa(campaign):
    return add(campaign, "Kessa")


@pytest.fixture
def guard(campaign):
    sheet = Character("Guard", Kind.MINION, bases={Stat.WOUND_THRESHOLD: 5}, group_skills=("VIGIL",))
    return add_character(campaign, sheet).id


@pytest.fixture
def ambush(campaign, kessa):
    return editing.add_encounter(campaign, "Ambush").id


def change(campaign, who, **changes):
    edit_character(campaign, who, "sheet", lambda old: replace(old, **changes))


def begin(campaign, ambush, *real):
    fights.start_encounter(campaign, ambush)
    return fights.roll_initiative(campaign, Throwing(real))


def names(characters):
    return [each.name for each in characters]


def test_copies_are_independent_and_at_hand_only_while_their_encounter_runs(campaign, ambush, guard):
    set_portrait(campaign, guard, b"picture")
    first, second = (editing.add_copy(campaign, ambush, guard, size=size) for size in (3, 10))
    assert names(roster(campaign)) == ["Kessa", "Guard"]
    fights.start_encounter(campaign, ambush)
    change(campaign, first, wounds=6)
    assert [character(campaign, who).wounds for who in (guard, first, second)] == [0, 6, 0]
    assert names(scene(campaign)) == names(roster(campaign))[2:] == ["Guard 1", "Guard 2"]
    assert names(all_characters(campaign)) == ["Guard", "Kessa"]
    fights.end_encounter(campaign)
    assert (scene(campaign), len(roster(campaign)), character(campaign, first).wounds) == ((), 2, 0)
    editing.delete_encounter(campaign, ambush)
    assert find_character(campaign, second) is None
    campaign.undo()
    assert (character(campaign, second).group_size, portrait(campaign, second)) == (10, b"picture")
    campaign.redo()
    assert encounters(campaign) == ()


def test_initiative_has_every_modifier_of_the_same_check(campaign, ambush, kessa, guard):
    alert = (on_checks(Change.UPGRADE, skills=("VIGIL",)),)
    calm = (on_checks(Change.REMOVE_SETBACK, skills=("VIGIL",)),)
    change(campaign, kessa, items=(Item("Armour", rules=alert),), talents=(Talent("Calm", own_rules=calm),))
    waiting = (
        on_checks(Change.BOOST),
        on_checks(Change.SETBACK),
    )
    add_effect(campaign, kessa, Effect("Waiting", Until.NEXT_CHECK, waiting))
    editing.add_copy(campaign, ambush, guard, size=10)
    rolls = begin(campaign, ambush).record.rolls
    assert ["".join(each.pool.dice) for each in rolls] == ["ygb", "yyggg"]
    assert character(campaign, kessa).effects == ()


def test_removing_or_deleting_a_combatant_leaves_anothers_claim_alone(campaign, ambush, guard):
    first, second, third = (editing.add_copy(campaign, ambush, guard) for _ in range(3))
    begin(campaign, ambush, "-", "3s", "2s", "1s")
    fights.claim_slot(campaign, second)
    order = public_turn_order(campaign)
    editing.remove_combatant(campaign, ambush, first)
    delete_character(campaign, third)
    assert [each.name for each in public_turn_order(campaign).slots] == ["Guard 2", ""]
    campaign.undo()
    campaign.undo()
    assert public_turn_order(campaign) == order


def test_a_slot_is_only_for_its_side_and_for_those_yet_to_act(campaign, ambush, kessa, guard):
    first, _ = (editing.add_copy(campaign, ambush, guard) for _ in range(2))
    begin(campaign, ambush, "-", "3s", "2s")
    with pytest.raises(Refusal, match="Kessa cannot take this slot"):
        fights.claim_slot(campaign, kessa)
    fights.claim_slot(campaign, first)
    fights.next_turn(campaign)
    with pytest.raises(Refusal, match="Guard 1 has acted"):
        fights.claim_slot(campaign, first)


def test_nothing_public_betrays_a_hidden_combatant(campaign, ambush, guard):
    sniper = add(campaign, "Sniper", Kind.RIVAL)
    editing.rename_encounter(campaign, ambush, "Sniper on the roof")
    editing.add_in_person(campaign, ambush, sniper, hidden=True)
    editing.add_copy(campaign, ambush, guard)
    begin(campaign, ambush, "1s", "3s", "-")
    fights.claim_slot(campaign, sniper)
    for _ in range(4):
        order = public_turn_order(campaign)
        assert len(order.slots) == 2
        assert "Sniper" not in repr(order)
        fights.next_turn(campaign)
    fights.end_encounter(campaign)
    public = "".join(to_json(each) for each in latest(campaign, 20) if each.audience is Audience.EVERYONE)
    assert "Guard 1" in public
    assert "Sniper" not in public
    assert sniper not in public
    begin(campaign, ambush)
    assert hidden_ids(campaign) == {sniper}
    editing.set_hidden(campaign, ambush, sniper, False)
    assert (hidden_ids(campaign), len(public_turn_order(campaign).slots)) == (set(), 3)


def test_one_who_left_can_steal_back_unseen_to_their_slot(campaign, ambush, guard):
    copy = editing.add_copy(campaign, ambush, guard)
    begin(campaign, ambush)
    editing.remove_combatant(campaign, ambush, copy)
    editing.add_in_person(campaign, ambush, copy, hidden=True)
    assert (hidden_ids(campaign), latest(campaign, 1)[0].audience) == ({copy}, Audience.GM)
    with pytest.raises(Refusal, match="Everybody has rolled"):
        fights.roll_initiative(campaign)


def test_ending_expires_effects_and_renews_talents_but_heals_nobody(campaign, ambush, kessa):
    boss = add(campaign, "Boss", Kind.NEMESIS)
    editing.add_in_person(campaign, ambush, boss)
    talents = tuple(map(spent_talent, (Uses.ENCOUNTER, Uses.SESSION)))
    effects = (Effect("Dazed", Until.ENCOUNTER_ENDS), Effect("Cursed"))
    for who in (kessa, boss):
        change(campaign, who, wounds=4, strain=2, talents=talents, effects=effects)
    prepared = encounter(campaign, ambush)
    begin(campaign, ambush)
    editing.remove_combatant(campaign, ambush, boss)
    fights.end_encounter(campaign)
    for sheet in all_characters(campaign):
        assert (sheet.wounds, sheet.strain, names(sheet.effects)) == (4, 2, ["Cursed"])
        assert [each.used for each in sheet.talents] == [False, True]
    assert encounter(campaign, ambush) == prepared


def test_a_fight_on_the_spot_takes_the_scene_and_is_not_kept(campaign, kessa, guard):
    set_in_scene(campaign, guard, True)
    fights.start_on_the_spot(campaign)
    assert [each.id for each in running_encounter(campaign).combatants] == [kessa, guard]
    with pytest.raises(Refusal, match="End A sudden fight first"):
        fights.start_on_the_spot(campaign)
    fights.end_encounter(campaign)
    assert (encounters(campaign), names(scene(campaign))) == ((), ["Guard"])


def test_a_bad_real_result_changes_nothing(campaign, ambush, guard):
    editing.add_copy(campaign, ambush, guard, hidden=True)
    with pytest.raises(Refusal):
        begin(campaign, ambush, "what?", "2s")
    assert (len(latest(campaign, 9)), public_turn_order(campaign)) == (1, None)


def test_in_d20_each_has_a_turn_of_their_own(make_campaign):
    campaign = make_campaign(GameKey.D20)
    oru, _ = add(campaign, "Oru", TAC=3), add(campaign, "Hale", AGI=1)
    fights.start_on_the_spot(campaign)
    fights.choose_initiative(campaign, [Approach(oru, None, "TAC")])
    fights.roll_initiative(campaign, Throwing(("11", "10")))
    assert [each.name for each in public_turn_order(campaign).slots] == ["Oru", "Hale"]
    assert [each.score for each in running_encounter(campaign).turns.slots] == [(13,), (12,)]
