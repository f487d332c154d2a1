"""Reading a line of the command bar in a campaign."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial

from rimward.queries.bestiary import from_adversaries, from_bestiary
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import cast, character, party
from rimward.queries.combat import aimed_plan, weapons_at_hand
from rimward.queries.encounters import fighters, running_encounter
from rimward.queries.ground import situated
from rimward.queries.vehicles import vehicles_in_play
from rimward.rules.bestiary.card import StockCard, tier_name
from rimward.rules.characters.character import Kind
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.combat.aiming import in_reach
from rimward.rules.combat.attack import Attack
from rimward.rules.command.deeds import Deed, check_possible, deed_words
from rimward.rules.command.lexicon import Lexicon, Role, Term
from rimward.rules.command.line import Command, read_line
from rimward.rules.command.vocabulary import VEHICLE, Vocabulary
from rimward.rules.rulebook import Rulebook
from rimward.storage.campaign import Campaign


def vocabulary_of(campaign: Campaign, actions: Iterable[str] = ()) -> Vocabulary:
    """What a line can name. While its copies fight, an adversary's name means them, not the original."""
    fight = running_encounter(campaign)
    present = fighters(campaign, fight) if fight else ()
    fighting = {each.id for each in present}
    copied = {each.sheet.name.rpartition(" ")[0] for each in present if each.part.is_copy}
    people = [
        (each.id, each.name, each.subtitle or "character")
        for each in cast(campaign)
        if each.name not in copied or each.id in fighting or each.kind is Kind.PC
    ]
    ships = [(each.id, each.name, VEHICLE) for each in vehicles_in_play(campaign)]
    book = rulebook(campaign)
    return Vocabulary(
        book,
        people,
        actions,
        ships,
        lambda who: weapons_at_hand(campaign, who) if who else (),
        fighting,
        lambda: from_adversaries(campaign, Role.CHARACTER, partial(_stock_names, Role.CHARACTER, book)),
        lambda: from_bestiary(campaign, Role.TARGET, partial(_stock_names, Role.TARGET, book)),
    )


def _stock_names(role: Role, book: Rulebook, cards: Iterable[StockCard]) -> Lexicon:
    def note(card: StockCard) -> str:
        return " · ".join(["bestiary", tier_name(card.tier, book), *card.sources[:1]])

    return Lexicon(Term(role, each.id, each.name, note(each)) for each in cards)


def deed_in_words(campaign: Campaign, deed: Deed) -> str:
    """What a deed would do now. Refuses one that cannot be done."""
    sheets = [character(campaign, who) for who in deed.who]
    check_possible(deed, sheets)
    return deed_words(deed, sheets, rulebook(campaign))


def command_of(
    campaign: Campaign,
    line: str,
    vocabulary: Vocabulary,
    table: CheckPlan,
    chosen: Mapping[str, Term] | None = None,
) -> Command:
    """What a line asks for, with any attack aimed. `table` supplies whatever the line leaves out."""
    command = read_line(line, vocabulary, table, [each.id for each in party(campaign)], chosen)

    def aimed(plan: CheckPlan, typed: Attack) -> CheckPlan:
        known = replace(situated(campaign, plan, typed), cover=typed.cover)
        return aimed_plan(
            campaign, plan, replace(known, range=typed.range) if command.names_a_range else in_reach(known)
        )

    return replace(
        command, plans=tuple(aimed(each, each.attack) if each.attack else each for each in command.plans)
    )
