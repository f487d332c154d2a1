"""What critical injuries do by themselves as the turns and rounds of a fight go by."""

from rimward.operations.damage import change_health
from rimward.operations.effects import expire_effects
from rimward.operations.injuries import inflict_injury, roll_injury
from rimward.queries.characters import character
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character
from rimward.rules.characters.effect import DEAD
from rimward.rules.combat.harm import harm_words, harmed
from rimward.rules.combat.health import with_forced_strain
from rimward.rules.combat.injuries import (
    BLEEDING,
    BRINK,
    DOOMED,
    FOR_A_TURN,
    INJURIES,
    INJURY_NAMES,
    is_pending,
)
from rimward.storage.campaign import Campaign

_WOUNDS_PER_INJURY = 5


def end_turn(campaign: Campaign, sheet: Character, actions: int) -> None:
    if any(is_pending(sheet, each) for each in FOR_A_TURN):
        expire_effects(campaign, sheet.id, lambda effect: effect.is_injury and effect.key in FOR_A_TURN)
    if actions and sheet.suffers(BRINK) and totals.standing(sheet):
        _suffer(campaign, sheet.id, BRINK, wounds=0)


def end_round(campaign: Campaign, sheet: Character) -> None:
    """Applies the injuries that act as a round ends.

    They go by the round, since one who is down has no turn and bleeds all the same.
    """
    if sheet.suffers(DEAD):
        return
    if is_pending(sheet, DOOMED):
        expire_effects(campaign, sheet.id, lambda effect: effect.is_injury and effect.key == DOOMED)
    elif sheet.suffers(DOOMED):
        inflict_injury(campaign, sheet.id, INJURIES[-1])
        return
    if sheet.suffers(BLEEDING):
        _suffer(campaign, sheet.id, BLEEDING, wounds=1)
        if _injuries_due(character(campaign, sheet.id)) > _injuries_due(sheet):
            roll_injury(campaign, sheet.id)


def _suffer(campaign: Campaign, who: str, injury: str, wounds: int) -> None:
    """Deals an ongoing injury's `wounds` and 1 strain.

    The injury is not in the title, which players see of an NPC too.
    """
    change_health(
        campaign,
        who,
        "Injury",
        lambda old: with_forced_strain(harmed(old, wounds), 1),
        lambda before, after: f"{INJURY_NAMES[injury]}: {harm_words(before, after)}",
    )


def _injuries_due(sheet: Character) -> int:
    return max(sheet.wounds - totals.wound_limit(sheet), 0) // _WOUNDS_PER_INJURY
