"""Goods to move, for tests of loot and for random play."""

from dataclasses import replace

from rimward.operations.loot import transfer
from rimward.queries.loot import found_in, goods_of, spoils
from rimward.queries.vehicles import vehicles
from rimward.rules.loot.goods import Transfer
from rimward.rules.loot.stash import PARTY_STASH


def award(campaign, words, taker, reason="", **how):
    return transfer(campaign, [Transfer(e.goods, taker) for e in found_in(campaign, words)], reason, **how)


def give(campaign, giver, name, count, taker, **how):
    goods = next(each for each in goods_of(campaign, giver) if each.name == name)
    return transfer(campaign, [Transfer(replace(goods, count=count), taker)], **how)


def has(campaign, holder):
    return sorted(str(each) for each in goods_of(campaign, holder))


def some_transfers(chooser):
    campaign, one = chooser.campaign, chooser.one
    holders = [PARTY_STASH, chooser.who, chooser.pc, *(each.id for each in vehicles(campaign)[:1])]
    new = [each.goods for each in found_in(campaign, "500 credits, 3 stimpacks, a vibroknife (stolen)")]
    held = goods_of(campaign, one([*holders, *spoils(campaign)]))
    lots = (one([*held, *new]) for _ in range(one([1, 2])))
    return [Transfer(replace(e, count=chooser.number(1, e.count)), one([*holders, None])) for e in lots]
