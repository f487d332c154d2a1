"""Plays a race on its screen, by clicks."""

from rimward.operations.races import declare, roll_next
from rimward.queries.races import race
from rimward.rules.race import engine
from rimward.rules.rolling.throwing import Throwing
from tests.helpers.driving import click, popover, settle, type_into


def verb(screen):
    return screen.running.prompt.buttons.roll.text()


def declare_all(screen):
    while verb(screen) == "Declare":
        click(screen, "Declare")


def enter(screen, text):
    click(screen, "Real dice")
    type_into(popover(), "What came up", text)


def enter_stage(screen, results=None):
    """Real dice for everybody's check: blanks, unless `results` has a racer's name."""
    declare_all(screen)
    for _ in race(screen.campaign).order:
        enter(screen, (results or {}).get(next_racer(screen.campaign), "-"))


def skip_stages(screen, stages, results):
    """As `enter_stage` so many times, but by operations and with the screen put away, which is quicker."""
    campaign = screen.campaign
    screen.hide()
    for _ in range(stages):
        while isinstance(needed := engine.need(now := race(campaign)), engine.NeedsDeclarations):
            declare(campaign, engine.suggested(now, needed.racers[0]))
        for _ in now.order:
            roll_next(campaign, Throwing((results.get(next_racer(campaign), "-"),)))
    screen.show()
    settle()


def next_racer(campaign):
    now = race(campaign)
    return now.scenario.field[now.agenda[0].who].name


def play_until(screen, stage):
    while not (now := race(screen.campaign)).finished and now.stage < stage:
        click(screen, "Roll the rest of the stage" if verb(screen) == "Roll" else verb(screen))


def start_a_duel(screen):
    """Kessa against the interceptor, and her check next."""
    for _ in range(4):
        click(screen, "Remove racer 3")
    click(screen, "Start the race")
    declare_all(screen)
    if race(screen.campaign).agenda[0].who:
        enter(screen, "-")


def next_pool(screen):
    return screen.running.prompt.next_roll.pool.pools[0]
