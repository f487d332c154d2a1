"""Everything fits the smallest window, with long names and late in play."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QLineEdit

from rimward.operations import fights
from rimward.operations.campaigns import rename_campaign
from rimward.operations.characters import edit_character
from rimward.operations.damage import add_condition
from rimward.operations.game_sessions import start_session
from rimward.operations.handover import send
from rimward.operations.pages import add_page
from rimward.queries.characters import everyone, party
from rimward.queries.encounters import able, encounters, fighters, running_encounter
from rimward.queries.races import race
from rimward.rules.characters.talent import Talent
from rimward.rules.game_session import Opening, obligation_result
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.meter import Bar
from rimward.ui.kit.widgets.room import SMALLEST
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.check.modifiers import ModifierBar
from rimward.ui.parts.sheet.designs import DESIGNS
from rimward.ui.screens.encounter.manoeuvres import ManoeuvreBar
from rimward.ui.shell.screens import CHARACTERS, CONTEST, ENCOUNTER, LIBRARY, RACE, RULES, TABLE, screens_of
from tests.helpers.bestiary import stock_up
from tests.helpers.driving import click, dialog, find, menu, popover, reads, settle, shown, type_into
from tests.helpers.fighting import turn_of
from tests.helpers.fit import misfits

TITLE = " the Twice-Exiled of Outer Kalarba"


class Survey:
    """Looks a window over at each stop, and keeps what it finds."""

    def __init__(self, window):
        self.window, self.found = window, []
        window.showNormal()
        window.resize(SMALLEST)

    def look(self, stop):
        settle()
        over = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        self.found += [f"{stop}: {each}" for each in misfits(over or self.window, self.window)]
        return over

    def can_roll(self, stop):
        """Looks, and wants the Roll button in view without scrolling."""
        self.look(stop)
        roll = self.window.roll_buttons().roll
        if roll.visibleRegion().boundingRect() != roll.rect():
            self.found.append(f"{stop}: Roll is out of view")

    def glance(self, stop):
        """Looks at the popover or dialog that has just opened, and closes it."""
        over = self.look(stop)
        assert over, f"{stop} opened nothing"
        over.close()
        settle()

    def menus(self, *labels):
        for label in labels:
            menu(self.window, label)
            self.glance(label)

    def buttons(self, root, *names):
        for name in names:
            next(each for each in shown(root, Chip) if each.accessibleName().startswith(name)).click()
            self.glance(name)

    def finish(self):
        assert not self.found, "\n".join(self.found)


def late_in_play(window):
    campaign = window.campaign
    rename_campaign(campaign, "The Long Debt of the Twice-Exiled Houses")
    for each in everyone(campaign):
        edit_character(campaign, each.id, "name", lambda old: replace(old, name=old.name + TITLE))
    pcs = [each.id for each in party(campaign)]
    for name in ("Disoriented", "Hunted through the lower decks by the harbour guild"):
        add_condition(campaign, pcs[0], name)
    start_session(campaign, pcs, "The night that the harbour guild came to collect")
    return Survey(window)


@pytest.fixture(params=["window", "d20_window"])
def survey(request):
    return late_in_play(request.getfixturevalue(request.param))


def test_the_table_the_contest_and_all_that_opens_over_them(survey):
    window = survey.window
    game, table = window.context.game, window.go(TABLE)
    survey.can_roll("Table")
    click(table, "Roll")
    survey.look("a roll")
    assert table.rolls.visibleRegion().boundingRect() == table.rolls.rect()
    assert table.rolls.stage.height() > 100
    survey.buttons(table, "Real dice", "Change a die", "The pool", "Skill", "Opposed by", "More for")
    survey.menus(
        "Quick roll", "Who should", "Party grid", "Everyone roll", "Damage, heal", "Search", "Phones"
    )
    survey.menus("Loot", "Bin", "Backups", "Game data", "Start or end", "Keyboard", "About", "Quick NPC")
    survey.menus("Paste a stat", "Print the sheet", "NPC stat", "Export characters", "Export a session")
    window.go(TABLE)
    if game.has_combat_rules:
        survey.buttons(table, "More dice")
        survey.menus("Recover strain")
        menu(window, "Attack")
        survey.can_roll("an attack")
    menu(window, "Free dice")
    survey.look("free dice")
    contest = window.go(CONTEST)
    click(contest, "The party")
    click(contest, "Roll all")
    survey.look("a contest")
    survey.buttons(contest, "Modify", "Real dice")
    if game.has_chases:
        click(contest, "Chase")
        for button in ("In vehicles", "Roll the round"):
            click(contest, button)
        survey.look("a chase")
    survey.finish()


def test_every_screen_and_every_tab_of_a_sheet(survey):
    window = survey.window
    game = window.context.game
    if game.has_combat_rules:
        stock_up(window.campaign)
    for screen in screens_of(game):
        window.go(screen)
        survey.look(screen.title)
    if game.has_symbols:
        click(window.go(RULES), "Spends")
        survey.look("Spends")
    window.go(LIBRARY).show_bestiary()
    survey.look("the bestiary")
    screen = window.go(CHARACTERS)
    screen.show_character(
        next(e.id for e in everyone(window.campaign) if e.name.startswith(("Harrow", "Glass")))
    )
    survey.look("an NPC")
    screen.show_character(party(window.campaign)[-1].id)
    assert screen.sheet.isVisible()
    for title in DESIGNS[game.key].tabs:
        screen.sheet.show_tab(title)
        survey.look(f"tab {title}")
    screen.guide()
    steps = [each for each in shown(dialog(), Chip) if each.text()[:1].isdigit() and each.text()[1:2] == "."]
    for step in steps:
        step.click()
        survey.look(f"creation {step.text()}")
    survey.look("creation")
    dialog().close()
    survey.finish()


def test_a_fight_in_round_three_with_a_page_beside_it(survey):
    window, campaign = survey.window, survey.window.campaign
    fights.start_encounter(campaign, encounters(campaign)[0].id)
    screen = window.go(ENCOUNTER)
    survey.can_roll("initiative")
    survey.buttons(screen, "Real dice")
    fights.roll_initiative(campaign)
    while running_encounter(campaign).turns.round < 3:
        fights.next_turn(campaign)
    fight = running_encounter(campaign)
    fights.claim_slot(campaign, fight.turns.candidates(able(campaign, fight))[0])
    survey.can_roll("round 3")
    text = "The clamps hold the landing gear.\n\n> Read this aloud, slowly.\n\n" * 8
    window.context.keep_beside(add_page(campaign, "Bay Nine" + TITLE, text=text).id)
    survey.can_roll("beside")
    click(screen, "Real dice")
    type_into(popover(), "What came up", "3s4a1x" if window.context.game.has_symbols else "19")
    survey.look("a hit")
    rolls = screen.fight.rolls
    assert rolls.visibleRegion().boundingRect() == rolls.rect()
    assert rolls.stage.height() > (100 if window.context.game.has_symbols else 80)
    survey.buttons(screen, "Care for", "Notes", "Add a latecomer")
    window.go(TABLE)
    survey.can_roll("beside the Table")
    click(window.go(ENCOUNTER), "End the encounter")
    survey.look("the aftermath")
    assert "Spend" not in reads(rolls) and not find(rolls, "Change a die").isEnabled()
    survey.finish()


def test_many_talents_leave_roll_in_view_with_the_phones_on(window):
    survey, campaign = Survey(window), window.campaign
    window.workspace.audience.phones.switch_on_at("127.0.0.1", 0)
    names = (
        "Dodge",
        "Adversary",
        "Deadly Accuracy",
        "Point Blank",
        "Quick Strike",
        "True Aim",
        "Frenzied Attack",
    )
    talents = tuple(Talent(name) for name in (*names, "Lethal Blows", "Natural Marksman", "A house rule"))
    for each in everyone(campaign):
        edit_character(campaign, each.id, "talents", lambda old: replace(old, talents=talents))
    who = party(campaign)[0].id
    for name in ("Disoriented", "Hunted through the lower decks"):
        add_condition(campaign, who, name)
    fights.start_encounter(campaign, encounters(campaign)[0].id)
    fights.roll_initiative(campaign)
    screen = window.go(ENCOUNTER)
    turn_of(campaign, who)
    survey.can_roll("an attack")
    assert "Dodge" in reads(screen) and find(screen, "All that is counted")
    survey.finish()


def test_a_race_to_its_end(window):
    survey, screen = late_in_play(window), window.go(RACE)
    click(screen, "Start the race")
    prompt, seen = screen.running.prompt, set()
    while not (now := race(window.campaign)).finished:
        button = prompt.buttons.roll.text()
        if (now.stage > 2, button) not in seen:
            seen.add((now.stage > 2, button))
            survey.look(f"race {now.stage > 2} {button}")
        click(prompt, "Roll the rest" if button == "Roll" else button)
    survey.look("the podium")
    survey.finish()


def test_a_players_own_file_and_the_welcome_screen(survey, tmp_path):
    window, file = survey.window, tmp_path / "mine.rimchar"
    send(window.campaign, {party(window.campaign)[0].id: file})
    window.leave_campaign()
    survey.look("welcome")
    window.open_file(file)
    survey.look("a player's sheet")
    survey.menus("My library")
    if window.context.game.has_talents:
        click(window, "Talents")
        click(window, "Tree of")
        survey.look("a tree")
        survey.buttons(window, "Edit this tree")
    click(window, "Dice tray")
    click(find(window, "Roll", Chip))
    survey.look("a player's dice")
    survey.finish()


def test_the_phones_panel(window):
    survey = late_in_play(window)
    window.workspace.audience.phones.switch_on_at("127.0.0.1", 0)
    survey.look("phones on")
    survey.menus("Phones")
    survey.finish()


def test_the_damage_popover_stays_in_the_window_as_it_grows(window):
    survey = late_in_play(window)
    who = party(window.campaign)[-1].id
    window.go(TABLE).open_health_panel(who)
    height = popover().height()
    for number in range(12):
        type_into(popover(), "Condition", f"Marked by the harbour guild, number {number}")
    assert popover().height() > height
    assert QApplication.focusWidget().accessibleName() == "Condition"
    survey.glance("many conditions")
    survey.finish()


def test_the_survey_finds_what_is_clipped_overlaps_or_is_off_the_edge(window):
    table = window.go(TABLE)
    for label, place in (
        (Label("Cut off below"), (300, 300, 200, 6)),
        (Label("Hardly any of this is left"), (300, 303, 30, 20)),
        (Bar("A very long name", "bad"), (300, 450, 120, 16)),
        (QLineEdit(), (300, 400, 80, 30)),
        (Label("Beyond"), (table.width() - 10, 0, 80, 20)),
    ):
        label.setParent(table)
        label.setGeometry(*place)
        label.show()
    found = "\n".join(misfits(window, window))
    assert "'Cut off below' in TableScreen needs a height" in found
    assert "'Hardly any of this is left' in TableScreen needs a width" in found
    assert "'Cut off below' in TableScreen overlaps Label 'Hardly" in found
    assert "is off the edge" in found
    assert "'A very long name meter' in TableScreen has only" in found
    assert "QLineEdit '' in TableScreen is not dressed" in found


def test_no_chip_moves_when_one_is_ticked(window):
    survey, campaign = Survey(window), window.campaign
    fights.start_encounter(campaign, encounters(campaign)[0].id)
    fights.roll_initiative(campaign)
    # Their target is Brakka, whose Dodge is on offer.
    who = next(
        e.id for e in fighters(campaign, running_encounter(campaign)) if e.sheet.name.startswith("Dock")
    )
    add_condition(campaign, who, "Disoriented")
    turn_of(campaign, who)
    screen = survey.window.go(ENCOUNTER)

    def places():
        bars = [*shown(screen, ModifierBar), *shown(screen, ManoeuvreBar)]
        return [(each.mapTo(bar, QPoint()), each.size()) for bar in bars for each in shown(bar, Chip)]

    ticks = [each for each in shown(shown(screen, ModifierBar)[0], Chip) if each.isCheckable()]
    assert {each.text()[0] for each in ticks} == {"✓", "○"}
    for chip in [*ticks, find(screen, "The action")]:
        before, words = places(), chip.text()
        click(chip)
        assert chip.text() != words
        assert places() == before, words


def test_an_obligation_shows_in_the_strain_bar_and_takes_no_line_of_a_card(window):
    pcs = party(window.campaign)
    _, effects = obligation_result(Opening.OBLIGATION, pcs, 1)
    edit_character(
        window.campaign, pcs[0].id, "effects", lambda old: replace(old, effects=(effects[old.id],))
    )
    card = window.go(TABLE).party.card_of(pcs[0].id)
    assert "Obligation" not in reads(card)
    assert any("Obligation" in each.toolTip() for each in shown(card))


def test_upgrade_difficulty_is_behind_more_only_while_the_window_is_small(window):
    table = Survey(window).window.go(TABLE)
    assert "Upgrade difficulty" not in reads(table.check)
    click(table, "More dice")
    click(popover(), "Raise Upgrade difficulty")
    popover().close()
    assert "Upgrade difficulty" in reads(table.check)
    window.resize(1366, 768)
    click(table, "Lower Upgrade difficulty")
    assert table.check.draft.plan == table.check.draft.plan.bare
