"""Counting the action and the manoeuvres of whoever has the turn. Anybody else's are not counted."""

from dataclasses import replace
from functools import partial

from rimward.operations.characters import edit_character
from rimward.operations.damage import change_health
from rimward.operations.encounter_rows import change_part
from rimward.queries.campaigns import rulebook
from rimward.queries.encounters import Fighter, acting
from rimward.rules.characters.character import Character
from rimward.rules.combat.health import with_strain
from rimward.rules.combat.manoeuvres import AIMS, has, without
from rimward.rules.combat.turn import Payment, with_manoeuvres
from rimward.rules.limits import MAX_NUMBER
from rimward.storage.campaign import Campaign


def _counting(campaign: Campaign, who: object) -> Fighter | None:
    now = acting(campaign)
    return now if now and now.id == who and rulebook(campaign).game.has_combat_rules else None


def _spoil_aim(campaign: Campaign, sheet: Character) -> None:
    if any(has(sheet, each) for each in AIMS):
        edit_character(campaign, sheet.id, "effects", lambda old: without(old, *AIMS))


def count_action(campaign: Campaign, who: object) -> None:
    if now := _counting(campaign, who):
        with campaign.step("Take an action"):
            set_actions(campaign, now.id, now.part.turn.actions + 1)
            _spoil_aim(campaign, now.sheet)


def set_actions(campaign: Campaign, who: str, actions: int) -> None:
    if now := _counting(campaign, who):
        turn = replace(now.part.turn, actions=min(max(actions, 0), MAX_NUMBER))
        change_part(campaign, "Mark the action", who, turn=turn)


def count_manoeuvres(campaign: Campaign, who: object, count: int = 1, *, is_aiming: bool = False) -> None:
    """Counts them, and charges the strain for one that is not free."""
    if not count or not (now := _counting(campaign, who)):
        return
    turn, strain = with_manoeuvres(
        now.sheet, now.part.turn, min(count, MAX_NUMBER - now.part.turn.manoeuvres)
    )
    with campaign.step("Make a manoeuvre"):
        change_part(campaign, "Make a manoeuvre", now.id, turn=turn)
        if not is_aiming:
            _spoil_aim(campaign, now.sheet)
        if strain:
            change_health(campaign, now.id, "Another manoeuvre", partial(with_strain, strain=strain))


def pay_next_with(campaign: Campaign, who: str, payment: Payment, *, spares_the_ship: bool = False) -> None:
    if now := _counting(campaign, who):
        is_spared = spares_the_ship or now.part.turn.spares_the_ship
        turn = replace(now.part.turn, pays_with=payment, spares_the_ship=is_spared)
        change_part(campaign, "Choose how to pay for a manoeuvre", who, turn=turn)
