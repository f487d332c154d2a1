"""Characters, singly and in lists."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement
from sqlmodel import col, func, select

from rimward.errors import Refusal
from rimward.queries.remembered import remembered
from rimward.rules.characters.character import Character, Kind
from rimward.rules.text import folded
from rimward.storage.campaign import Campaign
from rimward.storage.tables import CharacterRow, EncounterRow, PortraitRow

_IS_ORIGINAL = col(CharacterRow.encounter_id).is_(None)
# An encounter's copies are at hand only while it runs.
_AT_HAND = _IS_ORIGINAL | col(CharacterRow.encounter_id).in_(
    select(col(EncounterRow.id)).where(col(EncounterRow.running))
)


@dataclass(frozen=True)
class Listing:
    id: str
    name: str
    kind: Kind
    subtitle: str
    in_scene: bool


@remembered
def find_character(campaign: Campaign, character_id: str) -> Character | None:
    with campaign.reading() as session:
        row = session.get(CharacterRow, character_id)
        return row.sheet if row else None


def character(campaign: Campaign, character_id: str) -> Character:
    found = find_character(campaign, character_id)
    if found is None:
        raise Refusal("That character is no longer in the campaign.")
    return found


def roster(campaign: Campaign, search: str = "") -> tuple[Listing, ...]:
    """Everyone whose name, concept or kind has all the words, PCs first and then by name."""
    row = CharacterRow
    query = select(col(row.id), col(row.name), col(row.kind), col(row.subtitle)).add_columns(
        col(row.in_scene)
    )
    query = query.where(_AT_HAND)
    for word in folded(search).split()[:20]:
        query = query.where(col(row.search).contains(word, autoescape=True))
    with campaign.reading() as session:
        rows = session.connection().execute(query.order_by(col(row.kind) != Kind.PC, col(row.search), row.id))
        return tuple(
            Listing(key, name, Kind(kind), subtitle, here) for key, name, kind, subtitle, here in rows
        )


@remembered
def everyone(campaign: Campaign) -> tuple[Listing, ...]:
    return roster(campaign)


@remembered
def head_count(campaign: Campaign) -> int:
    """The length of `everyone`, without reading them."""
    with campaign.reading() as session:
        return session.exec(select(func.count()).select_from(CharacterRow).where(_AT_HAND)).one()


@remembered
def party(campaign: Campaign) -> tuple[Character, ...]:
    return _sheets(campaign, col(CharacterRow.kind) == Kind.PC, _AT_HAND)


@remembered
def scene(campaign: Campaign) -> tuple[Character, ...]:
    """The NPCs that the GM keeps at hand on the table."""
    return tuple(each for each in _sheets(campaign, col(CharacterRow.in_scene).is_(True)) if not each.is_pc)


def all_characters(campaign: Campaign, *, with_copies: bool = False) -> tuple[Character, ...]:
    """Every character's whole sheet. It reads them all, so lists on screen use `roster`."""
    return _sheets(campaign) if with_copies else _sheets(campaign, _IS_ORIGINAL)


def _sheets(campaign: Campaign, *where: ColumnElement[bool]) -> tuple[Character, ...]:
    query = select(col(CharacterRow.sheet)).where(*where).order_by(CharacterRow.search, CharacterRow.id)
    with campaign.reading() as session:
        return tuple(session.exec(query))


def portrait(campaign: Campaign, character_id: str) -> bytes | None:
    with campaign.reading() as session:
        row = session.get(PortraitRow, character_id)
        return row.image if row else None
