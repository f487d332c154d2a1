"""The definitions on offer: the campaign's own, over the computer's game data, over those that ship."""

from functools import partial
from typing import TYPE_CHECKING, Any

from sqlmodel import select

from rimward.queries.campaigns import rulebook
from rimward.queries.characters import character
from rimward.queries.game_data import game_data
from rimward.rules.characters.item import Item
from rimward.rules.characters.talent import Talent
from rimward.rules.definitions.catalogue import built_in
from rimward.rules.definitions.keys import Defined, rows
from rimward.rules.definitions.library import SHELVES, Definition, Library
from rimward.rules.definitions.twins import EachOnce, twins
from rimward.rules.games import Game
from rimward.storage.campaign import Campaign
from rimward.storage.notice import LIBRARY_TOPICS, Topic
from rimward.storage.tables.library import LIBRARY_ROWS, CareerRow, SpeciesRow

if TYPE_CHECKING:
    from rimward.rules.definitions.sources import Update


def _shelf(campaign: Campaign, kind: type) -> tuple[Any, ...]:
    row = LIBRARY_ROWS[kind]

    def read() -> tuple[Any, ...]:
        with campaign.reading() as session:
            return tuple(
                session.exec(select(getattr(row, kind.__name__.lower())).order_by(row.search, row.id))
            )

    return campaign.keep(kind, (Topic(row.__tablename__),), read)


def library_talents(campaign: Campaign) -> tuple[Talent, ...]:
    return _shelf(campaign, Talent)


def library_items(campaign: Campaign) -> tuple[Item, ...]:
    return _shelf(campaign, Item)


def origin_names(campaign: Campaign) -> tuple[str, ...]:
    """The species and careers of the campaign and those that ship, without loading any definition."""

    def read() -> tuple[str, ...]:
        with campaign.reading() as session:
            own = [name for row in (SpeciesRow, CareerRow) for name in session.exec(select(row.search))]
        shipped = (rows(kind).values() for kind in (Defined.SPECIES, Defined.CAREERS))
        return (*own, *(row["name"] for table in shipped for row in table))

    return campaign.keep(origin_names, (Topic.SPECIES, Topic.CAREERS), read)


def library(campaign: Campaign) -> Library:
    """The campaign's own definitions."""

    def read() -> Library:
        return Library(**{name: _shelf(campaign, kind) for kind, name in SHELVES.items()})

    return campaign.keep(Library, LIBRARY_TOPICS, read)


def on_this_computer(game: Game) -> Library:
    data = game_data()
    return data.library if data and data.rulebook.game_key is game.key else _NOTHING


_NOTHING = Library()


def user_library(campaign: Campaign) -> Library:
    """The campaign's definitions and the computer's."""
    return _layers(campaign)[0]


def catalogue(campaign: Campaign) -> Library:
    """All that is on offer in this campaign, with near-duplicates as one entry."""
    return _each_once(campaign)[0]


def library_twins(campaign: Campaign) -> dict[str, Definition]:
    """By id, the near-duplicates that no list shows, each with the entry that stands for it."""
    return _each_once(campaign)[1]


def _each_once(campaign: Campaign) -> tuple[Library, dict[str, Definition]]:
    _, offered, data = _layers(campaign)

    def read() -> tuple[Library, dict[str, Definition]]:
        shipped = built_in(rulebook(campaign).game)
        hidden = {} if offered is shipped else twins(offered, {each.id for each in shipped})
        return EachOnce.without(offered, hidden), hidden

    return campaign.keep((EachOnce, id(data)), LIBRARY_TOPICS, read)


def _layers(campaign: Campaign) -> tuple[Library, Library, Library]:
    game = rulebook(campaign).game
    data = on_this_computer(game)
    # The computer's copy is among what is kept, so no other can come to have its id.
    return campaign.keep((Library, id(data)), LIBRARY_TOPICS, partial(_layered, campaign, game, data))


def _layered(campaign: Campaign, game: Game, data: Library) -> tuple[Library, Library, Library]:
    own = library(campaign)
    return own.over(data), own.over(data.over(built_in(game))), data


def catalogue_without_a_campaign(game: Game) -> Library:
    return on_this_computer(game).over(built_in(game))


def sheet_updates(campaign: Campaign, character_id: str) -> list["Update"]:
    """What of a sheet no longer matches the campaign's definitions or the computer's."""
    # Late, as the Table starts without it.
    from rimward.rules.definitions.sources import has_copies, updates

    sheet = character(campaign, character_id)
    if not has_copies(sheet):
        return []
    own, offered, _ = _layers(campaign)
    return campaign.remember((updates, character_id, id(own)), lambda: updates(sheet, own, offered))
