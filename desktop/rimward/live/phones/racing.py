"""The race on a phone: the standings, and all that is asked of the racers that one was handed."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import cast

from rimward.live.phones.checks import destiny_row, odds_figures, talent_rows
from rimward.live.phones.results import throw_of
from rimward.live.phones.seat import Seat
from rimward.live.phones.wording import bits, bold, dim, list_row, pool_bits, symbol_bits, toned
from rimward.operations import races
from rimward.operations.races import NO_EXTRAS, Extras
from rimward.queries.characters import party
from rimward.queries.for_players import as_players_know_it, public_campaign, public_entries, public_race
from rimward.queries.journal import Filter, journal
from rimward.queries.races import current_race, player_of
from rimward.rules.checks.destiny import Side
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.log import Entry, EntryKind
from rimward.rules.players.log import newest_of_stage
from rimward.rules.players.phone import PhoneCard, PhonePart, Say
from rimward.rules.players.race import actor
from rimward.rules.race import engine
from rimward.rules.race.scenario import GM
from rimward.rules.race.state import Race
from rimward.rules.rolling.odds import success_chance
from rimward.rules.rolling.pool import Pool
from rimward.rules.rolling.throwing import Throwing
from rimward.rules.text import folded, ordinal, percent
from rimward.storage.campaign import Campaign


def flown_by(campaign: Campaign, now: Race, handed: Mapping[int, str]) -> dict[int, str]:
    """The PC whose player has each racer: as the GM has handed it, or as it is named, or its pilot."""
    pcs, found = party(campaign), {}
    for at, racer in enumerate(now.scenario.field):
        typed = folded(racer.thrower)
        named = [e.id for e in pcs if typed in map(folded, (e.name, e.name.split()[0], player_of(e.name)))]
        own = [e.id for e in pcs if e.id == racer.character_id]
        if racer.thrower not in ("", GM) and (
            who := [*filter(None, [handed.get(at)]), *named[: len(named) == 1], *own]
        ):
            found[at] = who[0]
    return found


def race_prompts(seat: Seat) -> Iterator[PhoneCard]:
    campaign, handed = seat.campaign, seat.desk.handed
    if handed is None or not public_race(campaign) or not (now := current_race(campaign)) or now.finished:
        return
    mine = [at for at, who in flown_by(campaign, now, handed).items() if who == seat.who]
    now = as_players_know_it(campaign, now)
    needed, moment = engine.need(now), (now.stage, len(now.story), now.agenda[0])
    stage = now.scenario.stages[now.stage]
    parts: Iterable[PhonePart]
    if isinstance(needed, engine.NeedsDeclarations):
        for at in (each for each in needed.racers if each in mine):
            parts = Say("title", bits(now.scenario.field[at].name)), *_declaring(seat, now, at)
            yield PhoneCard(
                f"declare {now.stage} {at}", f"Declare for {stage.name}", tuple(parts), calling=True
            )
    elif needed and needed.who in mine and actor(now, needed.who) != GM:
        if isinstance(needed, engine.NeedsChoice):
            parts = [
                list_row(words, press=seat.step(words, partial(races.choose, campaign, at), moment))
                for at, words in enumerate(needed.options)
            ]
        else:
            parts = _rolling(seat, now, needed.who, moment)
        title = Say("title", bits(needed.title))
        yield PhoneCard(f"race {moment[:2]} {needed.title}", stage.name, (title, *parts), calling=True)


def _declaring(seat: Seat, now: Race, who: int) -> Iterator[PhonePart]:
    scenario, has_odds = now.scenario, seat.desk.shows_odds
    for each in engine.options(now, who):
        words = scenario.stance_name(each.stance) + f" at speed {each.speed}" * scenario.vehicles
        declare = partial(races.declare, seat.campaign, engine.Declaration(who, each.speed, each.stance))
        odds = bits(bold(f"+{each.score:.1f}"), dim(percent(each.despair))) if has_odds else ()
        press = seat.step(f"Declare {words}", declare, now.stage, who)
        yield list_row(words, under=pool_bits(each.pool), right=odds, press=press)
    if has_odds:
        yield Say("small", bits(dim("Expected score, and the chance of a Despair.")))


def _rolling(seat: Seat, now: Race, who: int, moment: object) -> Iterator[PhonePart]:
    campaign, racer = seat.campaign, now.scenario.field[who]
    when, extras = seat.memory.get("race", (None, NO_EXTRAS))
    extras = extras if when == moment else NO_EXTRAS
    if not public_campaign(campaign).destiny.can_spend(Side.LIGHT):
        extras = replace(extras, destiny=frozenset())

    def keep(new: Extras) -> None:
        new.need(campaign, now)
        seat.memory["race"] = moment, new

    def pool_with(chosen: Extras) -> Pool:
        return cast(engine.NeedsCheck | engine.NeedsD100, chosen.need(campaign, now)).pool

    pool = pool_with(extras)
    yield Say("pool", pool_bits(pool))
    if pool.has_symbols and seat.desk.shows_odds:
        yield odds_figures(seat, pool)
    if pool.has_symbols and racer.is_pc:
        flipped = replace(extras, destiny=extras.destiny ^ {Side.LIGHT})
        chance = (lambda: success_chance(pool_with(flipped))) if seat.desk.shows_odds else None
        yield destiny_row(seat, extras.destiny, partial(keep, flipped), chance, moment)
    if racer.character_id == seat.who and (check := extras.pilot_check(campaign, now)):

        def change(plan: CheckPlan) -> None:
            keep(replace(extras, taken=plan.taken, unticked=plan.unticked))

        yield from talent_rows(seat, check, change, moment, has_odds=False)

    def roll(throwing: Throwing) -> None:
        seat.desk.roll_for(seat.who, partial(races.roll_next, campaign, throwing, extras))

    yield seat.roll_buttons(pool, roll, moment)


def raced_last(seat: Seat) -> tuple[Entry, PhoneCard] | None:
    """The latest roll of the player's racers as a card, with the entry of its stage."""
    campaign, handed = seat.campaign, seat.desk.handed
    if handed is None or not seat.desk.shared(public_race) or not (now := seat.desk.shared(current_race)):
        return None
    mine = {
        now.scenario.field[at].name for at, who in flown_by(campaign, now, handed).items() if who == seat.who
    }
    wanted = Filter(kinds=(EntryKind.RACE,), with_dice=True)
    for stage in journal(campaign, wanted, min(now.stage + 1, 2), readers=seat.viewer.audiences):
        if stage.record and (own := [each for each in stage.record.attempts if each.name in mine]):
            alone = replace(stage, record=replace(stage.record, attempts=(own[-1],)))
            public, throw = newest_of_stage(seat.game, alone), throw_of(own[-1].roll)
            assert public.roll
            result = public.roll.outcome
            parts: list[PhonePart] = [throw] if throw.dice else []
            parts.append(Say("title", bits(toned(result)), symbol_bits(result.symbols)))
            parts += [Say("text", bits(dim(result.detail)))] if result.detail else []
            return stage, PhoneCard("result", f"{public.title} · {own[-1].skill}", tuple(parts))
    return None


def race_cards(seat: Seat) -> Iterator[PhoneCard]:
    if not (race := seat.desk.shared(public_race)):
        return
    rows = (
        list_row(
            dim(ordinal(lane.place) if lane.place else ""),
            bold(lane.name, "accent" if lane.is_up else ""),
            dim(lane.badge),
            under=dim(" · ".join([*(f"{name} {n}/{most}" for name, n, most in lane.harm), *lane.effects])),
            right=bold(str(lane.score)),
        )
        for lane in race.lanes
    )
    told = public_entries(seat.campaign, Filter(kinds=(EntryKind.RACE,)), 1, seat.viewer)
    story = [Say("small", bits(dim(each))) for entry in told for each in entry.text.splitlines()[-4:]]
    yield PhoneCard("race", race.stage, (Say("text", bits(race.prompt)), *rows, *story))
