"""Shows a line's check on the Table as it is typed, and carries the line out."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from rimward.errors import Refusal
from rimward.operations.contests import roll_contest
from rimward.operations.rolls import BY_APP, Throwing, roll_free, roll_group
from rimward.queries.characters import everyone
from rimward.queries.checks import ready_check, repaired
from rimward.queries.command_line import command_of, vocabulary_of
from rimward.queries.party import each_alone
from rimward.queries.vehicles import vehicles_in_play
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.command.lexicon import Term
from rimward.rules.command.line import Command
from rimward.rules.command.vocabulary import Vocabulary
from rimward.ui.screens.table.command.reading import reading
from rimward.ui.screens.table.panels import RollPanels


@dataclass(frozen=True)
class _Before:
    """The Table when the line was begun. `next_plan` is what the line builds on."""

    plan: CheckPlan
    next_plan: CheckPlan
    free: bool


class Runner:
    def __init__(self, panels: RollPanels) -> None:
        self._panels, self._context, self._campaign = panels, panels.context, panels.campaign
        self._before: _Before | None = None
        self._shown: tuple[CheckPlan, ...] = ()
        self._known: tuple[object, Vocabulary] | None = None

    def read(self, line: str, chosen: Mapping[str, Term]) -> Command:
        check = self._panels.check
        if self._before is None:
            free = self._panels.buttons is not check.row.buttons
            self._before = _Before(check.draft.plan, check.next_plan(), free)
        base = repaired(self._campaign, self._before.next_plan) or check.draft.plan
        return command_of(self._campaign, line, self._vocabulary(), base, chosen)

    def preview(self, command: Command) -> None:
        if command.pool:
            self._panels.start_free(command.pool)
        elif len(command.plans) != 1:
            self.put_back()
        # What was ticked by hand stays while only the real dice are being typed.
        elif command.plans != self._shown:
            self._panels.start_check(command.plans[0])
        self._shown = command.plans

    def describe(self, command: Command) -> str:
        """Says in words what the command will do.

        A single check is read off the Table, where it may have been changed by hand since.
        """
        if len(command.plans) == 1:
            checks = [self._panels.draft.check]
        else:
            checks = [ready_check(self._campaign, plan) for plan in command.plans]
        return reading(command, checks, self._context.game)

    def put_back(self) -> None:
        if self._before and (plan := repaired(self._campaign, self._before.plan)):
            self._panels.start_check(plan)
            if self._before.free:
                self._panels.start_free()

    def finish(self) -> None:
        self._before, self._shown = None, ()

    def roll(self, command: Command) -> None:
        panels, throwing = self._panels, Throwing(command.real, command.unrecorded)
        if command.pool:
            panels.rolls.roll(partial(roll_free, self._campaign, command.pool, throwing))
        elif command.everyone:
            plans = [each.check.plan for each in each_alone(self._campaign, panels.check.draft.plan)]
            panels.rolls.roll(partial(roll_group, self._campaign, plans, throwing))
        elif command.is_contest:
            self._roll_contest(command.plans, throwing)
        else:
            panels.roll(throwing)

    def _roll_contest(self, plans: tuple[CheckPlan, ...], throwing: Throwing) -> None:
        for plan in plans:
            if repaired(self._campaign, plan) != plan:
                raise Refusal("There is no such Destiny point left to spend.")
        # Real dice are stored first, so that a slip in them is refused here, where it can be mended.
        if throwing != BY_APP:
            roll_contest(self._campaign, "", plans, throwing)
        self._context.contest_wanted.emit(plans if throwing == BY_APP else ())

    def _vocabulary(self) -> Vocabulary:
        actions = [label for label, item in self._context.menu_items.items() if item.isEnabled()]
        source = self._context.book, everyone(self._campaign), vehicles_in_play(self._campaign), actions
        if not self._known or self._known[0] != source:
            self._known = source, vocabulary_of(self._campaign, actions)
        return self._known[1]
