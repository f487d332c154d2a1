"""rimward check: what a line of the command bar would do. It changes nothing."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path
from typing import Any

from rimward.commands.chances import chance_lines, chances_of
from rimward.commands.output import answer
from rimward.errors import Refusal
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import character, party
from rimward.queries.checks import ready_check
from rimward.queries.combat import target
from rimward.queries.command_line import command_of, deed_in_words, vocabulary_of
from rimward.rules.characters.character import Character
from rimward.rules.checks.chips import counted_in
from rimward.rules.checks.plan import Approach, CheckPlan, Extra
from rimward.rules.checks.ready import ReadyCheck
from rimward.rules.combat.forecast import Forecast
from rimward.rules.command.deeds import Deed, after
from rimward.rules.command.line import Command
from rimward.rules.command.scanning import Doubt
from rimward.rules.rolling.reading import roll_outcome
from rimward.rules.rolling.roll import enter
from rimward.rules.text import listed
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign

_CHOICES_NAMED = 6


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("campaign", type=Path, metavar="CAMPAIGN", help="a .rimward file")
    parser.add_argument(
        "line",
        nargs="+",
        metavar="LINE",
        help='such as "kessa cool hard", "guard 7 damage" or "kessa attack guard = 2s"',
    )


def run(arguments: Namespace) -> int:
    with Campaign(arguments.campaign, read_only=True) as campaign, campaign.reading():
        command = _read(campaign, " ".join(arguments.line))
        if command.deed:
            deed = _tell_deed(campaign, command.deed)
            answer(arguments.json, deed, [deed["says"]])
            return 0
        real = command.real + (None,) * len(command.plans)
        told = [
            _tell(campaign, ready_check(campaign, plan), real[at])
            for at, plan in enumerate(_plans(campaign, command))
        ]
    data = told[0] | ({"checks": told} if told[1:] else {})
    answer(arguments.json, data, [line for each in told for line in ("", *_lines(each))][1:])
    return 0


def _read(campaign: Campaign, line: str) -> Command:
    book, pcs = rulebook(campaign), party(campaign)
    who = pcs[0].id if pcs else Extra("Anybody", book.game.usual_characteristic, 0)
    table = CheckPlan(Approach(who), 0 if book.game.has_symbols else book.game.usual_difficulty)
    command = command_of(campaign, line, vocabulary_of(campaign), table)
    if command.doubts:
        raise Refusal(_doubt_words(command.doubts[0]))
    if command.pool:
        raise Refusal("Those are loose dice, with nobody to roll them. Use rimward odds.")
    return command


def _doubt_words(doubt: Doubt) -> str:
    if not 0 < len(doubt.choices) <= _CHOICES_NAMED:
        return str(doubt)
    return f"“{doubt.typed}” can mean {listed([each.name for each in doubt.choices], 'or')}. Type more of it."


def _plans(campaign: Campaign, command: Command) -> list[CheckPlan]:
    if command.everyone and party(campaign):
        return [command.plans[0].led_by(each.id) for each in party(campaign)]
    return list(command.plans)


def _tell_deed(campaign: Campaign, deed: Deed) -> dict[str, Any]:
    def change(before: Character) -> dict[str, Any]:
        now = after(deed, before, rulebook(campaign))
        return {
            "name": before.name,
            "wounds": now.wounds - before.wounds,
            "strain": now.strain - before.strain,
            "conditions": [each.name for each in now.effects if not each.is_injury],
        }

    changes = [change(character(campaign, who)) for who in deed.who]
    return {"does": deed.does, "says": deed_in_words(campaign, deed), "changes": changes}


def _tell(campaign: Campaign, check: ReadyCheck, real: str | None) -> dict[str, Any]:
    book, brought, built = rulebook(campaign), check.brought, check.pools[0]
    offered = [name for each in brought.offers + brought.later + brought.usable for name in each.names]
    offered += [each.name for each in check.in_hand.activated] if check.in_hand and check.plan.attack else []
    told: dict[str, Any] = {
        "name": check.leader.name,
        "pool": str(built.pool),
        "symbols": built.pool.fixed,
        "sources": [*built.sources, *built.notes],
        "counted": [each.source.label for each in counted_in(check, book)],
        "offered": list(dict.fromkeys(offered)),
        "by_hand": list(dict.fromkeys(each.name for each in brought.by_hand)),
        "warnings": check.in_hand.warnings if check.in_hand else [],
        "odds": chances_of(book.game, [each.pool for each in check.pools]),
    }
    roll = None if real is None else enter(built.pool, real)
    if roll and len(check.pools) == 1:
        told["result"] = roll_outcome(roll).headline
    if check.plan.attack and check.plan.target:
        victim = target(campaign, check.plan.target)
        forecast = Forecast(check, victim)
        told["odds"] |= asdict(forecast.odds())
        if roll:
            told |= {"hit": _harm(victim, forecast.struck(roll)), "critical": forecast.critical(roll)}
    return told


def _harm(before: Any, after: Character | Vehicle | None) -> dict[str, int] | None:
    """A vehicle's hull trauma stands as its wounds."""
    if isinstance(after, Vehicle):
        return {
            "wounds": after.hull_trauma - before.hull_trauma,
            "strain": after.system_strain - before.system_strain,
        }
    return {"wounds": after.wounds - before.wounds, "strain": after.strain - before.strain} if after else None


def _lines(told: dict[str, Any]) -> list[str]:
    odds = dict(told["odds"])
    damage = odds.pop("mean_damage", None)
    lines = [
        f"{told['name']}: {told['pool'] or 'no dice'}"
        + (f" and {told['symbols']}" if told["symbols"] else "")
    ]
    lines += [f"  {each}" for each in dict.fromkeys(told["sources"])]
    for key in ("counted", "offered", "by_hand"):
        lines += [f"{key.replace('_', ' ').capitalize()}: {', '.join(told[key])}"] if told[key] else []
    lines += [*told["warnings"], "Odds", *chance_lines(odds)]
    lines += [] if damage is None else [f"Mean damage past soak: {damage:.2f}"]
    lines += [f"Result: {told['result']}"] if "result" in told else []
    if told.get("hit"):
        critical = "no critical" if told["critical"] is None else f"a critical at {told['critical']:+}"
        lines.append(f"First hit: {told['hit']['wounds']} wounds, {told['hit']['strain']} strain; {critical}")
    return lines
