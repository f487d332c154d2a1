"""What the self-test does with each sample."""

from PySide6.QtWidgets import QApplication

from rimward.queries.characters import character, party
from rimward.queries.chases import chase
from rimward.queries.encounters import able, running_encounter
from rimward.queries.game_sessions import game_sessions
from rimward.queries.log import latest
from rimward.queries.races import race
from rimward.rules.games import GameKey
from rimward.ui.parts.track import GLIDE_MS
from rimward.ui.shell.screens import CONTEST, ENCOUNTER, RACE, TABLE, screens_of
from rimward.ui.shell.selftest.tour import Failed, Tour, expect, wait

_SEED = 1381
# Who leads, with what, how hard it is, and the skill of the contest.
_SCRIPTS = {
    GameKey.NARRATIVE: ("Kessa", "Astrogation", "Hard", "Resilience"),
    GameKey.D20: ("Imre", "Xenolinguistics", "Difficult", "Piloting"),
}


def play(tour: Tour) -> None:
    window = tour.window
    campaign, game = window.campaign, window.context.game
    leader, skill, difficulty, contested = _SCRIPTS[game.key]
    # So that a failure can be repeated, and the pictures stay the same.
    campaign.random.seed(_SEED)

    tour.click(leader)
    tour.pick("Skill", skill)
    tour.click(difficulty)
    if game.has_assistance:
        tour.pick("Add a helper", "Tolo")
        tour.click("Raise Setback")
    tour.click("Roll")
    tour.let_dice_land()
    (check,) = latest(campaign, 1)
    expect(check.record, "the check is not in the log")
    if check.record:
        roll = check.record.rolls[0]
        expect(
            window.go(TABLE).rolls.stage.trays[0].top_faces() == list(roll.faces),
            "the tray shows other faces",
        )
        expect(not game.has_assistance or check.record.attempts[0].helpers == ("Tolo-9",), "nobody helped")

    window.go(CONTEST)
    tour.pick("Skill for all", contested)
    tour.click("Roll all")
    tour.let_dice_land()
    expect(len(latest(campaign, 3)) == 2, "the contest is not in the log")

    tour.click("Player screen")
    tv = window.workspace.audience.open_screen()
    shown = tv.board.dice.entry
    expect(shown and shown.id == latest(campaign, 1)[0].id, "the player screen does not show the contest")
    tour.picture("player-screen", tv)
    tour.click("Player screen", window)

    window.context.sheet_wanted.emit(
        next(each.id for each in party(campaign) if each.name.startswith(leader))
    )
    for screen in screens_of(game):
        window.go(screen)
        tour.picture("race-set-up" if screen is RACE else screen.title.lower())

    if game.has_vehicles:
        _give_chase(tour)
        _race(tour)

    encounter = window.go(ENCOUNTER)
    tour.click("Start", encounter)
    tour.click("Roll initiative")
    tour.let_dice_land()
    tour.click("Next turn")
    if not (fight := running_encounter(campaign)):
        raise Failed("the fight has not started")
    tour.click(character(campaign, fight.turns.candidates(able(campaign, fight))[0]).name, encounter)
    tour.picture("fight")
    _hold_a_session(tour)


def _give_chase(tour: Tour) -> None:
    tour.window.go(CONTEST)
    tour.click("Chase")
    tour.pick("Pursuer", "Harrow")
    for button in ("In vehicles", "Terrain", "Roll the round"):
        tour.click(button)
    tour.let_dice_land()
    expect(chase(tour.window.campaign).rounds, "the chase has no round")
    tour.picture("chase")


def _race(tour: Tour) -> None:
    """Plays and pictures a race, up to Kessa's declaration for the rings unless her race ends sooner."""
    prompt = tour.window.go(RACE).running.prompt
    tour.click("Start the race")
    while not (now := race(tour.window.campaign)).finished and now.stage < 3:
        button = prompt.buttons.roll.text()
        tour.click("Roll the rest" if button == "Roll" else button, prompt)
        tour.window.context.presenter.land()
        expect(race(tour.window.campaign) != now, "the race is stuck")
    if 0 in now.order:
        tour.pick("Another racer", "A-wing")
    wait(GLIDE_MS)
    tour.picture("race")
    tour.click("New race" if now.finished else "Abandon")


def _hold_a_session(tour: Tour) -> None:
    window = tour.window
    for button, verb, picture in (
        ("Start a session", "Start", "start"),
        ("Session 1", "End the session", "end"),
    ):
        tour.click(button)
        form = QApplication.activeModalWidget()
        tour.picture(f"session-{picture}", form)
        tour.click(verb, form)
        tour.let_dice_land()
    expect(any(each.ended for each in game_sessions(window.campaign)), "the session did not end")
