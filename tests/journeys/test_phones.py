from dataclasses import replace

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rimward.errors import Refusal
from rimward.live.phones.hub import Outdated
from rimward.operations import fights, race_setup, races
from rimward.operations.characters import edit_character, set_alias
from rimward.operations.encounters import set_hidden
from rimward.queries.campaigns import overview
from rimward.queries.characters import all_characters, character, everyone, party
from rimward.queries.combat import aimed_plan, weapons_at_hand
from rimward.queries.encounters import able, encounters, running_encounter
from rimward.queries.for_players import as_players_know_it, public_race
from rimward.queries.log import latest
from rimward.queries.races import race, set_up
from rimward.rules.characters.item import Item
from rimward.rules.characters.talent import Talent
from rimward.rules.characters.weapon import Weapon
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.combat.attack import Attack
from rimward.rules.pages.blocks import Paragraph, TextSpan
from rimward.rules.players.pages import PublicPage
from rimward.rules.race import engine
from rimward.rules.rolling.throwing import Throwing
from rimward.ui.shell.phones.table import PhonesAtTheTable
from rimward.ui.shell.screens import CHARACTERS, CONTEST, ENCOUNTER, RACE, TABLE
from tests.helpers.driving import click, dialog, menu, open_sheet, popover, reads, settle
from tests.helpers.phones import Phone, presses

NAMES = ("Kessa", "Tolo", "Brakka", "Ysel")


def switch_on(window):
    table = PhonesAtTheTable(window.context, window.workspace)
    settle()
    return table


@pytest.fixture
def table(window):
    return switch_on(window)


@pytest.fixture
def phones(table):
    return [Phone(table.hub, each) for each in NAMES]


def ask(window, name="Kessa"):
    click(window.go(TABLE).party, name)
    click(window, "Hard")
    click(window, "Ask")


def fight_until_a_pc_slot(window, who):
    campaign = window.campaign
    fights.start_encounter(campaign, encounters(campaign)[0].id)
    fights.roll_initiative(campaign)
    while who not in (fight := running_encounter(campaign)).turns.candidates(able(campaign, fight)):
        fights.next_turn(campaign)
    window.go(ENCOUNTER)


def test_the_gm_asks_and_the_player_spends_destiny_takes_help_and_rolls_once(window, table, phones):
    kessa, tolo, *_ = phones
    ask(window)
    assert "Hard Astrogation" in kessa.reads and kessa.view.call and not tolo.view.call
    tolo.tap("Offer to help")
    assert "Helped" not in kessa.reads
    settle()
    click(table.waiting, "Allow: Help Kessa")
    assert "Helped by Tolo-9" in kessa.reads
    light = overview(window.campaign).destiny.light
    kessa.tap("Spend Destiny")
    roll = kessa.key("Roll")
    kessa.tap("Roll")
    with pytest.raises(Outdated):
        table.hub.press(kessa.who, "now", roll)
    (rolled,) = latest(window.campaign, 9)
    assert (rolled.record.attempts[0].helpers, overview(window.campaign).destiny.light) == (
        ("Tolo-9",),
        light - 1,
    )
    assert window.campaign.undo_name == "Kessa Varn: Roll"
    window.campaign.undo()
    assert "Hard Astrogation" in kessa.reads and overview(window.campaign).destiny.light == light


def test_a_withdrawn_question_and_anothers_button_are_refused(window, table, phones):
    kessa, tolo, *_ = phones
    ask(window)
    roll = kessa.key("Roll")
    with pytest.raises(Outdated):
        table.hub.press(tolo.who, "now", roll)
    click(table.waiting, "Withdraw")
    with pytest.raises(Outdated, match="withdrawn"):
        table.hub.press(kessa.who, "now", roll)
    assert not latest(window.campaign, 1) and "Withdraw" not in reads(table.waiting)


def test_own_symbols_are_spent_at_once_and_those_for_others_wait(window, table, phones):
    kessa, tolo, *_ = phones
    ask(window)
    kessa.tap("I rolled real dice", "ssaaaa")
    strain = character(window.campaign, kessa.who).strain
    kessa.tap("Recover 1 strain")
    assert character(window.campaign, kessa.who).strain == strain - 1
    kessa.tap("Boost…")
    kessa.tap("Tolo-9")
    kessa.tap("Suggest something", "<b>A shortcut</b>")
    assert not character(window.campaign, tolo.who).effects
    settle()
    click(table.waiting, "Allow: Boost Tolo-9")
    click(table.waiting, "Decline: <b>")
    assert character(window.campaign, tolo.who).effects and "said no to this: <b>" in kessa.reads


def test_a_contest_has_its_standings_when_all_have_rolled_their_own(window, table, phones):
    click(window.go(CONTEST), "The party")
    click(window, "Ask")
    for phone, came_up in zip(phones[:3], ("s", "sssa", "f"), strict=True):
        phone.tap("I rolled real dice", came_up)
    settle()
    assert "Success" in reads(window.go(CONTEST).lineup)
    assert "wins" not in reads(window) and "Waiting for Ysel Dorn" in phones[0].reads
    phones[3].tap("I rolled real dice", "ss")
    settle()
    (contest,) = latest(window.campaign, 9)
    assert contest.kind == "contest" and "Tolo-9 wins" in reads(window) and "Winner" in phones[1].reads


def test_the_gms_own_roll_keeps_what_players_have_rolled_and_paid(window, table, phones):
    menu(window, "Everyone roll")
    click(popover(), "Ask")
    light = overview(window.campaign).destiny.light
    phones[0].tap("Spend Destiny")
    phones[0].tap("Roll")
    own = latest(window.campaign, 1)[0].record.attempts[0]
    menu(window, "Everyone roll")
    click(popover(), "Roll")
    (group,) = latest(window.campaign, 9)
    assert own in group.record.attempts and len(group.record.attempts) == 4
    assert overview(window.campaign).destiny.light == light - 1 and not table.desk.questions


def test_initiative_goes_to_the_phones_and_the_gm_rolls_for_the_rest(window, table, phones):
    fights.start_encounter(window.campaign, encounters(window.campaign)[0].id)
    click(window.go(ENCOUNTER), "Ask")
    phones[3].tap("I rolled real dice", "ssssssssa")
    settle()
    click(table.waiting, "Roll for the rest")
    turns = running_encounter(window.campaign).turns
    assert len(turns.slots) == 8 and turns.slots[0].score[0] == 8 and "Round 1" in phones[0].reads
    assert "Harrow" not in phones[0].reads


def test_a_player_claims_a_slot_and_attacks_and_the_hit_waits_for_the_gm(window, table, phones):
    kessa = phones[0]
    fight_until_a_pc_slot(window, kessa.who)
    kessa.tap("I go now")
    kessa.tap("Aim")
    kessa.tap("laster")
    kessa.tap("Tally drones 1")
    assert "Harrow" not in kessa.reads
    kessa.tap("I rolled real dice", "sx")
    drones = next(each.id for each in everyone(window.campaign) if each.name == "Tally drones 1")
    settle()
    assert character(window.campaign, drones).wounds == 0
    blaster = next(
        each.weapon for each in character(window.campaign, kessa.who).items if "laster" in each.name
    )
    assert f"{blaster.damage + 2} damage" in kessa.reads
    click(table.waiting, "Apply: Apply the hit")
    assert (hurt := character(window.campaign, drones).wounds) > 0
    kessa.tap("Critical")
    settle()
    click(table.waiting, "Allow: Critical")
    assert character(window.campaign, drones).wounds > hurt


def test_the_gm_may_dodge_before_a_players_attack_is_rolled(window, table, phones):
    kessa = phones[0]
    fight_until_a_pc_slot(window, kessa.who)
    for each in everyone(window.campaign):
        edit_character(
            window.campaign, each.id, "talents", lambda old: replace(old, talents=(Talent("Dodge"),))
        )
    fight = running_encounter(window.campaign)
    set_hidden(window.campaign, fight.id, next(each.id for each in fight.combatants if each.is_unseen), False)
    for words in ("I go now", "laster", "Harrow Tace", "Declare the attack"):
        kessa.tap(words)
    settle()
    assert "Dodge" not in kessa.reads
    click(table.waiting, "Harrow Tace's Dodge")
    click(table.waiting, "Let them roll")
    kessa.tap("Roll")
    assert any(
        "Dodge" in paid for e in latest(window.campaign, 3) if e.record for paid in e.record.attempts[0].paid
    )


def test_a_player_dodges_and_parries_the_gms_attack(window, table, phones):
    kessa, campaign = phones[0], window.campaign
    talents = Talent("Dodge"), Talent("Parry")
    blade = Item("Blade", weapon=Weapon("MELEE", 2))
    edit_character(campaign, kessa.who, "talents", lambda old: replace(old, talents=talents, items=(blade,)))
    thugs = next(each.id for each in everyone(campaign) if each.name == "Dock enforcers")
    club = next(each for each in weapons_at_hand(campaign, thugs) if each.stats.is_melee)
    window.context.check_wanted.emit(
        aimed_plan(campaign, CheckPlan(Approach(thugs), target=kessa.who), Attack((club,)))
    )
    before = character(campaign, kessa.who)
    kessa.tap("Dodge")
    window.go(TABLE).panels.roll(Throwing(("ssssss",)))
    kessa.tap("Parry")
    click(window, "Apply")
    assert character(campaign, kessa.who).strain == before.strain + 1 + 3


def test_a_race_is_flown_from_the_phones(window, table, phones, dice):
    campaign = window.campaign
    rival = next(at for at, each in enumerate(set_up(campaign).field) if not each.thrower)
    race_setup.set_thrower(campaign, rival, "ysel")
    races.start_race(campaign)
    click(window.go(RACE), "To the phones")
    flown = set()
    while race(campaign).stage < 2:
        calling = [each for each in phones if each.view.call]
        for phone in calling[:1]:
            flown.add(phone.who)
            words = [said for said, _ in presses(phone.view)]
            phone.tap("Roll" if "Roll" in words else words[0])
        if not calling and isinstance(need := engine.need(race(campaign)), engine.NeedsDeclarations):
            races.declare(campaign, engine.suggested(race(campaign), need.racers[0]))
        elif not calling:
            races.choose(campaign, 0) if isinstance(need, engine.NeedsChoice) else races.roll_next(campaign)
    assert {phones[0].who, phones[3].who} <= flown


def test_no_screen_tells_a_players_roll_before_its_dice_land_and_the_gm_types_on(
    window, table, phones, settings
):
    kessa, tolo, *_ = phones
    settings.change(animate=True)
    board = window.workspace.audience.open_screen().board
    ask(window)
    window.activateWindow()
    settle()
    menu(window, "New page")
    QTest.keyClicks(field := QApplication.focusWidget(), "The gre")
    kessa.tap("Roll")
    QTest.keyClicks(QApplication.focusWidget(), "at escape")
    faces = latest(window.campaign, 1)[0].record.rolls[0].known
    assert (list(kessa.view.throw.dice), tolo.view.throw) == (faces, None)
    assert table.dice.stage.trays[0].dice == board.dice.stage.trays[0].dice == faces
    assert all("Rolling" in reads(each) for each in (table.dice, board))
    table.dice.stage.trays[0].skip()
    assert "Rolling" not in reads(table.dice) + reads(board) and kessa.view.cards[0].key == "result"
    assert field.hasFocus() and field.text() == "The great escape"


def test_in_secret_a_roll_and_a_whisper_are_for_one_player(window, table, phones):
    kessa, tolo, *_ = phones
    window.context.toggle_secret()
    ask(window)
    kessa.tap("Roll")
    table.desk.whisper(kessa.who, "You know the guard.")
    assert "only you and the GM" in kessa.reads and "You know the guard." in kessa.reads
    assert "guard" not in tolo.reads and {each.readers for each in latest(window.campaign, 9)} == {kessa.who}


def test_a_d20_attack_and_its_damage_are_rolled_on_the_phone(d20_window):
    table, campaign = switch_on(d20_window), d20_window.campaign
    armed = next(each for each in party(campaign) if any(item.weapon for item in each.items))
    phone = Phone(table.hub, armed.name)
    fight_until_a_pc_slot(d20_window, phone.who)
    phone.tap(next(item.name for item in armed.items if item.weapon))
    click(d20_window, "Trivial")
    assert "Trivial" in phone.reads and "Hard" not in phone.reads
    phone.tap("I rolled real dice", "19")
    phone.tap("Roll")
    settle()
    hurt = sum(each.wounds for each in all_characters(campaign, with_copies=True))
    click(table.waiting, "Apply: Apply the damage")
    assert sum(each.wounds for each in all_characters(campaign, with_copies=True)) > hurt


def test_each_player_rolls_a_die_for_destiny(window, table, phones):
    menu(window, "Start or end a session")
    settle()
    click(dialog(), "Destiny on the phones")
    for phone, pips in zip(phones, ("ll", "n", "l", "nn"), strict=True):
        with pytest.raises(Refusal, match="one or two pips"):
            phone.tap("I rolled real dice", "ln")
        phone.tap("I rolled real dice", pips)
    assert phones[0].view.destiny == (3, 3) and not table.desk.questions


def test_a_players_change_does_not_turn_the_gms_screen_to_their_sheet(window, table, phones):
    ask(window)
    phones[0].tap("I rolled real dice", "sa")
    open_sheet(window, "Brakka")
    phones[0].tap("Recover 1 strain")
    assert window.go(CHARACTERS).current == phones[2].who


def test_a_pilots_alias_holds_in_a_race(window, phones):
    campaign = window.campaign
    juno = next(each.id for each in everyone(campaign) if each.name == "Juno Skarn")
    race_setup.set_pilot(
        campaign, next(at for at, e in enumerate(set_up(campaign).field) if not e.is_pc), juno
    )
    race_setup.set_thrower(
        campaign, next(at for at, e in enumerate(set_up(campaign).field) if e.character_id == juno), "Kessa"
    )
    set_alias(campaign, juno, "The stranger")
    races.start_race(campaign)
    click(window.go(RACE), "To the phones")
    seen = as_players_know_it(campaign, race(campaign))
    assert "The stranger" in [each.pilot for each in seen.scenario.field]
    assert "Juno" not in repr(public_race(campaign)) + phones[0].reads


def test_a_gathered_contest_lands_in_its_own_trays_and_ends_a_handout(window, table, phones):
    click(window.go(CONTEST), "The party")
    click(window, "Ask")
    window.context.live.hold_up(PublicPage("A map", ()))
    phones[0].tap("Roll")
    settle()
    assert window.context.live.handout
    click(table.waiting, "Roll for the rest")
    assert table.dice.isHidden() and not window.context.live.handout


def test_the_player_screen_shows_a_players_dice_and_then_the_handout_again(window, phones):
    board = window.workspace.audience.open_screen().board
    window.context.live.hold_up(PublicPage("A map", (Paragraph((TextSpan("North"),)),)))
    ask(window)
    phones[0].tap("Roll")
    assert board.dice.isVisible() and not board.handout.isVisible()
    (timer,) = (each for each in board.children() if isinstance(each, QTimer) and each.interval())
    timer.start(0)
    settle()
    assert board.handout.isVisible() and not board.dice.isVisible()
