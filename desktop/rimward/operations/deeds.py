"""Carrying out a typed line that harms, heals or sets a condition."""

from functools import partial

from rimward.operations.damage import add_condition, change_health, deal_damage, hurt
from rimward.operations.recovery import heal, rest
from rimward.operations.stand_ins import in_play
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import character
from rimward.rules.command.deeds import Act, Deed, after, check_possible, ended_by
from rimward.rules.text import listed, shortened
from rimward.storage.campaign import Campaign


def carry_out(campaign: Campaign, deed: Deed) -> None:
    """Does the deed to everybody whom it names, as one undo step. A stock entry's copy takes it."""
    sheets = [character(campaign, who) for who in deed.who]
    check_possible(deed, sheets)
    with campaign.step(f"{shortened(listed([each.name for each in sheets]))} · {deed}"):
        for who in deed.who:
            _do(campaign, deed, in_play(campaign, who))


def _do(campaign: Campaign, deed: Deed, who: str) -> None:
    change = partial(after, deed, book=rulebook(campaign))
    match deed.does:
        case Act.DAMAGE | Act.STUN:
            deal_damage(campaign, who, deed.amount, stun=deed.does is Act.STUN)
        case Act.WOUNDS | Act.STRAIN:
            hurt(campaign, who, deed.amount, strain=deed.does is Act.STRAIN)
        case Act.HEAL:
            heal(campaign, who, wounds=deed.amount)
        case Act.RECOVER:
            heal(campaign, who, strain=deed.amount)
        case Act.CONDITION if not deed.amount:
            add_condition(campaign, who, deed.condition)
        case Act.CONDITION:
            change_health(campaign, who, "Condition", change, lambda *_: str(deed))
        case Act.END_CONDITION if ended_by(deed, character(campaign, who)):
            change_health(campaign, who, "Condition", change, lambda *_: str(deed))
        case Act.REST:
            rest(campaign, [who])
