"""A player's latest roll, and what its symbols and their talents can still buy."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import timedelta
from functools import partial

from rimward.live.phones.hits import HIT, effect_rows, standing_attack
from rimward.live.phones.seat import Seat
from rimward.live.phones.wishes import Wish
from rimward.live.phones.wording import (
    bits,
    bold,
    button,
    dim,
    list_row,
    side_by_side,
    symbol_bits,
    toned,
    wide,
)
from rimward.operations.offers import reroll, take
from rimward.operations.spending import buy, spend
from rimward.queries.characters import party
from rimward.queries.game_sessions import running_session
from rimward.queries.journal import Filter, journal
from rimward.queries.log import find_entry, has_lapsed, is_amended
from rimward.queries.offers import needs_a_pick, offers_after
from rimward.queries.spending import SpendOption, spend_options
from rimward.rules.checks.record import RollKind, RollRecord
from rimward.rules.checks.spends import Aim
from rimward.rules.combat.rolled_attack import RolledAttack
from rimward.rules.log import Entry, EntryKind
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.offer_words import brief_terms, offer_words
from rimward.rules.mechanisms.rule import Whom
from rimward.rules.players.aliases import renamed
from rimward.rules.players.log import public_entry
from rimward.rules.players.phone import PhoneButton, PhoneCard, PhoneForm, PhonePart, Say, Throw
from rimward.rules.rolling.dice import Symbol
from rimward.rules.rolling.roll import Roll
from rimward.rules.text import MAX_NAME, clean_name, listed
from rimward.storage.campaign import Campaign

_STILL_NEWS = timedelta(minutes=30)
_LOOK_BACK = 4
# Threat and Despair are the GM's to spend.
_THEIRS = frozenset("axln")


def own_throw(stored: Entry, who: str) -> tuple[int, Throw] | None:
    """A character's place among an entry's rollers, and their dice."""
    attempts = enumerate(stored.record.attempts) if stored.record else ()
    found = ((at, each.roll) for at, each in attempts if each.character_id == who)
    return next(((at, throw_of(roll)) for at, roll in found), None)


def throw_of(roll: Roll) -> Throw:
    # By its faces, so that the dice stay where they lie when their roll joins a contest.
    return Throw("throw", "".join(f"{die}{face}" for die, face in roll.known), tuple(roll.known))


def _rolls_of(seat: Seat) -> Filter:
    return Filter(character_id=seat.who, kinds=(EntryKind.ROLL, EntryKind.CONTEST), with_dice=True)


def _own_rolls(seat: Seat) -> list[Entry]:
    """The newest first. Of a secret contest or group, one who threw their own dice knows just those."""
    known = list(journal(seat.campaign, _rolls_of(seat), _LOOK_BACK, readers=seat.viewer.audiences))
    part = seat.desk.live.secret_rolls.get(seat.who)
    if part and not find_entry(seat.campaign, part.id) and _gathered(seat, part):
        return sorted([*known, part], key=lambda each: each.at, reverse=True)
    return known


def _gathered(seat: Seat, part: Entry) -> tuple[Entry, int] | None:
    """The entry that a player's roll has become a part of, and its place there."""
    assert part.record
    for whole in journal(seat.campaign, _rolls_of(seat), _LOOK_BACK):
        attempts = whole.record.attempts if whole.record and whole.at >= part.at else ()
        is_it = [(each.character_id, each.roll) == (seat.who, part.record.rolls[0]) for each in attempts]
        if len(is_it) > 1 and any(is_it):
            return whole, is_it.index(True)
    return None


def result_cards(seat: Seat, after: Entry | None = None) -> Iterator[PhoneCard]:
    """The player's latest roll, unless it is older than `after`."""
    campaign = seat.campaign
    recent = (each for each in _own_rolls(seat) if not after or each.at > after.at)
    found = ((each, own_throw(each, seat.who)) for each in recent if campaign.clock() - each.at < _STILL_NEWS)
    stored, own = next(((each, own) for each, own in found if own), (None, None))
    if not (stored and stored.record and own) or _is_over(campaign, stored):
        return
    (at, throw), public = own, public_entry(seat.game, stored, {each.id for each in party(campaign)})
    assert public.roll
    is_alone = public.roll.kind in (RollKind.CHECK, RollKind.OPPOSED, RollKind.FREE)
    name = renamed(stored.record.attempts[at].name, stored.aliases)
    mine = next(each for each in public.roll.attempts if each.name == name)
    result = public.roll.outcome if is_alone else mine.outcome
    if public.roll.kind is RollKind.INITIATIVE:
        result = replace(result, headline=f"Initiative {result.headline}")
    parts: list[PhonePart] = [throw] if throw.dice else []
    parts.append(Say("title", bits(toned(result)), symbol_bits(result.symbols)))
    whole = (
        ""
        if is_alone or len(stored.record.attempts) < 2
        else f"{public.roll.outcome.headline}. {public.roll.outcome.detail}"
    )
    parts += [Say("text", bits(dim(each))) for each in (result.detail, whole, public.text) if each]
    roller = stored.record.attempts[at]
    attack = RolledAttack(stored.id, roller, roller.attack) if roller.attack else None
    if attack and stored.record.is_recorded and attack.has_hit:
        parts.append(
            Say("text", bits(bold(f"{attack.hit(HIT).damage} damage"), dim("before soak or armour")))
        )
    if public.roll.kind is not RollKind.INITIATIVE and (place := _place(seat, stored, at)):
        rows = list(_spending(seat, stored, at, *place))
        parts += [Say("label", bits("Spend")), *rows] if rows else []
    yield PhoneCard("result", public.title + " · only you and the GM" * public.is_whisper, tuple(parts))


def _is_over(campaign: Campaign, rolled: Entry) -> bool:
    """Whether the session or the fight that a roll was made in has ended."""
    session = running_session(campaign)
    has_ended = rolled.session_id and not (session and session.id == rolled.session_id)
    return bool(has_ended) or has_lapsed(campaign, rolled.id)


def _place(seat: Seat, rolled: Entry, at: int) -> tuple[Entry, int] | None:
    """A roll's entry and its place there now, as it may have been gathered. None once a die is changed."""
    now = find_entry(seat.campaign, rolled.id)
    place = (now, at) if now else _gathered(seat, rolled)
    return None if not place or is_amended(seat.campaign, place[0].id) else place


def _spending(seat: Seat, stored: Entry, first_at: int, whole: Entry, at: int) -> Iterator[PhonePart]:
    """`stored` is the roll as the player knows it, and `whole` the entry that has it now."""
    assert whole.record
    campaign, key, record, roller = seat.campaign, whole.id, whole.record, whole.record.attempts[at]

    def stands() -> bool:
        return _place(seat, stored, first_at) is not None and not has_lapsed(campaign, stored.id)

    def there(operation: Callable[..., object], *given: object) -> object:
        now, place = _place(seat, stored, first_at) or (whole, at)
        return operation(campaign, now.id, place, *given)

    if roller.attack and (attack := standing_attack(campaign, key)):
        yield from effect_rows(seat, attack)
    yield from _talents(seat, key, record, at, partial(there, take), stands)
    in_sight = {*seat.in_sight, *stored.cast}
    for option in spend_options(campaign, record, at):
        usual, paid = option.spend, symbol_bits(option.paid)
        if not _THEIRS.issuperset(option.paid):
            continue
        pay = partial(there, buy, usual)
        if usual.aim is Aim.ROLLER:
            yield list_row(
                paid, usual.label, press=seat.step(usual.label, pay, key, option.paid, len(roller.spent))
            )
        elif usual.aim is Aim.NEXT_ALLY:
            yield list_row(paid, usual.label, press=seat.wish(usual.label, pay, key, stands=stands))
        elif known := [each for each in option.likely if each.id in in_sight]:
            yield from _for_whom(seat, replace(option, likely=tuple(known)), pay, key, stands)
    if good := "".join(each for each in roller.unspent if each in "ax"):

        def suggest(text: str) -> None:
            words = clean_name(text, "A suggestion")
            cost = f"For {listed([f'{n} {Symbol(each).label}' for each, n in Counter(good).items()])}."
            seat.desk.wish(
                Wish(
                    seat.who,
                    (key, words),
                    words,
                    partial(there, spend, good, words),
                    stands=stands,
                    for_gm=lambda: cost,
                )
            )

        form = PhoneForm(f"What the rest of your symbols should buy, in up to {MAX_NAME} letters", "text")
        yield wide(
            PhoneButton(bits("Suggest something to the GM…"), seat.takes(suggest, "suggest", key), form=form)
        )


def _talents(
    seat: Seat,
    key: str,
    record: RollRecord,
    at: int,
    use: Callable[[str], object],
    stands: Callable[[], bool],
) -> Iterator[PhonePart]:
    """What the player's talents offer after the roll. Picking dice or people is left to the GM."""
    campaign, roller = seat.campaign, record.attempts[at]
    for after in offers_after(campaign, record, at):
        offer = after.offer
        if offer.owner != seat.who or offer.result(Does.REROLL_DICE) or needs_a_pick(offer, roller):
            continue
        if offer.result(Does.REROLL):
            again = partial(seat.desk.roll_for, seat.who, partial(reroll, campaign, key, at, offer.id))
            press = seat.press(again, "reroll", key, offer.id)
        elif all(each.rule.whom is Whom.OWNER for each in offer.results):
            press = seat.step(offer.label, partial(use, offer.id), key, len(roller.spent))
        else:
            press = seat.wish(offer.label, partial(use, offer.id), key, stands=stands)
        terms = " · ".join(filter(None, [offer_words(offer, seat.book), brief_terms(offer)]))
        yield list_row(symbol_bits(after.symbols), offer.label, under=dim(terms), press=press)


def _for_whom(
    seat: Seat, option: SpendOption, pay: Callable[[str], object], key: str, stands: Callable[[], bool]
) -> Iterator[PhonePart]:
    """A spend that opens to show those whom it can fall on."""
    label, opened = option.spend.label, (key, option.spend.key)
    is_open = seat.memory.get("spend") == opened
    switch = partial(seat.memory.__setitem__, "spend", None if is_open else opened)
    yield list_row(
        symbol_bits(option.paid),
        f"{label}…",
        under=dim("Choose whom"),
        press=seat.press(switch, opened, is_open),
    )
    if is_open:
        names = ((seat.known_as(each), each.id) for each in option.likely)
        yield side_by_side(
            button(name, seat.wish(f"{label} {name}", partial(pay, who), opened, who, stands=stands))
            for name, who in names
        )
