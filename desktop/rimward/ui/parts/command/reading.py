"""Says in words how a line is being read."""

from collections.abc import Sequence

from rimward.rules.checks.check import Ratings
from rimward.rules.checks.plan import Approach
from rimward.rules.checks.ready import ReadyCheck
from rimward.rules.command.line import Command
from rimward.rules.games import Game
from rimward.rules.text import listed


def reading(command: Command, checks: Sequence[ReadyCheck], game: Game) -> str:
    if command.action:
        return f"Menu: {command.action}"
    if command.pool:
        parts = ["Free dice", str(command.pool)]
    elif command.is_contest:
        field = (
            " ".join([each.leader.name, _skill(each.leader, each.plan.approach), *_extras(each)])
            for each in checks
        )
        parts = [f"Contest: {', '.join(field)}", _against(checks[0], game)]
    else:
        check = checks[0]
        who = "Everyone" if command.everyone else check.leader.name
        parts = [who, _skill(check.leader, check.plan.approach), _against(check, game), *_extras(check)]
    if command.unrecorded:
        parts.append("rolled at the table")
    elif command.real:
        parts.append(f"real dice: {', '.join(each or 'the app rolls' for each in command.real)}")
    return " · ".join(parts)


def _skill(ratings: Ratings, approach: Approach) -> str:
    if approach.skill and approach.characteristic:
        return f"{ratings.skill_name} with {ratings.characteristic_name}"
    return ratings.skill_name or ratings.characteristic_name


def _against(check: ReadyCheck, game: Game) -> str:
    if check.opponent and check.plan.opponent:
        theirs = _skill(check.opponent, check.plan.opponent)
        both_roll_it = len(check.pools) == 2 and theirs == _skill(check.leader, check.plan.approach)
        return f"against {check.opponent.name}" + ("" if both_roll_it else f"'s {theirs}")
    difficulty = game.difficulty_name(check.plan.difficulty)
    if attack := check.plan.attack:
        return f"{listed([each.name for each in attack.weapons])} at {attack.range} range, {difficulty}"
    return difficulty


def _extras(check: ReadyCheck) -> list[str]:
    helpers = [f"helped by {listed([each.name for each in check.helpers])}"] if check.helpers else []
    destiny = [f"{side} Destiny" for side in sorted(check.plan.destiny)]
    return [*helpers, *map(str, check.plan.modifiers), *destiny]
