"""Characters, singly and in lists."""

from sqlalchemy import ColumnElement, Text, type_coerce
from sqlmodel import col, func, select

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.queries.campaigns import rulebook
from rimward.queries.remembered import remembered
from rimward.rules.bestiary.card import StockCard, adversary_card
from rimward.rules.characters.character import Character, Kind
from rimward.rules.text import folded
from rimward.storage.campaign import Campaign
from rimward.storage.notice import Topic
from rimward.storage.tables.cast import HAS_AN_ALIAS, CharacterRow, PortraitRow
from rimward.storage.tables.encounters import EncounterRow
from rimward.storage.values import Value

_IS_ORIGINAL = col(CharacterRow.encounter_id).is_(None)
_IN_THE_CAST = col(CharacterRow.stock).is_(False)
# An encounter's copies are at hand only while it runs.
_AT_HAND = _IS_ORIGINAL | col(CharacterRow.encounter_id).in_(
    select(col(EncounterRow.id)).where(col(EncounterRow.running))
)


@frozen
class Listing:
    id: str
    name: str
    kind: Kind
    subtitle: str
    in_scene: bool
    stock: bool = False


@remembered
def find_character(campaign: Campaign, character_id: str) -> Character | None:
    return campaign.value_of(CharacterRow.sheet, id=character_id)


def character(campaign: Campaign, character_id: str) -> Character:
    found = find_character(campaign, character_id)
    if found is None:
        raise Refusal("That character is no longer in the campaign.")
    return found


def roster(campaign: Campaign, search: str = "") -> tuple[Listing, ...]:
    """Those of the cast whose name, concept or kind has all the words, PCs first and then by name."""
    row = CharacterRow
    query = select(col(row.id), col(row.name), col(row.kind), col(row.subtitle)).add_columns(
        col(row.in_scene)
    )
    query = query.where(_IN_THE_CAST, _AT_HAND)
    for word in folded(search).split()[:20]:
        query = query.where(col(row.search).contains(word, autoescape=True))
    with campaign.reading() as session:
        rows = session.connection().execute(query.order_by(col(row.kind) != Kind.PC, col(row.search), row.id))
        return tuple(
            Listing(key, name, Kind(kind), subtitle, here) for key, name, kind, subtitle, here in rows
        )


@remembered
def cast(campaign: Campaign) -> tuple[Listing, ...]:
    """The campaign's own people, without the bestiary."""
    return roster(campaign)


def cast_cards(campaign: Campaign) -> dict[str, StockCard]:
    """A card for each of the cast, by id. Only the sheets that have changed since the last time are read."""
    book = rulebook(campaign)
    known: dict[int, StockCard] = campaign.keep((cast_cards, book.skills), (), dict)
    query = select(type_coerce(CharacterRow.sheet, Text)).where(_IN_THE_CAST, _AT_HAND)
    with campaign.reading() as session:
        sheets = {hash(each): each for each in session.exec(query)}
    for gone in known.keys() - sheets.keys():
        del known[gone]
    for new in sheets.keys() - known.keys():
        known[new] = adversary_card(Value(Character).read(sheets[new]), book)
    return {each.id: each for each in known.values()}


def stock_cards(campaign: Campaign) -> tuple[StockCard, ...]:
    """The cards of the campaign's stock adversaries and vehicles, by name."""

    def read() -> tuple[StockCard, ...]:
        # Late, as the Table starts without it.
        from rimward.storage.tables.bestiary import BestiaryRow

        with campaign.reading() as session:
            cards = session.exec(select(col(BestiaryRow.card))).all()
        return tuple(sorted(cards, key=lambda each: (folded(each.name), each.id)))

    return campaign.keep(stock_cards, (Topic.BESTIARY,), read)


@remembered
def everyone(campaign: Campaign) -> tuple[Listing, ...]:
    """The cast, and after it the stock adversaries. Only a change to the bestiary reads those again."""

    def stock() -> tuple[Listing, ...]:
        adversaries = (each for each in stock_cards(campaign) if not each.is_vehicle)
        return tuple(Listing(e.id, e.name, Kind(e.tier), e.subtitle, False, stock=True) for e in adversaries)

    return cast(campaign) + campaign.keep(everyone, (Topic.BESTIARY,), stock)


@remembered
def head_count(campaign: Campaign) -> int:
    """The length of `cast`, without reading them."""
    query = select(func.count()).select_from(CharacterRow).where(_IN_THE_CAST, _AT_HAND)
    with campaign.reading() as session:
        return session.exec(query).one()


@remembered
def party(campaign: Campaign) -> tuple[Character, ...]:
    return _sheets(campaign, col(CharacterRow.kind) == Kind.PC, _AT_HAND)


@remembered
def scene(campaign: Campaign) -> tuple[Character, ...]:
    """The NPCs that the GM keeps at hand on the table."""
    return tuple(each for each in _sheets(campaign, col(CharacterRow.in_scene).is_(True)) if not each.is_pc)


@remembered
def aliased_ids(campaign: Campaign) -> tuple[str, ...]:
    """All of the cast who have an alias, wherever they are."""
    with campaign.reading() as session:
        # With a second condition SQLite might choose another index, and read every sheet.
        found = session.exec(select(col(CharacterRow.id), col(CharacterRow.stock)).where(HAS_AN_ALIAS))
        return tuple(who for who, is_stock in found if not is_stock)


def all_characters(campaign: Campaign, *, with_copies: bool = False) -> tuple[Character, ...]:
    """Every whole sheet, the bestiary's too. It reads them all, so lists on screen use `roster`."""
    return _sheets(campaign) if with_copies else _sheets(campaign, _IS_ORIGINAL)


def cast_sheets(campaign: Campaign) -> tuple[Character, ...]:
    """The whole sheets of the cast, without the encounters' copies."""
    return _sheets(campaign, _IN_THE_CAST, _IS_ORIGINAL)


def _sheets(campaign: Campaign, *where: ColumnElement[bool]) -> tuple[Character, ...]:
    query = select(col(CharacterRow.sheet)).where(*where).order_by(CharacterRow.search, CharacterRow.id)
    with campaign.reading() as session:
        return tuple(session.exec(query))


def portrait(campaign: Campaign, character_id: str) -> bytes | None:
    return campaign.value_of(PortraitRow.image, id=character_id)
