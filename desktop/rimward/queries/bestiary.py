"""The bestiary: the campaign's stock adversaries and vehicles, and the vehicles of the game data."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import TypeVar

from rimward.queries.campaigns import rulebook
from rimward.queries.characters import find_character, scene, stock_cards
from rimward.queries.game_data import game_data_id, game_data_vehicles
from rimward.queries.vehicles import find_stock_vehicle, vehicles
from rimward.rules.bestiary.card import StockCard, vehicle_card
from rimward.rules.bestiary.copies import stands_in_for
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character
from rimward.rules.text import folded
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign
from rimward.storage.notice import Topic

T = TypeVar("T")


def from_adversaries(campaign: Campaign, key: Hashable, make: Callable[[list[StockCard]], T]) -> T:
    """Something made from the stock adversaries' cards, and kept until the bestiary changes."""
    return campaign.keep(
        (from_adversaries, key),
        (Topic.BESTIARY,),
        lambda: make([each for each in stock_cards(campaign) if not each.is_vehicle]),
    )


def from_bestiary(campaign: Campaign, key: Hashable, make: Callable[[tuple[StockCard, ...]], T]) -> T:
    """The same from all the cards, which reads the computer's game data too."""
    ships = game_data_vehicles(rulebook(campaign).game)
    # The vehicles are among what is kept, so no others can come to have their id.
    kept = campaign.keep(
        (from_bestiary, key, id(ships)), (Topic.BESTIARY,), lambda: (make(bestiary(campaign)), ships)
    )
    return kept[0]


def bestiary(campaign: Campaign) -> tuple[StockCard, ...]:
    """Every entry, by name. A vehicle that both the campaign and the computer have is there once."""
    ships = game_data_vehicles(rulebook(campaign).game)

    def read() -> tuple[tuple[StockCard, ...], object]:
        own = stock_cards(campaign)
        ours = [each for each in own if each.is_vehicle]
        ids, alike = {game_data_id(each.id) for each in ours}, {replace(each, id="") for each in ours}
        cards = (vehicle_card(each) for each in ships.values() if each.id not in ids)
        others = (each for each in cards if replace(each, id="") not in alike)
        return tuple(sorted((*own, *others), key=lambda each: folded(each.name))), ships

    return campaign.keep((bestiary, id(ships)), (Topic.BESTIARY,), read)[0]


def is_the_campaigns(campaign: Campaign, entry_id: str) -> bool:
    """Whether the campaign holds this entry, and not only the computer's game data."""
    return any(each.id == entry_id for each in stock_cards(campaign))


def find_stock(campaign: Campaign, entry_id: str) -> Character | Vehicle | None:
    """The bestiary's entry with this id. None for one of the cast or the campaign's own vehicles."""
    if sheet := find_character(campaign, entry_id):
        return sheet if sheet.stock else None
    return find_stock_vehicle(campaign, entry_id)


def stand_in(campaign: Campaign, who: str) -> str:
    """The id of the copy that already plays in a stock entry's place. Without one, the id as it is."""
    if not (original := find_stock(campaign, who)):
        return who
    standing = (each for each in scene(campaign) if totals.standing(each))
    copies: list[Character | Vehicle] = [*standing, *vehicles(campaign)]
    return next((each.id for each in copies if stands_in_for(each, original)), who)
