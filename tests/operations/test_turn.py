from dataclasses import replace

import pytest

from rimward.errors import Refusal
from rimward.operations import ground
from rimward.operations.attacks import deal_hit, roll_attack
from rimward.operations.characters import edit_character, set_alias
from rimward.operations.damage import add_condition, deal_damage, hurt
from rimward.operations.encounters import add_copy, add_encounter, rename_encounter
from rimward.operations.fights import claim_slot, end_encounter, next_turn
from rimward.operations.injuries import inflict_injury
from rimward.operations.manoeuvres import assist, make_manoeuvre, prepare_weapon, reload_weapon
from rimward.operations.offers import use
from rimward.operations.recovery import use_stimpack
from rimward.operations.rolls import roll_check
from rimward.operations.spending import buy
from rimward.operations.turn_counts import pay_next_with
from rimward.queries.attack_odds import attack_odds, threats
from rimward.queries.characters import character
from rimward.queries.checks import check_odds, ready_check
from rimward.queries.combat import latest_attack
from rimward.queries.command_line import command_of, vocabulary_of
from rimward.queries.encounters import acting, encounter, running_encounter
from rimward.queries.for_players import public_entries, public_ground, public_turn_order
from rimward.queries.ground import groups_on, manoeuvres_to_reach, tokens
from rimward.queries.journal import Filter
from rimward.queries.log import latest
from rimward.queries.turn import attack_warnings
from rimward.rules.characters import totals
from rimward.rules.characters.character import Kind
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import Talent
from rimward.rules.checks.plan import Approach, CheckPlan, Taken
from rimward.rules.checks.spends import STOCK_SPENDS, Setting
from rimward.rules.combat.attack_record import AttackEffect, AttackEffectKind
from rimward.rules.combat.conditions import condition, with_condition
from rimward.rules.combat.injuries import INJURIES
from rimward.rules.combat.manoeuvres import Manoeuvre
from rimward.rules.combat.ranges import Range
from rimward.rules.combat.turn import Payment, overdrawn
from rimward.rules.mechanisms.offers import offers_to_use
from rimward.rules.rolling.throwing import Throwing
from tests.helpers.contents import contents
from tests.helpers.fighting import fight_of, fighter, likely, minions, turn_of, weapon


class Skirmish:
    """Ana, whose turn it is, and Bo against a rival and a group of minions."""

    def __init__(self, campaign, arms=None, first=0, **fields):
        self.campaign, arms = campaign, arms or weapon()
        self.ana, self.bo = fighter(campaign, "Ana", arms, **fields), fighter(campaign, "Bo", weapon())
        self.pell, self.guards = (
            fighter(campaign, "Pell", weapon(), kind=Kind.RIVAL),
            minions(campaign, weapon()),
        )
        self.id = fight_of(campaign, self.pell, self.guards, first=first)

    def make(self, *manoeuvres):
        for each in manoeuvres:
            make_manoeuvre(self.campaign, acting(self.campaign).id, each)

    def pool(self, who=None, target=None):
        return str(likely(self.campaign, who or self.ana, target or self.pell).pools[0].pool)

    def warnings(self):
        return " ".join(attack_warnings(self.campaign, likely(self.campaign, self.ana, self.pell).plan))

    def shoot(self, symbols="1s"):
        plan = likely(self.campaign, self.ana, self.pell).plan
        return roll_attack(self.campaign, plan, Throwing((symbols,))).id

    @property
    def used(self):
        now = acting(self.campaign)
        return now.part.turn.actions, now.part.turn.manoeuvres, now.sheet.strain + now.sheet.wounds


def test_the_second_manoeuvre_costs_strain_and_a_third_only_a_warning(campaign):
    fight = Skirmish(campaign)
    fight.make(Manoeuvre.COVER)
    assert fight.used == (0, 1, 0)
    fight.make(Manoeuvre.OTHER, Manoeuvre.OTHER)
    fight.shoot()
    now = acting(campaign)
    assert (fight.used, overdrawn(now.sheet, now.part.turn)) == (
        (1, 3, 2),
        ["3 manoeuvres, where 2 can be made."],
    )
    turn_of(campaign, fight.ana)
    assert fight.used == (0, 0, 2)


@pytest.mark.parametrize(
    ("first", "payment", "used"),
    [
        (0, Payment.ACTION, (1, 2, 0)),
        (0, Payment.NOTHING, (0, 2, 0)),
        (2, None, (0, 2, 2)),
        (3, None, (1, 2, 0)),
    ],
)
def test_a_rival_pays_in_wounds_a_minion_with_the_action_and_the_gm_may_choose(
    campaign, first, payment, used
):
    fight = Skirmish(campaign, first=first)
    if payment:
        pay_next_with(campaign, fight.ana, payment)
    fight.make(Manoeuvre.AIM, Manoeuvre.AIM)
    assert fight.used == used


@pytest.mark.parametrize(
    ("manoeuvres", "pool"),
    [
        ((Manoeuvre.AIM,), "gggbp"),
        ((Manoeuvre.AIM, Manoeuvre.AIM), "gggbbp"),
        ((Manoeuvre.AIM, Manoeuvre.COVER), "gggp"),
        ((Manoeuvre.CALLED_SHOT,), "gggpkk"),
        ((Manoeuvre.CALLED_SHOT, Manoeuvre.CALLED_SHOT), "gggpk"),
    ],
)
def test_aim_serves_one_attack_unless_something_else_comes_between(campaign, manoeuvres, pool):
    fight = Skirmish(campaign)
    fight.make(*manoeuvres)
    assert fight.pool() == pool
    fight.shoot()
    assert fight.pool() == "gggp"


@pytest.mark.parametrize(("damage", "pool"), [(3, "gggbp"), (4, "gggp")])
def test_aim_waits_for_the_next_turn_but_not_through_damage_past_soak(campaign, damage, pool):
    fight = Skirmish(campaign)
    fight.make(Manoeuvre.AIM)
    deal_damage(campaign, fight.ana, damage)
    turn_of(campaign, fight.ana)
    assert fight.pool() == pool


def test_cover_is_there_for_every_shooter_until_it_is_left(campaign):
    fight = Skirmish(campaign, first=2)
    fight.make(Manoeuvre.STURDY_COVER)
    assert [fight.pool(each) for each in (fight.ana, fight.bo)] == ["gggpkk"] * 2
    ground.move(campaign, fight.id, fight.pell, 4)
    assert fight.pool() == "gggpp"


def test_a_guarded_stance_lasts_through_the_next_turn(campaign):
    fight, pools = Skirmish(campaign), []
    fight.make(Manoeuvre.GUARD)
    for _ in range(3):
        pools.append((fight.pool(), totals.stat(character(campaign, fight.ana), Stat.MELEE_DEFENCE).value))
        turn_of(campaign, fight.ana)
    assert pools == [("gggpk", 1), ("gggpk", 1), ("gggp", 0)]


def test_help_stacks_and_is_lost_after_the_allys_turn(campaign):
    fight = Skirmish(campaign)
    for _ in range(2):
        assist(campaign, fight.ana, fight.bo)
    turn_of(campaign, fight.bo)
    assert fight.pool(fight.bo) == "gggbbp"
    next_turn(campaign)
    assert fight.pool(fight.bo) == "gggp"


def test_a_stance_from_a_talent_is_a_manoeuvre(campaign):
    fight = Skirmish(campaign, talents=(Talent("Side Step"),))
    use(campaign, fight.ana, offers_to_use(character(campaign, fight.ana))[0].id)
    assert (fight.used, fight.pool(fight.pell, fight.ana)) == ((0, 1, 1), "gggr")


@pytest.mark.parametrize(
    ("injury", "used", "warning", "next_time"),
    [
        ("Distracted", (1, 2, 2), "", (0, 2, 4)),
        ("Hamstrung", (1, 2, 2), "", (1, 2, 4)),
        ("Winded", (1, 2, 0), "", (1, 2, 0)),
        ("Stunned", (0, 2, 2), "Stunned: no action in this turn.", (0, 2, 4)),
    ],
)
def test_injuries_take_what_they_cost(campaign, injury, used, warning, next_time):
    fight = Skirmish(campaign)
    inflict_injury(campaign, fight.ana, next(each for each in INJURIES if each.name == injury))
    fight.make(Manoeuvre.OTHER, Manoeuvre.OTHER)
    assert (fight.used, fight.warnings()) == (used, warning)
    turn_of(campaign, fight.ana)
    fight.make(Manoeuvre.OTHER, Manoeuvre.OTHER)
    assert (fight.used, fight.warnings()) == (next_time, "")


def test_prepare_and_ammunition_are_tracked_and_never_block(campaign):
    fight = Skirmish(campaign, gun := weapon("Prepare 1, Limited Ammo 1"))
    assert fight.warnings() == "Gun needs 1 more manoeuvre to prepare."
    prepare_weapon(campaign, fight.ana, gun.id)
    assert fight.warnings() == ""
    fight.shoot()
    fight.shoot()
    reload_weapon(campaign, fight.ana, gun.id)
    assert (fight.used, character(campaign, fight.ana).items[0].fired) == ((2, 2, 2), 0)
    assert "prepare" in fight.warnings()


def test_moving_counts_by_the_spots_and_only_in_ones_own_turn(campaign):
    fight = Skirmish(campaign)
    ground.engage(campaign, fight.id, fight.pell, fight.ana)
    assert (fight.used, fight.pool()) == ((0, 0, 0), "gggpp")
    ground.move(campaign, fight.id, fight.ana, 4)
    assert (fight.used, fight.pool()) == ((0, 2, 2), "gggpp")
    campaign.undo()
    assert (fight.used, running_encounter(campaign).ground.engaged_with(fight.ana)) == (
        (0, 0, 0),
        [fight.pell],
    )


def test_the_ground_says_who_is_in_the_way_and_a_shooter_in_a_melee_is_open_to_a_blow(campaign):
    fight = Skirmish(campaign)
    ground.engage(campaign, fight.id, fight.bo, fight.pell)
    assert (fight.pool(), likely(campaign, fight.ana, fight.pell).plan.attack.ally) == ("gggr", fight.bo)
    ground.engage(campaign, fight.id, fight.guards, fight.ana)
    fight.shoot()
    edit_character(campaign, fight.guards, "gear", lambda old: replace(old, items=()))
    assert fight.pool(fight.guards, fight.ana) == "ggbpp"


def test_one_who_strikes_has_closed_in(campaign):
    fight = Skirmish(campaign, weapon(skill="MELEE", reach=Range.ENGAGED))
    ground.move(campaign, fight.id, fight.pell, 4)
    assert fight.warnings() == "Rolling closes in, which takes 2 manoeuvres."
    fight.shoot()
    assert (fight.used, running_encounter(campaign).ground.engaged_with(fight.pell)) == (
        (1, 2, 2),
        [fight.ana],
    )


@pytest.mark.parametrize(("skill", "pool"), [("PERC", "ggkk"), ("STEAL", "gggbb"), ("COOL", "gg")])
def test_concealment_is_set_once_for_the_scene(campaign, skill, pool):
    fight = Skirmish(campaign)
    ground.set_concealment(campaign, fight.id, 2)
    assert (str(ready_check(campaign, CheckPlan(Approach(fight.bo, skill))).pools[0].pool), fight.pool()) == (
        pool,
        "gggpkk",
    )


def test_undoing_the_next_turn_takes_back_all_that_it_set_off(campaign):
    fight = Skirmish(campaign)
    edit_character(campaign, fight.ana, "fire", lambda old: with_condition(old, condition("Disoriented", 1)))
    edit_character(campaign, fight.bo, "fire", lambda old: with_condition(old, condition("Burning", 2, 9)))
    before = contents(campaign.path)
    next_turn(campaign)
    assert (character(campaign, fight.bo).wounds, character(campaign, fight.ana).effects) == (6, ())
    assert "No longer disoriented" in [each.text for each in latest(campaign, 3)]
    campaign.undo()
    assert contents(campaign.path) == before


def test_the_end_of_a_fight_leaves_no_manoeuvre_and_the_ground_as_it_was_prepared(campaign):
    fight = Skirmish(campaign)
    ground.move(campaign, fight.id, fight.pell, 8)
    fight.make(Manoeuvre.COVER, Manoeuvre.AIM)
    end_encounter(campaign)
    assert (character(campaign, fight.ana).effects, encounter(campaign, fight.id).ground.places) == ((), {})


def test_the_players_know_a_combatant_by_the_alias_also_after_the_fight(campaign):
    fight = Skirmish(campaign, first=2)
    set_alias(campaign, fight.pell, "The man in grey")
    start = len(public_entries(campaign, Filter()))
    ground.engage(campaign, fight.id, fight.pell, fight.ana)
    deal_hit(campaign, fight.shoot("3s"), AttackEffect(AttackEffectKind.HIT))
    seen = f"{public_turn_order(campaign)} {public_ground(campaign)}"
    assert ("Pell" in seen, seen.count("The man in grey")) == (False, 2)
    end_encounter(campaign)
    roll_check(campaign, CheckPlan(Approach(fight.pell, "COOL")))
    lines = public_entries(campaign, Filter())[:-start]
    assert ("Pell" in repr(lines), len(public_entries(campaign, Filter("grey")))) == (False, 4)
    assert any("Pell" in each.title for each in latest(campaign, 5))


def test_a_hit_lapses_when_its_fight_ends(campaign):
    rolled = Skirmish(campaign).shoot("3s2a")
    assert latest_attack(campaign).entry_id == rolled
    end_encounter(campaign)
    assert latest_attack(campaign) is None
    campaign.undo()
    assert latest_attack(campaign).entry_id == rolled


def test_a_melee_is_drawn_though_the_ground_was_never_laid_out(campaign):
    fight = Skirmish(campaign)
    ground.set_range(campaign, fight.ana, fight.pell, Range.ENGAGED)
    now = running_encounter(campaign)
    groups = groups_on(now.ground, tokens(campaign, now), now.ground.place(fight.ana).spot)
    assert [{each.id for each in group} for group in groups if group[1:]] == [{fight.ana, fight.pell}]


def test_the_odds_of_felling_agree_with_the_successes_that_it_takes(campaign):
    fight = Skirmish(campaign)
    hurt(campaign, fight.pell, 8)
    check = likely(campaign, fight.ana, fight.pell)
    enough = sum(bar.chance for bar in check_odds(campaign, check).chart if bar.value >= 2)
    assert attack_odds(campaign, check).fell == pytest.approx(enough)


def test_a_prepared_encounter_adds_up_each_sides_best_attacks(campaign):
    ana = fighter(campaign, "Ana", weapon(damage=4), weapon(damage=9))
    pell = fighter(campaign, "Pell", weapon(), kind=Kind.RIVAL)
    fighter(campaign, "Bo", stats={"wound_threshold": 5})
    prepared = add_encounter(campaign, "Ambush").id
    for _ in range(2):
        add_copy(campaign, prepared, pell)
    ours, theirs = threats(campaign, encounter(campaign, prepared))
    each = attack_odds(campaign, likely(campaign, pell, ana)).mean_damage
    assert (theirs.damage, theirs.capacity, theirs.endangered) == (pytest.approx(2 * each), 17, "Bo")
    assert ours.damage > each + 3 * 0.7


def test_a_manoeuvre_that_advantage_has_bought_is_free(campaign):
    fight = Skirmish(campaign)
    buy(
        campaign,
        fight.shoot("2a"),
        0,
        next(each for each in STOCK_SPENDS[Setting.COMBAT] if each.key == "manoeuvre"),
    )
    fight.make(Manoeuvre.OTHER, Manoeuvre.COVER)
    assert fight.used == (1, 2, 0)


@pytest.mark.parametrize(("line", "pool"), [("ana attack pell", "gggppp"), ("ana attack pell short", "gggp")])
def test_a_typed_attack_takes_the_range_of_the_ground_unless_it_names_one(campaign, line, pool):
    fight = Skirmish(campaign)
    ground.move(campaign, fight.id, fight.pell, 6)
    (plan,) = command_of(campaign, line, vocabulary_of(campaign), CheckPlan(Approach(fight.ana))).plans
    assert str(ready_check(campaign, plan).pools[0].pool) == pool


def test_a_shot_beyond_the_weapons_reach_is_as_hard_as_its_range_and_only_warned_of(campaign):
    fight = Skirmish(campaign, weapon(reach=Range.MEDIUM))
    ground.set_range(campaign, fight.ana, fight.pell, Range.LONG)
    assert (fight.pool(), fight.warnings()) == ("gggppp", "Gun can reach no further than medium range.")


def test_getting_up_to_move_and_a_stimpack_are_manoeuvres_and_a_used_slot_is_not_given_away(campaign):
    fight = Skirmish(campaign)
    add_condition(campaign, fight.ana, "Prone")
    ground.move(campaign, fight.id, fight.ana, 4)
    hurt(campaign, fight.bo, 3)
    use_stimpack(campaign, fight.bo, fight.ana)
    assert (fight.used, character(campaign, fight.ana).effects) == ((0, 3, 2), ())
    with pytest.raises(Refusal, match="Ana has used this slot"):
        claim_slot(campaign, fight.bo)


def test_each_move_that_ends_on_difficult_terrain_counts_twice(campaign):
    fight = Skirmish(campaign)
    ground.move(campaign, fight.id, fight.pell, 4)
    ground.mark_terrain(campaign, fight.id, 4, True)
    now, ways = running_encounter(campaign), ((4,), (5,), (2,), (4, fight.pell))
    assert [manoeuvres_to_reach(campaign, now, fight.ana, *each) for each in ways] == [2, 3, 1, 4]
    ground.move(campaign, fight.id, fight.ana, 4)
    assert (fight.used[1], public_ground(campaign)[-1].name) == (2, "Difficult terrain")


@pytest.mark.parametrize(("name", "is_told"), [("TACE's ambush", False), ("At the docks", True)])
def test_an_encounters_name_is_kept_back_if_it_has_a_part_of_a_name_behind_an_alias(campaign, name, is_told):
    fight = Skirmish(campaign)
    edit_character(
        campaign, fight.pell, "name", lambda old: replace(old, name="Tace the Grey", alias="A man")
    )
    rename_encounter(campaign, fight.id, name)
    end_encounter(campaign)
    assert (name in repr(public_entries(campaign, Filter()))) is is_told


@pytest.mark.parametrize(("spot", "manoeuvres"), [(3, 0), (4, 1)])
def test_a_swoop_engages_from_short_range_without_a_manoeuvre(campaign, spot, manoeuvres):
    sabre, swoop = weapon(skill="LTSABER", reach=Range.ENGAGED), Talent("Hawk Bat Swoop")
    fight = Skirmish(campaign, sabre, talents=(swoop,), stats={"force_rating": 1})
    ground.move(campaign, fight.id, fight.guards, 8)
    ground.move(campaign, fight.id, fight.pell, spot)
    check = likely(campaign, fight.ana, fight.pell)
    plan = replace(check.plan, taken=(Taken(check.brought.offers[0].id),))
    assert len(list(attack_warnings(campaign, plan))) == manoeuvres
    roll_attack(campaign, plan)
    assert (fight.used[1], running_encounter(campaign).ground.engaged_with(fight.pell)) == (
        manoeuvres,
        [fight.ana],
    )
