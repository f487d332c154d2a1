"""How a player's character is doing: wounds and strain, stimpacks, conditions and injuries."""

from collections.abc import Iterator
from functools import partial

from rimward.live.phones.keeping import kept
from rimward.live.phones.listing import told_row
from rimward.live.phones.opening import closing, opened, opening
from rimward.live.phones.seat import Seat
from rimward.live.phones.wording import bits, bold, button, dim, list_row, side_by_side
from rimward.operations.damage import hurt
from rimward.operations.recovery import heal, use_stimpack
from rimward.queries.characters import find_character, party
from rimward.rules.characters import totals
from rimward.rules.characters.item import Service
from rimward.rules.characters.stats import Stat
from rimward.rules.combat.recovery import carries_remedy, quick_remedy, stimpack_heals
from rimward.rules.players.phone import Gauge, PhoneCard, PhonePart, Say
from rimward.rules.text import counted

_REMEDIES = {Service.STIMPACK: "stimpack", Service.REPAIR_PATCH: "repair patch"}
_FOR_AN_ALLY = "remedy for an ally"


def vitals(seat: Seat) -> str:
    """The line under the player's name."""
    return " · ".join(kept(seat, _vitals))


def _vitals(seat: Seat) -> Iterator[str]:
    yield from (f"{each.label} {each.value}/{each.most}" for each in _gauges(seat, pressable=False))
    if seat.game.has_combat_rules:
        yield f"Soak {totals.stat(seat.sheet, Stat.SOAK).value}"
    else:
        yield f"Level {seat.sheet.level}"


def health_card(seat: Seat) -> PhoneCard:
    parts = (*kept(seat, _own_health), *_for_an_ally(seat), *kept(seat, _effects))
    return PhoneCard("health", "How you are", parts)


def _gauges(seat: Seat, *, pressable: bool = True) -> Iterator[Gauge]:
    campaign, sheet, limit = seat.campaign, seat.sheet, totals.wound_limit(seat.sheet)

    def presses(heals: str, harms: str, *, strain: bool = False) -> tuple[str, str]:
        """Their keys stay the same, as three wounds are three quick taps."""
        if not pressable:
            return "", ""
        healing = seat.step(heals, partial(heal, campaign, seat.who, int(not strain), int(strain)))
        harming = seat.step(harms, partial(hurt, campaign, seat.who, 1, strain=strain))
        return healing if (sheet.strain if strain else sheet.wounds) else "", harming

    if seat.game.has_combat_rules:
        yield Gauge("gauge", "Wounds", sheet.wounds, limit, *presses("Heal 1 wound", "Take 1 wound"))
    else:
        regain, lose = presses("Regain 1 health", "Lose 1 health")
        yield Gauge("gauge", "Health", limit - sheet.wounds, limit, lose, regain)
    if seat.game.has_strain:
        most = totals.stat(sheet, Stat.STRAIN_THRESHOLD).value
        ways = presses("Recover 1 strain", "Suffer 1 strain", strain=True)
        yield Gauge("gauge", "Strain", sheet.strain, most, *ways)


def _carried(seat: Seat, service: Service) -> int:
    return sum(each.count for each in seat.sheet.items if each.serves_as is service and each.carried)


def _own_health(seat: Seat) -> Iterator[PhonePart]:
    sheet = seat.sheet
    yield from _gauges(seat)
    if sheet.wounds + sheet.strain and not totals.standing(sheet):
        yield Say("text", bits(bold("Incapacitated", "bad")))
    if not seat.game.has_combat_rules:
        return
    service = quick_remedy(sheet)[1]
    words, carried, heals = f"Use a {_REMEDIES[service]}", _carried(seat, service), stimpack_heals(sheet)
    use, press = partial(use_stimpack, seat.campaign, seat.who), ""
    if heals and sheet.wounds and carried:
        press = seat.step(words, use, sheet.stimpacks)
    elif heals and sheet.wounds:
        press = seat.wish(f"{words}, though carrying none", use, sheet.stimpacks)
    if carried or sheet.wounds or sheet.stimpacks:
        does = f"Heals {counted(heals, 'wound')}" if heals else "No more will help today"
        yield list_row(
            words if press else dim(words),
            under=dim(f"{does} · {sheet.stimpacks} used today"),
            right=dim(f"{carried:,} left" if carried else "Ask the GM" if press else "None left"),
            press=press,
        )


def _for_an_ally(seat: Seat) -> Iterator[PhonePart]:
    """Offers every ally, hurt or not, as their wounds are their own player's to know."""
    campaign, allies = seat.campaign, [each for each in party(seat.campaign) if each.id != seat.who]
    carried = [name for service, name in _REMEDIES.items() if _carried(seat, service)]
    if not (seat.game.has_combat_rules and carried and allies):
        return
    yield list_row(f"Give an ally a {' or '.join(carried)}…", press=opening(seat, _FOR_AN_ALLY))
    if opened(seat).subject != _FOR_AN_ALLY:
        return

    def stands(who: str) -> bool:
        giver, patient = find_character(campaign, seat.who), find_character(campaign, who)
        return bool(giver and patient and carries_remedy(giver, patient))

    buttons = []
    for ally in (each for each in allies if carries_remedy(seat.sheet, each)):
        give, remedy = partial(use_stimpack, campaign, ally.id, seat.who), quick_remedy(ally)[0].lower()
        wish = seat.wish(f"Give {ally.name} a {remedy}", give, ally.id, stands=partial(stands, ally.id))
        buttons.append(button(ally.name, closing(seat, wish)))
    yield side_by_side(buttons or [button("It would help none of them", "")])


def _effects(seat: Seat) -> Iterator[PhonePart]:
    for title, is_injury in (("Conditions", False), ("Critical injuries", True)):
        if effects := [each for each in seat.sheet.effects if each.is_injury is is_injury]:
            yield Say("label", bits(title))
        for each in effects:
            severity = dim(f"Severity {each.severity}" if each.severity else "")
            yield told_row(each.words(seat.book), text=each.text, right=severity)
