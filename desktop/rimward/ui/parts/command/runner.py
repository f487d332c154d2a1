"""What reads a line and carries it out, wherever the bar is.

The reading is imported late, as the Table starts without it.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from rimward import operations
from rimward.errors import Refusal
from rimward.queries.characters import cast
from rimward.queries.checks import ready_check, repaired
from rimward.queries.encounters import running_encounter
from rimward.queries.vehicles import vehicles_in_play
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.checks.ready import ReadyCheck
from rimward.rules.rolling.throwing import BY_APP, Throwing
from rimward.ui.parts.context import Context
from rimward.ui.parts.rolls.view import RollView

if TYPE_CHECKING:
    from rimward.rules.command.lexicon import Term
    from rimward.rules.command.line import Command
    from rimward.rules.command.vocabulary import Vocabulary


class Runner:
    """Rolls into `rolls`. A subclass says what a line builds on, how it is shown, and how one check rolls."""

    def __init__(self, context: Context, rolls: RollView) -> None:
        self.context, self.campaign, self.rolls = context, context.campaign, rolls
        self._known: tuple[object, Vocabulary] | None = None

    def base(self) -> CheckPlan:
        """The check that supplies whatever the line leaves out."""
        raise NotImplementedError

    def preview(self, command: Command) -> None:
        raise NotImplementedError

    def put_back(self) -> None:
        """Takes the preview away."""
        raise NotImplementedError

    def finish(self) -> None:
        """Forgets the line, and leaves on view what it set up."""
        raise NotImplementedError

    def roll_one(self, plan: CheckPlan, throwing: Throwing) -> None:
        raise NotImplementedError

    def set_up(self, plan: CheckPlan) -> None:
        """Leaves a check ready to be changed by hand and rolled."""
        raise NotImplementedError

    def checks(self, command: Command) -> list[ReadyCheck]:
        return [ready_check(self.campaign, plan) for plan in command.plans]

    def read(self, line: str, chosen: Mapping[str, Term]) -> Command:
        from rimward.queries.command_line import command_of

        return command_of(self.campaign, line, self._vocabulary(), self.base(), chosen)

    def describe(self, command: Command) -> str:
        """Says in words what the command will do."""
        from rimward.queries.command_line import deed_in_words
        from rimward.ui.parts.command.reading import reading

        if command.deed:
            return deed_in_words(self.campaign, command.deed)
        return reading(command, self.checks(command), self.context.game)

    def run(self, command: Command) -> None:
        throwing = Throwing(command.real, command.unrecorded)
        if command.deed:
            operations.deeds.carry_out(self.campaign, command.deed)
        elif command.pool:
            self.rolls.roll(partial(operations.rolls.roll_free, self.campaign, command.pool, throwing))
        elif command.everyone:
            from rimward.queries.party import each_alone

            plans = [each.check.plan for each in each_alone(self.campaign, self.checks(command)[0].plan)]
            self.rolls.roll(partial(operations.rolls.roll_group, self.campaign, plans, throwing))
        elif command.is_contest:
            self._roll_contest(command.plans, throwing)
        else:
            self.roll_one(command.plans[0], throwing)

    def _roll_contest(self, plans: tuple[CheckPlan, ...], throwing: Throwing) -> None:
        for plan in plans:
            if (mended := repaired(self.campaign, plan)) is None or mended.destiny != plan.destiny:
                raise Refusal("There is no such Destiny point left to spend.")
        # Real dice are stored first, so that a slip in them is refused here, where it can be mended.
        if throwing != BY_APP:
            operations.contests.roll_contest(self.campaign, "", plans, throwing)
        self.context.contest_wanted.emit(plans if throwing == BY_APP else ())

    def _vocabulary(self) -> Vocabulary:
        from rimward.queries.command_line import vocabulary_of

        campaign = self.campaign
        actions = [label for label, item in self.context.menu_items.items() if item.isEnabled()]
        fight = running_encounter(campaign)
        fighting = [(each.id, each.has_left) for each in fight.combatants] if fight else []
        source = self.context.book, cast(campaign), vehicles_in_play(campaign), actions, fighting
        if not self._known or self._known[0] != source:
            self._known = source, vocabulary_of(campaign, actions)
        return self._known[1]
