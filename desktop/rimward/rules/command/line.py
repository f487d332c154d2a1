"""Reads a whole line."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.command.attacks import attack_for
from rimward.rules.command.deeds import Deed
from rimward.rules.command.health import HealthLine, read_health
from rimward.rules.command.lexicon import Role, Term
from rimward.rules.command.plans import plans_for
from rimward.rules.command.scanning import Doubt, scan
from rimward.rules.command.vocabulary import Vocabulary
from rimward.rules.rolling.pool import Pool, parse_pool
from rimward.rules.text import clean_text

MAX_LINE = 400


@frozen
class Command:
    """What a line asks for: an `action`, a `deed`, a bare `pool` or `plans`.

    With `doubts` it has what the other words say, for show.
    """

    plans: tuple[CheckPlan, ...] = ()
    everyone: bool = False
    pool: Pool | None = None
    action: str | None = None
    real: tuple[str | None, ...] = ()
    unrecorded: bool = False
    doubts: tuple[Doubt, ...] = ()
    deed: Deed | None = None
    # Whether an attack names its range. If not, a fight may know it.
    names_a_range: bool = False

    @property
    def is_contest(self) -> bool:
        return len(self.plans) > 1


def read_line(
    line: str,
    vocabulary: Vocabulary,
    table: CheckPlan,
    party: Sequence[str] = (),
    chosen: Mapping[str, Term] | None = None,
) -> Command:
    """Reads a typed line as a command. `table` is the check that supplies whatever the line leaves out."""
    if len(line) > MAX_LINE:
        raise Refusal(f"A line can have at most {MAX_LINE} characters.")
    words, equals, result = clean_text(line, "The line").partition("=")
    leader = who if isinstance(who := table.approach.who, str) else ""
    health = read_health(words, vocabulary, chosen or {}, leader, party)
    terms, doubts = scan(words, vocabulary, chosen or {}, leader)
    if not (terms or doubts or (equals and not words.strip())):
        raise Refusal("Type a name, a skill, dice or a menu action.")
    try:
        command = _command(terms, vocabulary, table, party) if terms or not doubts else Command()
    except Refusal:
        # The doubtful word may be the very thing that is missing.
        if not (doubts or health):
            raise
        command = Command()
    # Only a word of health that is spelled out beats a reading as a check: `bo 2 str` may be Strength.
    is_a_check = all(each.choices for each in doubts) and (doubts or command != Command())
    if health and not command.action and (health.is_plain or not is_a_check):
        return _health_command(health, takes_dice=bool(equals))
    if doubts or not equals:
        return replace(command, doubts=tuple(doubts))
    if command.action:
        raise Refusal(f"{command.action} is a menu action, and takes no dice.")
    if result.strip().lower() == "table":
        return replace(command, unrecorded=True)
    real = tuple(each.strip() or None for each in re.split("[,/]", result))
    if not any(real):
        raise Refusal("After =, write what came up, or “table” to leave it unrecorded.")
    return replace(command, real=real)


def _health_command(health: HealthLine, *, takes_dice: bool) -> Command:
    if health.doubts:
        return Command(doubts=tuple(health.doubts))
    if health.refusal:
        raise health.refusal
    if takes_dice:
        raise Refusal("Nothing is rolled for that. Leave out the =.")
    return Command(deed=health.deed)


def _command(terms: list[Term], vocabulary: Vocabulary, table: CheckPlan, party: Sequence[str]) -> Command:
    roles = {term.role for term in terms}
    if Role.ACTION in roles:
        return Command(action=terms[0].key)
    if Role.ATTACK in roles:
        return Command((attack_for(terms, vocabulary, table, party),), names_a_range=Role.RANGE in roles)
    if Role.DICE in roles and roles <= {Role.DICE, Role.BONUS, Role.NUMBER}:
        pool = parse_pool(" ".join(term.key for term in terms))
        # Boost and Setback dice mean nothing alone, so they go to the check on the Table.
        if not (vocabulary.book.game.has_symbols and set(pool.dice) <= {"b", "k"}):
            return Command(pool=pool)
    everyone = Role.EVERYONE in roles
    if everyone and roles & {Role.CHARACTER, Role.HELPER, Role.DESTINY}:
        raise Refusal("Everyone rolls alone against a difficulty: leave out names and Destiny.")
    return Command(plans_for(terms, vocabulary.book, table, party), everyone)
