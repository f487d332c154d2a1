"""Reading a line of the command bar in a campaign."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from rimward.queries.campaigns import rulebook
from rimward.queries.characters import everyone, party
from rimward.queries.combat import aimed_plan, weapons_at_hand
from rimward.queries.vehicles import vehicles_in_play
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.command.lexicon import Term
from rimward.rules.command.line import Command, read_line
from rimward.rules.command.vocabulary import Vocabulary
from rimward.storage.campaign import Campaign


def vocabulary_of(campaign: Campaign, actions: Iterable[str] = ()) -> Vocabulary:
    people = [(each.id, each.name, each.subtitle or "character") for each in everyone(campaign)]
    ships = [(each.id, each.name, "vehicle") for each in vehicles_in_play(campaign)]
    return Vocabulary(
        rulebook(campaign), people, actions, ships, lambda who: weapons_at_hand(campaign, who) if who else ()
    )


def command_of(
    campaign: Campaign,
    line: str,
    vocabulary: Vocabulary,
    table: CheckPlan,
    chosen: Mapping[str, Term] | None = None,
) -> Command:
    """What a line asks for, with any attack aimed. `table` supplies whatever the line leaves out."""
    command = read_line(line, vocabulary, table, [each.id for each in party(campaign)], chosen)
    plans = (aimed_plan(campaign, each, each.attack) if each.attack else each for each in command.plans)
    return replace(command, plans=tuple(plans))
