"""rimward roll: throws a pool, a line for each roll."""

import json
from argparse import ArgumentParser, Namespace
from random import Random

from rimward.commands.output import say
from rimward.commands.parsing import whole_number
from rimward.rules.rolling.dice import Die
from rimward.rules.rolling.pool import parse_pool
from rimward.rules.rolling.reading import roll_outcome
from rimward.rules.rolling.roll import Roll, throw

MAX_TIMES = 1_000_000


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("pool", nargs="*", metavar="POOL", help="yygpp, 2y 1g 2p, d20+5 or d100")
    parser.add_argument("--times", default="1", metavar="N", help=f"how many rolls, up to {MAX_TIMES:,}")
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same rolls")


def run(arguments: Namespace) -> int:
    pool = parse_pool(" ".join(arguments.pool))
    times = whole_number(arguments.times, 1, MAX_TIMES, "--times")
    random = Random(arguments.seed)
    line = _json if arguments.json else _words
    say(line(throw(pool, random)) for _ in range(times))
    return 0


def _json(roll: Roll) -> str:
    keys = ["success", "advantage", "triumph", "despair"] if roll.pool.has_symbols else []
    keys += ["light", "dark"] if Die.FORCE in roll.pool.dice else []
    keys += ["total"] if roll.pool.has_numbers else []
    tally = roll.tally
    return json.dumps({"faces": roll.showing} | {key: getattr(tally, key) for key in keys})


def _words(roll: Roll) -> str:
    outcome = roll_outcome(roll)
    faces = " ".join(f"{die}:{die.faces[at] or '-'}" for die, at in roll.known if die.is_narrative)
    words = outcome.detail if roll.pool.has_numbers else f"{outcome.headline}: {outcome.detail}"
    return f"{words}  [{faces}]" if faces else words
