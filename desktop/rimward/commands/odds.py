"""rimward odds: exact chances of a check, an opposed roll or a contest."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from rimward.commands.chances import chance_lines, chances_of, exact_percent
from rimward.commands.difficulty import parse_difficulty
from rimward.commands.output import answer, columns
from rimward.errors import Refusal
from rimward.rules.checks.contest import check_contestant_count
from rimward.rules.games import D20, NARRATIVE, Game
from rimward.rules.rolling.odds import contest_odds
from rimward.rules.rolling.pool import Pool, parse_pool


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "pools", nargs="*", metavar="POOL", help='yygpp, "2y 1g 2p" or d20+5; several make a contest'
    )
    against = parser.add_mutually_exclusive_group()
    against.add_argument("--difficulty", help="for a d20: trivial to extremely-difficult, or a number")
    against.add_argument("--against", metavar="POOL", help="for a d20: the target's roll, which wins a tie")


def run(arguments: Namespace) -> int:
    words, difficulty = _rejoined(arguments.pools, arguments.difficulty)
    if not words:
        raise Refusal("No pool is given. Write one like yygpp or d20+5.")
    pools = [parse_pool(word) for word in words]
    opponents = [] if arguments.against is None else [parse_pool(arguments.against)]
    game = _game(pools + opponents)
    if game.has_symbols and (opponents or difficulty is not None):
        option = "--against" if opponents else "--difficulty"
        raise Refusal(f"{option} is for a d20. Write narrative difficulty into the pool, as in yygpp.")
    if opponents and len(pools) > 1:
        raise Refusal("--against takes one roller. Contestants roll against one --difficulty.")
    against = "".join(f" against {opponent}" for opponent in opponents)
    if difficulty is not None:
        target = parse_difficulty(difficulty, game)
        pools = [replace(pool, target=target) for pool in pools]
        against = f" against {game.difficulty_name(target)}"

    if len(pools) > 1:
        _contest(arguments.json, game, pools, f"Contest{against}")
    elif not game.has_symbols and not against:
        raise Refusal(f"{pools[0]} needs --difficulty or --against to have a chance of success.")
    else:
        _check(arguments.json, game, pools + opponents, f"{pools[0]}{against}")
    return 0


def _rejoined(words: list[str], difficulty: str | None) -> tuple[list[str], str | None]:
    """Puts `--difficulty very difficult` together again.

    Without quotes, its second word arrives among the pools.
    """
    pools = [word for word in words if word.lower() != "difficult"]
    if difficulty and len(pools) == len(words) - 1:
        return pools, f"{difficulty} difficult"
    return words, difficulty


def _game(pools: list[Pool]) -> Game:
    numbered = any(pool.has_numbers for pool in pools)
    if numbered and any(pool.has_symbols for pool in pools):
        raise Refusal("Narrative dice and numbered dice cannot be mixed in one check.")
    return D20 if numbered else NARRATIVE


def _check(as_json: bool, game: Game, pools: list[Pool], title: str) -> None:
    chances = chances_of(game, pools)
    answer(as_json, chances, [title, *chance_lines(chances)])


def _contest(as_json: bool, game: Game, pools: list[Pool], title: str) -> None:
    check_contestant_count(len(pools))
    odds = contest_odds([game.prospects(pool) for pool in pools])
    rows = [(f"  {pool} wins", exact_percent(chance)) for pool, chance in zip(pools, odds.win, strict=True)]
    rows.append(("  Draw", exact_percent(odds.draw)))
    answer(as_json, {"win": odds.win, "draw": odds.draw}, [title, *columns(rows)])
