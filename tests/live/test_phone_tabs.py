from dataclasses import replace
from functools import partial

import pytest

from rimward.live.phones.desk import Desk
from rimward.live.phones.hub import Hub, Outdated
from rimward.live.table import LiveTable
from rimward.operations import game_sessions, log, pages
from rimward.operations.advancement import award_xp
from rimward.operations.characters import edit_character, set_in_scene, set_rank
from rimward.operations.contests import set_contest
from rimward.operations.credits import add_credits
from rimward.operations.damage import add_condition, hurt
from rimward.operations.rolls import roll_check
from rimward.queries.characters import character, party
from rimward.queries.contests import contest_setup
from rimward.queries.library import catalogue
from rimward.queries.log import latest
from rimward.queries.page_play import shared_page
from rimward.rules.characters import totals
from rimward.rules.characters.character import Kind, with_tree
from rimward.rules.characters.item import Item
from rimward.rules.characters.ledger import available
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import ForcePower, Talent
from rimward.rules.checks.plan import Approach, CheckPlan, Extra
from rimward.rules.definitions.origins import Specialization
from rimward.rules.games import GameKey
from rimward.rules.players.pages import PublicPage
from rimward.rules.players.phone import Grid, PhoneRow, Say, Shown
from rimward.storage.campaign import Campaign
from tests.helpers.fighting import attack, plan_of
from tests.helpers.fixtures import add
from tests.helpers.phones import Phone, presses, within, words_of


@pytest.fixture
def game():
    return GameKey.NARRATIVE


@pytest.fixture
def campaign(game, sample_file, dice):
    with Campaign(sample_file(game, "sample.rimward"), random=dice) as opened:
        yield opened


@pytest.fixture
def desk(campaign):
    return Desk(LiveTable(campaign))


@pytest.fixture
def phone(desk, game):
    return Phone(Hub(desk), "Kessa" if game is GameKey.NARRATIVE else "Imre")


d20 = pytest.mark.parametrize("game", [GameKey.D20])


def sheet(phone):
    return character(phone.hub.desk.campaign, phone.who)


def give(phone, **fields):
    edit_character(phone.hub.desk.campaign, phone.who, "sheet", lambda old: replace(old, **fields))


def turn_to(phone, tab, *taps):
    phone.tab = tab
    for each in taps:
        phone.tap(each)


def parts(phone, kind):
    return [each for each in within(phone.view) if isinstance(each, kind)]


def row(phone, name):
    return next(each for each in parts(phone, PhoneRow) if name in words_of(each.words))


def offered(phone):
    return [words for words, _ in presses(phone.view)]


def test_each_tap_on_a_gauge_counts_and_is_an_undo_step_with_the_players_name(phone, campaign):
    assert phone.view.vitals == "Wounds 3/13 · Strain 5/13 · Soak 4"
    more = phone.key("Wounds more")
    for _ in range(2):
        phone.hub.press(phone.who, "now", more)
    phone.tap("Strain less")
    assert phone.view.vitals == "Wounds 5/13 · Strain 4/13 · Soak 4"
    assert campaign.undo_name == "Kessa Varn: Recover 1 strain"
    campaign.undo()
    assert "Strain 5/13" in phone.view.vitals


@d20
def test_the_d20_game_counts_health_down_and_has_no_talents_or_stimpacks(phone):
    assert [label for _, label in phone.view.tabs] == ["Now", "Skills", "Gear", "Log"]
    assert offered(phone) == ["Health less"]
    phone.tap("Health less")
    assert phone.view.vitals == "Health 27/28 · Level 6"
    phone.tap("Health more")
    assert sheet(phone).wounds == 0


def test_a_double_tap_uses_one_stimpack(phone, campaign):
    hurt(campaign, phone.who, 7)
    key = phone.key("Use a stimpack")
    phone.tap("Use a stimpack")
    with pytest.raises(Outdated):
        phone.hub.press(phone.who, "now", key)
    assert sheet(phone).wounds == 5
    assert "Heals 4 wounds · 1 used today1 left" in phone.reads


def test_a_stimpack_for_an_ally_or_one_that_is_not_carried_waits_for_the_gm(phone, desk, campaign):
    brakka = Phone(phone.hub, "Brakka")
    give(brakka, wounds=6, items=())
    phone.tap("Give an ally a stimpack")
    assert "Tolo-9" not in offered(phone)
    phone.tap("Brakka")
    brakka.tap("Use a stimpack")
    assert sheet(brakka).wounds == 6 and len(desk.wishes) == 2
    desk.grant(desk.wishes[0])
    assert sheet(brakka).wounds == 1 and "1 left" in phone.reads
    assert campaign.undo_name == "Kessa Varn: Give Brakka a stimpack"


def test_a_condition_is_listed_and_changes_the_pools(phone, campaign):
    turn_to(phone, "skills")
    assert (words_of(row(phone, "Astrogation").right), row(phone, "Astrogation").bubbles) == ("yyg", "fffll")
    add_condition(campaign, phone.who, "Disoriented")
    assert words_of(row(phone, "Astrogation").right) == "yygk"
    phone.tap("Astrogation")
    assert phone.tab == "now" and "Average Astrogation" in phone.reads and "Disoriented" in phone.reads
    phone.tap("Roll")
    assert "At the table: Kessa Varn · Astrogation" in phone.reads


def test_a_rank_is_bought_once_after_asking(phone, campaign):
    turn_to(phone, "skills", "Spend XP (20)", "Gunnery")
    assert "Buy Gunnery 3 for 15 XP?" in phone.reads and available(sheet(phone).ledger) == 20
    assert not row(phone, "Astrogation").press and "level 3" in words_of(row(phone, "Astrogation").right)
    key = phone.key("Buy for 15 XP")
    assert phone.tap("Buy for 15 XP").message == "You have Gunnery 3."
    with pytest.raises(Outdated):
        phone.hub.press(phone.who, "skills", key)
    assert (sheet(phone).ranks["GUNN"], available(sheet(phone).ledger)) == (3, 5)
    assert campaign.undo_name == "Kessa Varn: Buy Gunnery 3" and "Latest XP: Gunnery 3" in phone.reads
    assert row(phone, "Coordination").press and not row(phone, "Charm").press


def test_a_price_that_has_changed_since_it_was_shown_is_not_paid(phone, campaign):
    turn_to(phone, "skills", "Spend XP", "Coordination")
    key = phone.key("Buy for 5 XP")
    set_rank(campaign, phone.who, "COORD", 1)
    with pytest.raises(Outdated):
        phone.hub.press(phone.who, "skills", key)
    assert available(sheet(phone).ledger) == 20


@d20
def test_an_expertise_pick_is_spent_and_costs_no_xp(phone):
    turn_to(phone, "skills", "Expertise picks (1)", "Athletics", "Buy for 1 pick")
    assert available(sheet(phone).ledger) == 7600 and not any(each.press for each in parts(phone, PhoneRow))
    phone.tap("Roll")
    assert (words_of(row(phone, "Athletics").right), row(phone, "Athletics").bubbles) == ("d20+2", "foolll")


def test_gear_has_figures_pools_texts_credits_and_the_load(phone, campaign):
    give(phone, items=(*sheet(phone).items, Item("Anvil", encumbrance=7, text="It rings. [BOOST]")))
    add_credits(campaign, phone.who, -40, "Docking")
    turn_to(phone, "gear")
    pistol = row(phone, "Heavy blaster pistol")
    assert words_of(pistol.under).startswith("ygggkk Ranged (Light)\nDamage 7 · Critical 3 · Medium")
    assert phone.view.cards[0].parts[0].figures == (("300", "Credits"), ("10/8", "Encumbrance"))
    assert words_of(row(phone, "Anvil").more) == "It rings. b"
    assert words_of(row(phone, "Docking").right) == "−40"


def test_a_talent_for_oneself_is_used_without_the_gm_and_a_reroll_waits_for_its_roll(phone, campaign):
    give(phone, talents=(*sheet(phone).talents, Talent("Second Wind", ranks=2)))
    turn_to(phone, "talents", "Use Second Wind", "Use it")
    assert sheet(phone).strain == 3 and campaign.undo_name == "Kessa Varn: Use Second Wind"
    assert words_of(row(phone, "Second Wind").right) == "Used"
    assert not any(each.startswith("Use") for each in offered(phone))


def test_a_talent_for_another_waits_for_the_gm_and_names_nobody_unknown(phone, desk, campaign):
    give(phone, talents=(Talent("Body Guard", ranks=2), Talent("Sense Advantage")))
    set_in_scene(campaign, add(campaign, "The traitor", Kind.RIVAL), True)
    turn_to(phone, "talents", "Use Sense Advantage")
    assert "traitor" not in phone.reads and "Ask the GM" not in offered(phone)
    turn_to(phone, "talents", "Use Body Guard", "×2", "Brakka", "Ask the GM")
    brakka, (wish,) = Phone(phone.hub, "Brakka"), desk.wishes
    assert wish.words == "Use Body Guard ×2 on Brakka" and sheet(phone).strain == 5
    desk.grant(wish)
    assert sheet(phone).strain == 7 and "Body Guard" in brakka.reads


def test_force_dice_are_committed_and_the_rest_are_rolled(phone, campaign):
    give(phone, powers=(ForcePower("Sense"),), bases=sheet(phone).bases | {Stat.FORCE_RATING: 2})
    turn_to(phone, "talents", "Commit a die", "Roll Sense")
    phone.tap("I rolled real dice", "ll")
    (rolled,) = latest(campaign, 1)
    assert (rolled.title, len(rolled.record.rolls[0].pool.dice)) == ("Kessa Varn · Sense", 1)
    turn_to(phone, "talents", "Release a die")
    assert totals.free_force_dice(sheet(phone)) == 2


def test_a_talent_is_bought_in_its_tree_and_opens_the_next(phone):
    turn_to(phone, "talents", "Spend XP")
    before = offered(phone)
    turn_to(phone, "talents", "Galaxy Mapper", "Buy for 10 XP")
    assert "Galaxy Mapper" in [each.name for each in sheet(phone).talents]
    assert "Galaxy Mapper row 2" in set(before) - set(offered(phone))
    assert available(sheet(phone).ledger) == 10 and not row(phone, "Full Throttle").press


@pytest.mark.parametrize(
    ("name", "picks", "price"), [("Dedication", ["Cunning"], 25), ("Well Rounded", ["Charm", "Brawl"], 20)]
)
def test_a_talent_that_needs_a_choice_is_not_sold_without_it(phone, campaign, name, picks, price):
    tree = next(each for each in catalogue(campaign).trees if each.name == "Dock Rat").as_a_copy()
    tree = replace(tree, cells=tuple(replace(e, row=0) for e in tree.cells if e.name == name))
    give(phone, specializations=(Specialization(tree.name, tree.key),), trees=())
    edit_character(campaign, phone.who, "trees", lambda old: with_tree(old, tree))
    award_xp(campaign, [phone.who], 5, "")
    turn_to(phone, "talents", "Spend XP", name)
    for each in picks:
        assert f"Buy for {price} XP" not in offered(phone)
        phone.tap(each)
    phone.tap(f"Buy for {price} XP")
    has_it = totals.characteristic(sheet(phone), "CUN").value == 3
    assert has_it if name == "Dedication" else {"CHARM", "BRAWL"} <= set(sheet(phone).career_skills)


def test_the_log_has_dice_and_ones_own_whispers_and_goes_back(phone, desk, campaign):
    for at in range(12):
        log.set_secret(campaign, log.add_note(campaign, f"Rumour {at}.").id, False)
    roll_check(campaign, CheckPlan(Approach(phone.who, "ASTRO"), 3))
    desk.whisper(phone.who, "You know that face.")
    desk.whisper(Phone(phone.hub, "Brakka").who, "It smells of fear.")
    turn_to(phone, "log")
    assert "whispered" in words_of(parts(phone, PhoneRow)[0].words) and "that face" in phone.reads
    assert "yygppp" in phone.reads and "fear" not in phone.reads and "Rumour 0." not in phone.reads
    phone.tap("Show earlier entries")
    assert "Rumour 0." in phone.reads


def test_the_last_recap_is_there_to_read(phone, campaign):
    game_sessions.start_session(campaign, [each.id for each in party(campaign)])
    game_sessions.end_session(campaign, 0, "", "We ran.\n\nThey followed.")
    turn_to(phone, "log", "Recap")
    assert "We ran. | They followed." in phone.reads


@pytest.fixture
def page(campaign):
    text = "## Docks\n\n1. **Bay** nine\n\n| Who |\n|---|\n| Vex |\n\n> Run.\n\n![[map.png]]\n\n%% A trap %%"
    added = pages.add_page(campaign, "Port", text=text)
    pages.add_picture(campaign, added.id, "map.png", b"A map")
    pages.share_page(campaign, added.id, True)
    return added


def test_a_page_stays_open_while_it_is_shared(phone, campaign, page):
    turn_to(phone, "log", "Pages (1)", "Port")
    said = [(each.kind, words_of(each)) for each in parts(phone, Say)]
    assert said == [("title", "Port"), ("heading", "Docks"), ("text", "1. Bay nine"), ("passage", "Run.")]
    (grid,), (shown,) = parts(phone, Grid), parts(phone, Shown)
    assert words_of(grid) == "WhoVex" and phone.hub.picture(phone.who, shown.id) == b"A map"
    pages.write_page(campaign, page.id, "Closed.\n\n![[map.png]]")
    assert "Closed." in phone.reads
    pages.share_page(campaign, page.id, False)
    assert "no pages" in phone.reads and not phone.hub.picture(phone.who, shown.id)


def test_a_handout_calls_from_any_tab_until_a_later_question_does(phone, desk, campaign, page):
    turn_to(phone, "gear")
    desk.live.hold_up(shared_page(campaign, page.id))
    call = phone.view.call
    turn_to(phone, "now")
    assert call == phone.view.call == phone.view.cards[0].key and "Docks" in phone.reads
    desk.ask(desk.about.group([CheckPlan(Approach(phone.who, "COOL"), 2)]))
    assert phone.view.call == phone.view.cards[0].key != call == phone.view.cards[1].key
    desk.withdraw(desk.questions[0])
    phone.tap("Put it away")
    assert not phone.view.call and "Docks" not in phone.reads
    desk.live.hold_up(None)
    assert "The GM shows you" not in phone.reads


def test_a_sheets_cards_are_kept_while_others_change(phone, campaign):
    turn_to(phone, "skills")
    skills = phone.view.cards[1]
    hurt(campaign, Phone(phone.hub, "Brakka").who, 1)
    assert phone.view.cards[1] is skills and phone.tap("Cool").tab == "now"


def test_of_a_secret_contest_a_player_keeps_their_own_result_and_can_spend_it(campaign, desk, phone):
    strain = sheet(phone).strain
    plans = CheckPlan(Approach(phone.who, "COOL")), CheckPlan(Approach(Extra("The Shark", 3, 2), "COOL"))
    set_contest(campaign, replace(contest_setup(campaign), plans=plans))
    desk.live.set_secret(True)
    desk.ask(desk.about.contest("", plans))
    phone.tap("I rolled real dice", "sssa")
    desk.gather_what_is_due()
    # The phones go off and on.
    desk.close()
    phone.hub = Hub(Desk(desk.live))
    assert "3 Success" in phone.reads and "Shark" not in phone.reads
    phone.tap("Recover 1 strain")
    (contest,) = (each for each in latest(campaign, 9) if each.record)
    assert contest.readers == "gm" and contest.record.attempts[0].spent and sheet(phone).strain == strain - 1


def test_a_players_roll_leaves_a_handout_up_below_their_result(campaign, desk, phone):
    desk.live.hold_up(handout := PublicPage("A map", ()))
    desk.ask(desk.about.check(CheckPlan(Approach(phone.who, "COOL")), partial(roll_check, campaign)))
    phone.tap("Roll")
    assert desk.live.handout is handout and phone.view.cards[0].key == "result" and "A map" in phone.reads


def test_a_result_makes_way_for_the_award_when_its_session_ends(campaign, phone):
    game_sessions.start_session(campaign, [phone.who])
    roll_check(campaign, CheckPlan(Approach(phone.who, "COOL")))
    assert phone.view.cards[0].key == "result"
    game_sessions.end_session(campaign, 15, "", "")
    assert "result" not in [each.key for each in phone.view.cards] and "15 XP" in phone.reads


def test_an_attack_on_nobody_shows_its_damage(campaign, phone):
    damage = plan_of(campaign, phone.who, None).attack.weapons[0].stats.damage
    attack(campaign, phone.who, None, "2s1a")
    assert f"{damage + 2} damage" in phone.reads and "Spend" in phone.reads
