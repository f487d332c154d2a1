"""What a preview says of a thing that was found."""

from contextlib import suppress

from sqlmodel import col, select

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.queries.campaigns import rulebook
from rimward.queries.checks import ready_check
from rimward.queries.journal import Filter, journal
from rimward.queries.vehicles import find_stock_vehicle
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.stats import Stat
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.game_session import GameSession
from rimward.rules.rolling.pool import Pool
from rimward.rules.rulebook import Skill
from rimward.rules.text import signed
from rimward.storage.campaign import Campaign
from rimward.storage.tables.campaign import GameSessionRow
from rimward.storage.tables.cast import CharacterRow, VehicleRow

_SKILLS_SHOWN = 4


@frozen
class GoodAt:
    skill: Skill
    pool: Pool


def best_skills(campaign: Campaign, who: Character) -> list[GoodAt]:
    """The few trained skills with the highest rank and characteristic together."""
    trained = who.group_skills if who.kind is Kind.MINION else who.ranks

    def merit(skill: Skill) -> tuple[int, int]:
        rank, linked = totals.rank(who, skill.key), who.linked.get(skill.key, skill.characteristic)
        return rank + totals.characteristic(who, linked).value, rank

    skills = sorted((e for e in rulebook(campaign).skills if e.key in trained), key=merit, reverse=True)
    best = []
    for each in skills[:_SKILLS_SHOWN]:
        # Modifiers can make a pool too large to roll.
        with suppress(Refusal):
            best.append(
                GoodAt(each, ready_check(campaign, CheckPlan(Approach(who.id, each.key))).pools[0].pool)
            )
    return best


def character_figures(campaign: Campaign, who: Character) -> list[str]:
    """`Rival`, `Soak 2`, `Wounds 12`, `in session 5`."""
    book = rulebook(campaign)
    threshold = totals.stat(who, Stat.WOUND_THRESHOLD).value
    if book.game.has_combat_rules:
        tier, soak = who.kind.capitalize(), f"Soak {totals.stat(who, Stat.SOAK).value}"
        wounds = f"Wounds {threshold}" + f" ({who.wounds} taken)" * bool(who.wounds)
    else:
        tier, soak = "NPC", ""
        wounds = f"Health {threshold}" + f" ({who.wounds} lost)" * bool(who.wounds)
    latest = journal(campaign, Filter(character_id=who.id), 1)
    seen = find_session(campaign, latest[0].session_id) if latest and not who.is_pc else None
    level = f"Level {who.level}" * book.gated
    return ["PC" if who.is_pc else tier, level, soak, wounds, f"in session {seen.number}" if seen else ""]


def is_in_scene(campaign: Campaign, who: str) -> bool:
    with campaign.reading() as session:
        return bool(session.exec(select(col(CharacterRow.in_scene)).where(CharacterRow.id == who)).first())


def vehicle_figures(campaign: Campaign, vehicle_id: str) -> list[str]:
    # By itself, as `find_vehicle` reads the whole fleet.
    with campaign.reading() as session:
        ship = session.exec(select(col(VehicleRow.vehicle)).where(VehicleRow.id == vehicle_id)).first()
    if not (ship := ship or find_stock_vehicle(campaign, vehicle_id)):
        return []
    return [
        f"Silhouette {ship.silhouette}",
        f"Speed {ship.speed}",
        f"Handling {signed(ship.handling)}",
        f"Armour {ship.armour}",
        f"Hull {ship.hull_threshold}",
    ]


def find_session(campaign: Campaign, session_id: str | None) -> GameSession | None:
    query = select(col(GameSessionRow.game_session)).where(GameSessionRow.id == session_id)
    with campaign.reading() as session:
        return session.exec(query).first()
