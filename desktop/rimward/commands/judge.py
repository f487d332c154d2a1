"""rimward judge: who won a competitive check that was rolled with real dice."""

from argparse import ArgumentParser, Namespace

from rimward.commands.output import answer, columns
from rimward.rules.checks.contest import judge
from rimward.rules.checks.outcome import attempt_outcomes, outcome
from rimward.rules.checks.record import Attempt, RollKind, RollRecord
from rimward.rules.games import NARRATIVE
from rimward.rules.rolling.pool import Pool
from rimward.rules.rolling.roll import enter


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "symbols", nargs="*", metavar="SYMBOLS", help="what each contestant rolled: ssaa, 2s1a, or - for none"
    )


def run(arguments: Namespace) -> int:
    attempts = (
        Attempt(f"Contestant {n}", enter(Pool(), each)) for n, each in enumerate(arguments.symbols, 1)
    )
    record = RollRecord(RollKind.CONTEST, tuple(attempts))
    verdict = judge(NARRATIVE, record.rolls)
    results = zip(record.attempts, attempt_outcomes(NARRATIVE, record), strict=True)
    rows = [(f"  {attempt.name}", result.headline, result.detail) for attempt, result in results]
    data = {"winner": verdict.winner, "by": verdict.by, "places": verdict.places}
    answer(arguments.json, data, [outcome(NARRATIVE, record).headline, *columns(rows)])
    return 0
