"""A fight's beginning and end as milestones, with only those whom the players have seen."""

from collections import Counter
from collections.abc import Callable, Sequence

from rimward.queries.characters import find_character
from rimward.queries.encounters import Fighter, public_name
from rimward.queries.log import find_entry
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, Kind
from rimward.rules.combat.encounter import Encounter
from rimward.rules.combat.short_names import numbered
from rimward.rules.loot.spoils import fallen, heads
from rimward.rules.nouns import so_many
from rimward.rules.players.milestones import Happened, Milestone
from rimward.storage.campaign import Campaign


def _seen(campaign: Campaign, fight: Encounter) -> list[Fighter]:
    """With those who have left."""
    found = ((each, find_character(campaign, each.id)) for each in fight.combatants if not each.is_unseen)
    return [Fighter(part, sheet) for part, sheet in found if sheet]


def _named(foes: Sequence[Fighter], count: Callable[[Character], int]) -> tuple[str, ...]:
    """Two groups of three are `six Dock thugs`, and one rival or nemesis goes by their name."""
    counts: Counter[tuple[str, bool]] = Counter()
    for each in foes:
        sheet, is_copy = each.sheet, each.part.is_copy
        name = sheet.alias or (numbered(sheet.name)[0] if is_copy else sheet.name)
        counts[name, sheet.kind is Kind.MINION and not sheet.alias] += count(sheet)
    return tuple(so_many(n, name) if many or n > 1 else name for (name, many), n in counts.items() if n)


def _title(campaign: Campaign, fight: Encounter) -> str:
    return "" if fight.improvised else public_name(campaign, fight)


def beginning(campaign: Campaign, fight: Encounter) -> tuple[Milestone, ...]:
    foes = [each for each in _seen(campaign, fight) if not each.with_pcs]
    return (Milestone(Happened.FIGHT_BEGUN, _title(campaign, fight), _named(foes, heads)),)


def ending(campaign: Campaign, fight: Encounter) -> tuple[Milestone, ...]:
    """Nothing is told of a fight that began in secret."""
    if (first := find_entry(campaign, fight.first_entry)) and first.is_secret:
        return ()
    seen = _seen(campaign, fight)
    foes = [each for each in seen if not each.with_pcs]
    pcs = [each for each in seen if each.sheet.is_pc and not each.part.has_left]
    fates = {
        Happened.FOES_FELL: _named(foes, fallen),
        Happened.FOES_LEFT: _named([each for each in foes if each.part.has_left], totals.standing),
        Happened.FOES_STOOD: _named([each for each in foes if not each.part.has_left], totals.standing),
        Happened.PARTY_FELL: () if any(e.is_up for e in pcs) else tuple(e.sheet.name for e in pcs),
    }
    over = Milestone(Happened.FIGHT_OVER, _title(campaign, fight), _named(foes, heads), fight.turns.round)
    return over, *(Milestone(what, words=who) for what, who in fates.items() if who)
