"""Late in a race: changed dice, critical hits on the crew, whose turn it is, and what fits on the screen."""

from dataclasses import replace

import pytest

from rimward.errors import Refusal
from rimward.operations import race_setup
from rimward.operations.amendments import enter_again
from rimward.operations.characters import edit_character
from rimward.operations.destiny import set_destiny
from rimward.operations.vehicles import edit_vehicle
from rimward.queries.campaigns import overview
from rimward.queries.characters import character, party
from rimward.queries.for_players import public_entries
from rimward.queries.journal import Filter, journal
from rimward.queries.races import latest_roll_entry, race, race_event, set_up
from rimward.queries.vehicles import vehicle
from rimward.rules.characters import totals
from rimward.rules.characters.stats import Stat
from rimward.rules.checks.destiny import Destiny
from rimward.rules.log import EntryKind
from rimward.rules.rolling.dice import Die
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.kit.widgets.runs import spoken, typeset
from rimward.ui.shell.screens import RACE
from tests.helpers.driving import click, menu, pick, popover, reads, settle, type_into
from tests.helpers.race_screen import declare_all, enter, enter_stage, next_pool, skip_stages, start_a_duel

pytestmark = pytest.mark.opens_blank

# With the A-wing's fore defence against debris.
JOSTLED, OFF_COURSE, COMPONENT = "15", "35", "55"


@pytest.fixture
def screen(window):
    window.resize(1366, 768)
    click(window, "Race")
    return window.go(RACE)


@pytest.fixture
def kessa(window):
    return set_up(window.campaign).field[0]


def change_to(screen, text):
    click(screen, "Change a die")
    click(popover(), "Enter the whole roll again")
    type_into(popover(), "What came up", text)


def to_the_rings(screen):
    """With the A-wing far ahead, and its check next."""
    click(screen, "Start the race")
    skip_stages(screen, 3, {"A-wing": "6s"})
    declare_all(screen)


def finish_stage(screen, result="-"):
    stage = race(screen.campaign).stage
    while (now := race(screen.campaign)).stage == stage and not now.finished:
        enter(screen, result)


def test_a_die_is_rerolled_and_added_and_the_destiny_stays_spent(window, screen, dice):
    campaign, tv = window.campaign, window.workspace.audience.open_screen()
    set_destiny(campaign, Destiny(1, 0))
    start_a_duel(screen)
    click(screen, "Spend light Destiny")
    dice.waiting += [0] * len(next_pool(screen).pool.dice)
    click(screen, "Roll")
    first, score = race_event(campaign), race(campaign).lanes[0].score
    menu(window, "Change a die")
    dice.waiting.append(Die.PROFICIENCY.faces.index("ss"))
    click(popover(), "Reroll die 1,")
    assert race(campaign).lanes[0].score == score + 2
    click(screen, "Change a die")
    dice.waiting.append(Die.DIFFICULTY.faces.index("f"))
    click(popover(), "Add Difficulty")
    latest = race_event(campaign).latest
    assert race(campaign).lanes[0].score == tv.board.sides[-1].track.lanes[0].lane.score == score + 1
    assert screen.running.tray.dice == tv.board.dice.stage.trays[0].dice == latest.roll.known
    assert latest.sources[-1] == "Added after the roll" and overview(campaign).destiny == Destiny(0, 1)
    assert reads(screen).count("A-wing scores") == 1
    assert latest_roll_entry(campaign).text.count("A-wing scores") == 3
    for _ in range(2):
        menu(window, "Undo")
    assert race_event(campaign) == first


def test_a_changed_die_takes_back_damage_and_what_was_passed_on(window, screen, kessa):
    click(screen, "Start the race")
    enter_stage(screen, {"A-wing": "9s"})
    declare_all(screen)
    enter(screen, "7t")
    assert 0 not in race(window.campaign).order
    change_to(screen, "aax")
    assert race(window.campaign).order[0] == vehicle(window.campaign, kessa.vehicle_id).system_strain == 0
    assert {"A-wing: Cut off"} <= set(next_pool(screen).sources)
    assert "A dodged gust (1 Triumph from A-wing)" in reads(screen)
    change_to(screen, "t")
    assert "A-wing: Cut off" not in next_pool(screen).sources
    assert vehicle(window.campaign, kessa.vehicle_id).system_strain == 1


def test_the_last_roll_is_changed_after_a_restart_and_the_podium_follows(window, screen, open_window):
    to_the_rings(screen)
    skip_stages(screen, 1, {})
    declare_all(screen)
    finish_stage(screen)
    last = race_event(window.campaign).latest.name
    window.close()
    again = open_window()
    change_to(again.go(RACE), "40s")
    podium = next(each for each in journal(again.campaign, Filter()) if each.title.endswith("Podium"))
    assert podium.text.startswith(f"1st: {last}")


def test_only_the_latest_roll_is_changed_and_not_past_a_correction(window, screen):
    click(screen, "Start the race")
    enter_stage(screen)
    with pytest.raises(Refusal, match="Only the latest roll"):
        enter_again(window.campaign, latest_roll_entry(window.campaign).id, 0, "s")
    click(screen, "Declare")
    change_to(screen, "9s")
    assert "9s" in reads(screen) and race(window.campaign).stage == 1
    click(screen, "Lane of Scyk")
    click(popover(), "Withdraw")
    click(screen, "Change a die")
    assert "can no longer be changed" in current_message(window)


def test_a_secret_roll_stays_secret_when_it_is_changed(window, screen):
    to_the_rings(screen)
    menu(window, "Roll in secret")
    enter(screen, "d")
    enter(screen, "1")
    menu(window, "Roll in secret")
    public = public_entries(window.campaign, Filter())
    change_to(screen, JOSTLED)
    assert race(window.campaign).lanes[0].crew_strain == 1
    assert public_entries(window.campaign, Filter()) == public


def test_a_critical_hit_strains_pilot_and_gunner_and_a_changed_die_takes_that_back(window, screen, kessa):
    campaign = window.campaign
    gunner = next(each.id for each in party(campaign) if each.id != kessa.character_id)
    edit_vehicle(
        campaign,
        kessa.vehicle_id,
        "crew",
        lambda old: replace(old, mounts=(replace(old.mounts[0], gunner=gunner),)),
    )

    def strains():
        return [character(campaign, who).strain for who in (kessa.character_id, gunner)]

    before = strains()
    to_the_rings(screen)
    enter(screen, "d")
    enter(screen, JOSTLED)
    assert strains() == [each + 1 for each in before]
    assert journal(campaign, Filter(kinds=(EntryKind.DAMAGE,)))[0].text == "1 strain"
    change_to(screen, OFF_COURSE)
    assert strains() == before
    assert [hit.total for hit in vehicle(campaign, kessa.vehicle_id).criticals] == [30]
    finish_stage(screen)
    assert "A-wing cannot manoeuvre" in reads(screen) and screen.running.prompt.up != 0
    pick(screen, "Another racer", "A-wing")
    assert "Knocked Off Course: by the rules it keeps" in reads(screen)


def test_a_pilot_who_collapses_is_out_until_the_die_is_changed(window, screen, kessa):
    def worn_out(old):
        return replace(old, strain=totals.stat(old, Stat.STRAIN_THRESHOLD).value)

    edit_character(window.campaign, kessa.character_id, "health", worn_out)
    to_the_rings(screen)
    enter(screen, "d")
    enter(screen, JOSTLED)
    assert race(window.campaign).lanes[0].out == "the pilot has collapsed"
    change_to(screen, JOSTLED)
    assert 0 not in race(window.campaign).order
    change_to(screen, "1")
    assert race(window.campaign).order[0] == 0


def test_the_gm_picks_the_component_that_is_off(screen):
    to_the_rings(screen)
    enter(screen, "d")
    enter(screen, COMPONENT)
    assert "Which component of A-wing is off?\nGM chooses." in reads(screen)
    click(screen, "The shields")
    click(screen, "Choose")
    assert "No shields" in spoken(screen.running.track.lanes[0].status()[1])


def test_the_last_declaration_has_the_chance_of_being_hit(window, screen):
    to_the_rings(screen)
    assert "to be hit" not in reads(screen)
    finish_stage(screen)
    heads = [each for each in reads(screen).splitlines() if "% to be hit" in each]
    on_target, evasive = (int(each.split("%")[0].split()[-1]) for each in heads)
    assert on_target > evasive
    window.settings.change(show_odds=False)
    assert "%" not in reads(screen) and "TIE Interceptor will fire" in reads(screen)


def test_a_handed_out_rival_shows_whose_turn_it_is(window, screen):
    type_into(screen, "Player 3", "Mara")
    type_into(screen, "Player 4", "Bo")
    panel = window.workspace.audience.open_screen().board.sides[-1]
    click(screen, "Start the race")
    enter_stage(screen, {"X-wing": "20s", "Y-wing": "10s"})
    declare_all(screen)
    assert screen.running.track.lanes[2].lane.badge == "Mara rolls"
    for view in (screen, panel):
        assert "Mara rolls for X-wing" in reads(view) and "Next to roll: Bo, for Y-wing" in reads(view)
    assert spoken(panel.track.lanes[3].status()[1]).startswith("Bo")
    assert "GM" not in spoken(panel.track.lanes[1].status()[1])
    enter(screen, "-")
    assert screen.running.track.lanes[3].lane.badge == "Bo rolls"


@pytest.mark.parametrize("more", [0, 6])
def test_lanes_headings_and_the_story_fit_on_the_home_stretch(window, screen, kessa, more):
    name = "Kessandra Varn-Oolamarr, of the Corellian Varn-Oolamarrs"
    edit_character(window.campaign, kessa.character_id, "name", lambda old: replace(old, name=name))
    for _ in range(more):
        race_setup.add_racer(window.campaign)
    to_the_rings(screen)
    panel = window.workspace.audience.open_screen().board.sides[-1]
    enter(screen, "xx5add")
    enter(screen, JOSTLED)
    enter(screen, "70")
    finish_stage(screen, "xaa")
    settle()
    for lane in (*screen.running.track.lanes.values(), *panel.track.lanes.values()):
        box, runs = lane.status()
        size = typeset(runs).size
        assert not runs or (lane.rect().contains(box) and size.boundedTo(box.size()) == size)
    # On one line, critical hits take the place of an unharmed hull.
    assert spoken(screen.running.track.lanes[0].status()[1]).startswith("Jostled" if more else "Hull")
    title = screen.running.prompt.title
    assert name in title.text() and title.height() >= title.heightForWidth(title.width())
    assert (window.width(), window.height()) == (1366, 768)

    story = screen.running.story
    rows = " ".join(story.row_text(at) for at in range(len(story.values)))
    at = 0
    for line in race(window.campaign).story:
        at = rows.index(line.text, at)
    assert story.verticalScrollBar().value() == story.verticalScrollBar().maximum() > 0
    click(screen, "Lane of A-wing")
    assert "+1 Setback from Jostled" in reads(popover())
