"""rimward pool: the dice of a narrative check."""

from argparse import ArgumentParser, Namespace
from collections import Counter

from rimward.commands.difficulty import parse_difficulty
from rimward.commands.output import answer, columns
from rimward.commands.parsing import parse_ratings, whole_number
from rimward.errors import Refusal
from rimward.rules.checks.assembly import Assembled, Participant, assemble
from rimward.rules.checks.assistance import MAX_HELPERS
from rimward.rules.checks.builder import build_pool
from rimward.rules.checks.modifier import MAX_AMOUNT, Change, Modifier
from rimward.rules.games import NARRATIVE
from rimward.rules.text import percent, within

_CHANGES = {
    Change.BOOST: "add Boost dice",
    Change.SETBACK: "add Setback dice",
    Change.UPGRADE: "upgrade the ability",
    Change.DOWNGRADE: "downgrade the ability",
    Change.UPGRADE_DIFFICULTY: "upgrade the difficulty",
    Change.DOWNGRADE_DIFFICULTY: "downgrade the difficulty",
}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("rating", nargs="?", metavar="RATING", help="characteristic/rank, as in 2/3")
    parser.add_argument(
        "--helper", action="append", default=[], metavar="RATING", help="a helper; repeat for each"
    )
    against = parser.add_mutually_exclusive_group()
    against.add_argument("--difficulty", help="simple (the default) to formidable, or a number of dice")
    against.add_argument("--against", metavar="RATING", help="the opponent in an opposed check")
    for change, words in _CHANGES.items():
        parser.add_argument(_option(change), action="append", default=[], metavar="N", help=words)


def run(arguments: Namespace) -> int:
    assembled = _assembled(arguments)
    ways, built = assembled.ways, build_pool(assembled.check)

    dice = Counter(zip(built.pool.dice, built.sources, strict=True))
    details = columns([(f"{count} {die.label}", source) for (die, source), count in dice.items()])
    lines = [str(built.pool) or "No dice", *(f"  {line}" for line in (*details, *built.notes))]
    if ways:
        offers = columns([(str(way.pool), percent(way.chance), way.words) for way in ways])
        lines += ["Ways to help, the first of which is taken:", *(f"  {line}" for line in offers)]
    answer(arguments.json, {"pool": str(built.pool)}, lines)
    return 0


def _option(change: Change) -> str:
    return "--" + change.replace("_", "-")


def _assembled(arguments: Namespace) -> Assembled:
    if arguments.rating is None:
        raise Refusal("No rating is given. Write characteristic/rank, as in: rimward pool 2/3")
    within(len(arguments.helper), 0, MAX_HELPERS, "The number of helpers")
    return assemble(
        Participant(parse_ratings(arguments.rating, "Leader")),
        0 if arguments.difficulty is None else parse_difficulty(arguments.difficulty, NARRATIVE),
        tuple(
            Modifier(change, whole_number(amount, 0, MAX_AMOUNT, _option(change)))
            for change in _CHANGES
            for amount in getattr(arguments, change)
        ),
        opponent=None
        if arguments.against is None
        else Participant(parse_ratings(arguments.against, "Opponent")),
        helpers=[parse_ratings(text, f"Helper {n}") for n, text in enumerate(arguments.helper, 1)],
    )
