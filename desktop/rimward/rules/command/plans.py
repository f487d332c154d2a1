"""Puts the terms of a line together as checks."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rimward.errors import Refusal
from rimward.rules.checks.contest import check_contestant_count
from rimward.rules.checks.destiny import Side
from rimward.rules.checks.modifier import ADDED_DIE, Change
from rimward.rules.checks.plan import Approach, CheckPlan, usual_opposition
from rimward.rules.command.lexicon import Role, Term
from rimward.rules.rolling.pool import parse_pool
from rimward.rules.rulebook import Rulebook

_CHANGE_FOR = {die: change for change, die in ADDED_DIE.items()}
_APPROACH = (Role.SKILL, Role.CHARACTERISTIC)


@dataclass
class _Part:
    """A name, and what is written after it."""

    who: str | None
    terms: list[Term] = field(default_factory=list)


def plans_for(
    terms: Sequence[Term], book: Rulebook, table: CheckPlan, party: Sequence[str]
) -> tuple[CheckPlan, ...]:
    """Turns a line's terms into one plan, or one for each contestant.

    Those in the `party` spend light Destiny points.
    """
    terms = spelled_out(terms, book)
    parts, opponent = _parts(terms)
    difficulty = only(terms, Role.DIFFICULTY, "difficulty")
    if difficulty and opponent:
        raise Refusal("A check has a difficulty or an opponent, not both.")
    if len(parts) > 2:
        if opponent:
            raise Refusal("Contestants roll against one difficulty. Leave out the vs.")
        check_contestant_count(len(parts) - 1)
        parts = _contestants(parts)
    else:
        parts = [_Part(parts[-1].who, [term for part in parts for term in part.terms])]
    plans = []
    for part in parts:
        approach = _approach(part, table.approach)
        is_new = part.who or any(term.role in (*_APPROACH, Role.EVERYONE) for term in part.terms)
        plan = CheckPlan(approach, table.difficulty) if is_new else table
        if difficulty:
            plan = replace(plan, difficulty=int(difficulty), opponent=None)
        elif opponent and opponent.who:
            plan = replace(plan, opponent=_approach(opponent, usual_opposition(book, approach, opponent.who)))
        plan = modified(plan, part.terms, Side.LIGHT if approach.who in party else Side.DARK)
        if is_new and not (difficulty or opponent or len(parts) > 1) and any(map(_is_opposition, terms)):
            # Purple and red dice without a named difficulty are the whole of it.
            plan = replace(
                plan.with_by_hand(Change.DIFFICULTY, 0), difficulty=plan.by_hand(Change.DIFFICULTY)
            )
        plans.append(plan)
    return tuple(plans)


def _is_opposition(term: Term) -> bool:
    return term.role is Role.CHANGE and term.key in (Change.DIFFICULTY, Change.CHALLENGE)


def spelled_out(terms: Sequence[Term], book: Rulebook) -> list[Term]:
    """Rewrites dice as changes, and each number as a bonus, a difficulty or the count of a change."""
    has_symbols = book.game.has_symbols
    spelled: list[Term] = []
    waiting = list(terms)
    while waiting:
        term = waiting.pop(0)
        if term.role is Role.DICE:
            dice = parse_pool(term.key).dice
            if not has_symbols or not all(die.is_narrative for die in dice):
                raise Refusal(f"The dice {term.name} cannot join a check. Roll them on a line of their own.")
            spelled += [Term(Role.CHANGE, _CHANGE_FOR[die], term.name) for die in dice]
        elif term.role not in (Role.NUMBER, Role.BONUS):
            spelled.append(term)
        elif not has_symbols:
            bonus = Term(Role.CHANGE, Change.BONUS, term.name, count=int(term.key))
            spelled.append(bonus if term.role is Role.BONUS else replace(term, role=Role.DIFFICULTY))
        elif waiting and waiting[0].note == "modifier" and waiting[0].role is Role.CHANGE:
            spelled.append(replace(waiting.pop(0), count=int(term.key), note=""))
        elif spelled and spelled[-1].note == "modifier" and spelled[-1].role is Role.CHANGE:
            spelled[-1] = replace(spelled[-1], count=int(term.key), note="")
        else:
            raise Refusal(f"The number {term.name} needs something to count, as in 2b or 2 upgrade.")
    return spelled


def _parts(terms: Sequence[Term]) -> tuple[list[_Part], _Part | None]:
    """Splits the terms into what comes before any name and a part for each name; and the opponent."""
    parts = [_Part(None)]
    opponent: _Part | None = None
    opposing = False
    for term in terms:
        if term.role is Role.VERSUS:
            if opponent:
                raise Refusal("A check has one opponent. For a contest, list the names without vs.")
            opponent, opposing = _Part(None), True
        elif opponent and opponent.who is None and term.role is Role.CHARACTER:
            opponent.who = term.key
        elif opponent and opposing and term.role in _APPROACH:
            opponent.terms.append(term)
        elif term.role is Role.CHARACTER:
            if any(part.who == term.key for part in parts):
                raise Refusal(f"{term.name} is named twice.")
            parts.append(_Part(term.key))
            opposing = False
        else:
            parts[-1].terms.append(term)
    if opponent and opponent.who is None:
        raise Refusal("Name the opponent after vs.")
    return parts, opponent


def _contestants(parts: list[_Part]) -> list[_Part]:
    """Gives each named contestant the terms that apply to them.

    What stands before the first name or after the last is for all, unless each has their own skill.
    """
    before, *named = parts
    ways = [[term for term in part.terms if term.role in _APPROACH] for part in parts]
    given = [way for way in ways if way]
    own_skills = len(given) > 1
    if own_skills and ways[0] and not ways[-1] and len(given) == len(named):
        ways = [[], *ways[:-1]]
    shared = [term for term in before.terms if term.role is Role.CHANGE]
    if any(term.role in (Role.HELPER, Role.DESTINY) for term in before.terms):
        raise Refusal("In a contest, write a helper or Destiny after the contestant's name.")
    contestants = []
    for part, way in zip(named, ways[1:], strict=True):
        own = [term for term in part.terms if term.role not in _APPROACH]
        last = [] if own_skills or part is named[-1] else named[-1].terms
        changes = shared + [term for term in last if term.role is Role.CHANGE]
        contestants.append(_Part(part.who, (way or (given[0] if given else [])) + own + changes))
    return contestants


def only(terms: Sequence[Term], role: Role, what: str) -> str | None:
    found = list({term.key: term.name for term in terms if term.role is role}.items())
    if len(found) > 1:
        raise Refusal(f"A check has one {what}: {found[0][1]} or {found[1][1]}?")
    return found[0][0] if found else None


def _approach(part: _Part, otherwise: Approach) -> Approach:
    skill = only(part.terms, Role.SKILL, "skill")
    characteristic = only(part.terms, Role.CHARACTERISTIC, "characteristic")
    who = part.who or otherwise.who
    return Approach(who, skill, characteristic) if skill or characteristic else replace(otherwise, who=who)


def modified(plan: CheckPlan, terms: Sequence[Term], own_side: Side) -> CheckPlan:
    for term in terms:
        if term.role is Role.HELPER and term.key not in plan.helpers:
            plan = plan.with_helpers((*plan.helpers, term.key))
        elif term.role is Role.DESTINY:
            plan = replace(plan, destiny=plan.destiny | {Side(term.key or own_side)})
        elif term.role is Role.CHANGE:
            change = Change(term.key)
            plan = plan.with_by_hand(change, plan.by_hand(change) + term.count)
    return plan
