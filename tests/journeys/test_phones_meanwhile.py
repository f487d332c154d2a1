"""What becomes of a question to the phones when the table moves on before it is answered."""

from dataclasses import replace

import pytest
from PySide6.QtGui import QCursor

from rimward.errors import Refusal
from rimward.operations import fights, race_setup, races
from rimward.operations.characters import delete_character, edit_character
from rimward.operations.contests import set_contest
from rimward.operations.encounters import set_hidden
from rimward.operations.turn_counts import set_actions
from rimward.queries.characters import character, everyone
from rimward.queries.combat import latest_attack
from rimward.queries.contests import contest_setup
from rimward.queries.encounters import encounters, running_encounter
from rimward.queries.log import latest
from rimward.queries.races import race, race_event, set_up
from rimward.rules.characters.item import Item
from rimward.rules.characters.talent import Talent
from rimward.rules.characters.weapon import Weapon
from rimward.rules.checks.modifier import Change
from rimward.rules.checks.plan import Approach, CheckPlan, Extra
from rimward.rules.race import engine
from rimward.rules.rolling.dice import Die
from rimward.ui.kit.widgets.messages import current_message, tell
from rimward.ui.shell.screens import CONTEST, ENCOUNTER, RACE, TABLE
from tests.helpers.driving import click, dialog, find, menu, popover, reads, settle
from tests.helpers.phones import Phone, words_of
from tests.journeys.test_phones import NAMES, ask, fight_until_a_pc_slot, switch_on


@pytest.fixture
def table(window):
    return switch_on(window)


@pytest.fixture
def phones(table):
    return [Phone(table.hub, each) for each in NAMES]


def test_a_contest_on_the_phones_follows_the_gms_changes(window, table, phones):
    kessa, tolo, brakka, ysel = phones
    campaign, screen = window.campaign, window.go(CONTEST)
    click(screen, "The party")
    click(window, "Ask")
    kessa.tap("I rolled real dice", "sssss")
    tolo.tap("Spend Destiny")
    click(screen, "Hard")
    assert all("Hard Astrogation" in each.reads for each in phones)
    click(screen, "Average")
    assert not kessa.view.call
    set_contest(campaign, contest_setup(campaign).joined_by([Extra("A rival", 2, 1)]))
    for each in (tolo, brakka, ysel):
        each.tap("I rolled real dice", "f")
    settle()
    (contest,) = latest(campaign, 9)
    assert len(contest.record.attempts) == len(contest_setup(campaign).plans) == 5
    assert contest.text == "A light Destiny point is spent." and not table.desk.questions


def test_initiative_on_the_phones_follows_the_gms_choice_of_skill(window, table, phones):
    fights.start_encounter(window.campaign, encounters(window.campaign)[0].id)
    click(window.go(ENCOUNTER), "Ask")
    click(window, "All Cool")
    assert "Initiative: Cool" in phones[0].reads
    phones[0].tap("I rolled real dice", "ssssssss")
    settle()
    click(table.waiting, "Roll for the rest")
    assert not table.desk.questions
    window.campaign.undo()
    assert "Waiting for" in phones[0].reads and phones[1].view.call
    table.desk.finish(*table.desk.questions)
    assert running_encounter(window.campaign).turns.slots[0].score[0] == 8


def test_everyones_rolls_are_gathered_without_one_who_was_deleted(window, table, phones):
    menu(window, "Everyone roll")
    click(popover(), "Ask")
    delete_character(window.campaign, phones[3].who)
    for each in phones[:3]:
        each.tap("Roll")
    settle()
    assert len(latest(window.campaign, 1)[0].record.attempts) == 3 and not table.desk.questions


def test_destiny_is_not_asked_again_in_a_session_that_rolled_its_own(window, table, phones):
    menu(window, "Start or end a session")
    settle()
    click(dialog(), "Destiny on the phones")
    assert phones[0].view.call
    window.campaign.undo()
    menu(window, "Start or end a session")
    settle()
    click(dialog(), "Start")
    assert not phones[0].view.call and not table.desk.questions


def test_what_was_asked_in_secret_stays_so_when_secret_is_switched_off(window, table, phones):
    kessa, tolo, *_ = phones
    window.context.toggle_secret()
    ask(window)
    window.context.toggle_secret()
    assert "in secret" in kessa.reads and "Astrogation" not in tolo.reads
    kessa.tap("Roll")
    assert latest(window.campaign, 1)[0].readers == kessa.who and not window.campaign.in_secret
    assert "Astrogation" not in tolo.reads


def test_the_gms_roll_of_another_skill_leaves_the_question_open(window, table, phones):
    kessa = phones[0]
    ask(window)
    for skill, is_open in (("PERC", True), ("ASTRO", False)):
        window.context.check_wanted.emit(CheckPlan(Approach(kessa.who, skill), 2))
        click(window.go(TABLE), "Roll")
        assert bool(kessa.view.call) == is_open
    assert len(latest(window.campaign, 9)) == 2


def test_an_attack_on_a_phone_ends_with_the_gms_roll_the_turn_or_the_fight(window, table, phones):
    kessa, campaign = phones[0], window.campaign
    fight_until_a_pc_slot(window, kessa.who)
    kessa.tap("I go now")
    kessa.tap("laster")
    fights.next_turn(campaign)
    assert "Your roll" not in kessa.reads
    campaign.undo()
    assert "Your roll" in kessa.reads
    click(window, "Roll")
    assert not table.desk.questions
    campaign.undo()
    kessa.tap("laster")
    click(window, "Ask")
    assert "The GM asks you" in kessa.reads and "Your roll" not in kessa.reads
    fights.end_encounter(campaign)
    assert not table.desk.questions


def test_a_second_tap_on_the_target_keeps_its_dodge(window, table, phones):
    kessa, campaign = phones[0], window.campaign
    fight_until_a_pc_slot(window, kessa.who)
    fight = running_encounter(campaign)
    harrow = next(each.id for each in fight.combatants if each.is_unseen)
    edit_character(campaign, harrow, "talents", lambda old: replace(old, talents=(Talent("Dodge"),)))
    set_hidden(campaign, fight.id, harrow, False)
    for words in ("I go now", "laster", "Harrow Tace", "Declare the attack"):
        kessa.tap(words)
    settle()
    click(table.waiting, "Harrow Tace's Dodge")
    click(table.waiting, "Let them roll")
    kessa.tap("Harrow Tace")
    kessa.tap("Roll")
    assert character(campaign, harrow).strain == 1


def test_a_players_dice_stay_on_their_phone_while_anothers_follow_at_once(window, table, phones, settings):
    kessa, tolo, brakka, _ = phones
    settings.change(animate=True)
    menu(window, "Everyone roll")
    click(popover(), "Ask")
    keys = [(each, each.key("Roll")) for each in phones[:3]]
    for each, key in keys[:2]:
        table.hub.press(each.who, "now", key)
    theirs = [each.record.rolls[0].known for each in reversed(latest(window.campaign, 2))]
    # The first has landed on the laptop, so that phone has the dice and their result too.
    result = next(each for each in kessa.view.cards if each.key == "result")
    assert [list(result.parts[0].dice), list(tolo.view.throw.dice)] == theirs
    window.context.presenter.land()
    assert "Waiting for" in kessa.reads
    table.hub.press(brakka.who, "now", keys[2][1])
    assert kessa.view.throw is None


def test_a_long_list_of_talents_that_are_not_counted_is_folded(window, table, phones):
    kessa, talents = phones[0], tuple(Talent(f"A knack of my own {n}") for n in range(12))
    edit_character(window.campaign, kessa.who, "talents", lambda old: replace(old, talents=talents))
    ask(window)
    (folded,) = (each for each in kessa.view.cards[0].parts if "knack" in words_of(each))
    assert words_of(folded.words) == "12 more on your sheet" and "own 11" in words_of(folded.more)


def test_undoing_a_hit_brings_its_apply_back(window, table, phones):
    kessa, campaign = phones[0], window.campaign
    fight_until_a_pc_slot(window, kessa.who)
    kessa.tap("I go now")
    kessa.tap("laster")
    kessa.tap("I rolled real dice", "s")
    settle()
    click(table.waiting, "Apply: Apply the hit")
    hurt = everyone(campaign)
    campaign.undo()
    assert len(table.desk.wishes) == 1
    campaign.redo()
    assert not table.desk.wishes and everyone(campaign) == hurt
    campaign.undo()
    fights.end_encounter(campaign)
    assert not table.desk.wishes


def test_the_bars_buttons_stay_where_they_are(window, table, phones):
    kessa = phones[0]
    menu(window, "Everyone roll")
    click(popover(), "Ask")

    def places():
        settle()
        buttons = (find(table.waiting, each) for each in ("Roll for Ysel", "Withdraw"))
        return [each.mapToGlobal(each.rect().center()) for each in buttons]

    before = places()
    kessa.tap("I rolled real dice", "saa")
    kessa.tap("Boost the next ally")
    assert places() == before and "1 of 4 rolled" in reads(table.waiting)
    assert not any(find(table.waiting, each).visibleRegion().isEmpty() for each in ("Allow", "Withdraw"))


def test_a_double_click_does_not_allow_what_has_slid_under_the_mouse(window, table, phones):
    kessa = phones[0]
    ask(window)
    kessa.tap("I rolled real dice", "saaa")
    kessa.tap("Boost the next ally")
    kessa.tap("Suggest something", "A shortcut")
    settle()
    allow, away = find(table.waiting, "Allow: Boost"), QCursor.pos()
    QCursor.setPos(allow.mapToGlobal(allow.rect().center()))
    click(allow)
    click(table.waiting, "Allow: A shortcut")
    QCursor.setPos(away)
    assert [each.words for each in table.desk.wishes] == ["A shortcut"]


def test_a_player_closes_in_with_a_blade_as_the_gm_would(window, table, phones):
    kessa, campaign = phones[0], window.campaign
    blade = Item("Blade", weapon=Weapon("MELEE", 2))
    edit_character(campaign, kessa.who, "gear", lambda old: replace(old, items=(blade,)))
    fight_until_a_pc_slot(window, kessa.who)
    kessa.tap("I go now")

    def outcome():
        rolled = next(each for each in latest(campaign, 5) if each.record)
        fight = running_encounter(campaign)
        return rolled.record.rolls[0].pool, fight.ground, fight.part(kessa.who).turn

    click(window, "Roll")
    the_gms = outcome()
    campaign.undo()
    kessa.tap("Blade")
    kessa.tap("Roll")
    assert outcome() == the_gms and the_gms[2].manoeuvres == 1


def test_an_asked_check_has_the_changes_of_both_sides_wherever_it_is_shown_or_rolled(window, table, phones):
    kessa, board = phones[0], window.workspace.audience.open_screen().board
    ask(window)
    kessa.tap("Spend Destiny")
    click(window, "Raise Setback")
    pool = "Proficiency " * 3 + "Difficulty " * 3 + "Setback"
    assert pool in reads(board) and f"{pool} with Destiny" in reads(table.waiting)
    click(window.go(TABLE), "Roll")
    assert "".join(latest(window.campaign, 1)[0].record.rolls[0].pool.dice) == "yyypppk"
    assert "pick up" not in reads(board) and not table.desk.questions


def test_dice_that_the_gm_adds_join_the_attack_that_a_player_sets_up(window, table, phones):
    kessa = phones[0]
    fight_until_a_pc_slot(window, kessa.who)
    kessa.tap("I go now")
    kessa.tap(next(each.name for each in character(window.campaign, kessa.who).items if each.weapon))
    draft = window.go(ENCOUNTER).fight.attack.draft
    before = draft.check.pools[0].pool
    draft.add(Change.SETBACK)
    pool = draft.check.pools[0].pool
    kessa.tap("Roll")
    assert (
        next(each for each in latest(window.campaign, 5) if each.record).record.rolls[0].pool
        == pool
        != before
    )


def test_an_asked_attack_follows_the_screen_and_the_screen_the_players_next(window, table, phones):
    kessa, campaign = phones[0], window.campaign
    fight_until_a_pc_slot(window, kessa.who)
    kessa.tap("I go now")
    screen = window.go(ENCOUNTER)
    draft = screen.fight.attack.draft
    for button in ("Raise Boost", "Ask", "Raise Setback"):
        click(screen, button)
    (asked,) = table.desk.questions
    assert table.desk.plan_of(asked, kessa.who) == draft.plan
    assert (draft.plan.by_hand(Change.BOOST), draft.plan.by_hand(Change.SETBACK)) == (1, 1)
    pool = draft.check.pools[0].pool
    kessa.tap("Roll")
    settle()
    assert latest_attack(campaign).attempt.roll.pool == pool and not draft.plan.added_by_hand
    drones = next(each.id for each in everyone(campaign) if each.name == "Tally drones 1")
    assert draft.plan.target != drones
    set_actions(campaign, kessa.who, 0)
    for words in ("laster", "Tally drones 1"):
        kessa.tap(words)
    kessa.tap("I rolled real dice", "f")
    settle()
    assert draft.plan.target == drones


def test_everyone_roll_follows_its_panel_and_the_table(window, table, phones):
    kessa, tolo, *_ = phones
    menu(window, "Everyone roll")
    click(popover(), "Easy")
    click(popover(), "Ask")
    kessa.tap("Roll")
    menu(window, "Everyone roll")
    click(popover(), "Hard")
    settle()
    assert "Hard Astrogation" in reads(table.waiting) and "Hard" in tolo.reads and kessa.view.call
    popover().close()
    click(window, "Easy")
    settle()
    assert "Easy Astrogation" in reads(table.waiting) and "1 of 4 rolled" in reads(table.waiting)
    click(table.waiting, "Roll for the rest")
    rolls = latest(window.campaign, 1)[0].record.rolls
    assert [each.pool.dice.count(Die.DIFFICULTY) for each in rolls] == [1] * 4


def test_a_message_outlasts_the_phones_catching_up(window, table, phones):
    tell(window, "Wrote the file.")
    phones[0].tap("Strain more")
    settle()
    assert current_message(window) == "Wrote the file."


def test_a_spend_that_waits_for_the_gm_outlasts_the_gathering(window, table, phones):
    kessa, tolo, *_ = phones
    menu(window, "Everyone roll")
    click(popover(), "Ask")
    for words in (("I rolled real dice", "saa"), ("Boost…",), ("Tolo-9",)):
        kessa.tap(*words)
    settle()
    click(table.waiting, "Roll for the rest")
    click(table.waiting, "Allow: Boost Tolo-9")
    (group,) = (each for each in latest(window.campaign, 9) if each.record)
    assert [each.name for each in group.record.attempts if each.spent] == ["Kessa Varn"]
    assert character(window.campaign, tolo.who).effects


def test_a_phone_shows_the_roll_that_it_made_for_a_rival(window, table, phones):
    campaign, ysel = window.campaign, phones[3]
    ask(window, "Ysel")
    ysel.tap("Roll")
    rival = next(at for at, each in enumerate(set_up(campaign).field) if not each.thrower)
    race_setup.set_thrower(campaign, rival, "Ysel")
    races.start_race(campaign)
    click(window.go(RACE), "To the phones")
    while isinstance(need := engine.need(race(campaign)), engine.NeedsDeclarations):
        races.declare(campaign, engine.suggested(race(campaign), need.racers[0]))
    while not ysel.view.call:
        races.roll_next(campaign)
    ysel.tap("Roll")
    rolled = race_event(campaign).latest
    (card,) = (each for each in ysel.view.cards if each.key == "result")
    assert card.title.startswith(rolled.name) and list(card.parts[0].dice) == rolled.roll.known


def test_the_gm_cannot_roll_for_one_whose_dice_are_in_the_air(window, table, phones, settings):
    settings.change(animate=True)
    ask(window)
    button = find(table.waiting, "Roll for Kessa")
    phones[0].tap("Roll")
    with pytest.raises(Refusal, match="just been made"):
        button.on_click()
    assert len(latest(window.campaign, 9)) == 1


def test_what_waits_covers_nothing_of_a_fight_and_initiative_lands_in_its_tray(window, table, phones):
    window.resize(1090, 560)
    fights.start_encounter(window.campaign, encounters(window.campaign)[0].id)
    screen = window.go(ENCOUNTER)
    click(window, "Ask")
    phones[0].tap("I rolled real dice", "ssa")
    assert "1 of 4 rolled" in reads(table.waiting) and window.height() == 560
    assert screen.mapTo(window.workspace, screen.rect().bottomLeft()).y() < table.waiting.y()
    assert screen.fight.rolls.entry.title.startswith("Kessa") and table.dice.isHidden()
