"""A ready-made campaign for each game."""

from dataclasses import field, replace
from pathlib import Path
from typing import Any, cast

from rimward.frozen import frozen
from rimward.json_values import from_json
from rimward.operations.campaigns import create_campaign
from rimward.operations.characters import add_character, set_in_scene
from rimward.operations.destiny import set_destiny
from rimward.operations.encounters import add_copy, add_encounter, add_in_person
from rimward.operations.ground import move, name_spot
from rimward.operations.library import save_library_entry
from rimward.operations.pages import pin_page
from rimward.operations.vehicles import add_vehicle
from rimward.queries.encounters import encounters
from rimward.queries.ground import tokens
from rimward.rules.characters.character import Character, with_tree
from rimward.rules.characters.item import Item
from rimward.rules.characters.talent import Talent
from rimward.rules.checks.destiny import Destiny
from rimward.rules.definitions.catalogue import built_in
from rimward.rules.definitions.library import Library, address
from rimward.rules.games import GAMES, GameKey
from rimward.rules.trade.market import own_copy
from rimward.rules.trees.of_a_sheet import trees_of
from rimward.rules.trees.placing import all_placed
from rimward.rules.trees.tree import Gained
from rimward.rules.vehicles.crew import reseated
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign
from rimward.storage.stock import resource


@frozen
class Sample:
    key: str
    title: str
    blurb: str
    game: GameKey


SAMPLES = (
    Sample(
        "the-long-debt",
        "The Long Debt",
        "Four spacers, one mortgaged freighter, and a creditor who has run out of patience. "
        "Ranks are gated by level.",
        GameKey.NARRATIVE,
    ),
    Sample(
        "signal-from-veyra",
        "Signal from Veyra",
        "A survey crew follows a transmission to a frozen moon, where nobody is left alive to send one.",
        GameKey.D20,
    ),
)


@frozen
class _Prepared:
    """An encounter. Its combatants go by name, and those `in_person` lie in wait, hidden."""

    name: str
    notes: str
    copies: tuple[str, ...]
    in_person: tuple[str, ...]
    # The names of the ground's first spots, and the spot of the party and then of each combatant.
    spots: tuple[str, ...] = ()
    places: tuple[int, ...] = ()


@frozen
class _Contents:
    """A sample's file.

    The characters have no ids in the file, so each copy gets its own. `scene` and crews go by name.
    """

    characters: tuple[Character, ...]
    scene: tuple[str, ...]
    encounter: _Prepared
    destiny: Destiny = field(default_factory=Destiny)
    talents: tuple[Talent, ...] = ()
    items: tuple[Item, ...] = ()
    vehicles: tuple[Vehicle, ...] = ()


def create_sample(path: Path, game: GameKey) -> None:
    """Makes a game's sample campaign. It never overwrites, and leaves nothing behind if it fails."""
    sample = next(each for each in SAMPLES if each.game is game)
    contents = from_json(_Contents, resource("samples", f"{sample.key}.json").read_bytes())
    library: list[Talent | Item] = [*contents.talents, *contents.items]
    create_campaign(path, sample.title, game, gated=True)
    try:
        with Campaign(path) as campaign, campaign.step("Fill the sample"):
            set_destiny(campaign, contents.destiny)
            for character in contents.characters:
                add_character(campaign, _filled_in(character, built_in(GAMES[game])))
                set_in_scene(campaign, character.id, character.name in contents.scene)
            for entry in library:
                save_library_entry(campaign, entry)
            ids = {each.name: each.id for each in contents.characters}
            for vehicle in contents.vehicles:
                add_vehicle(campaign, reseated(vehicle, ids))
            _prepare(campaign, contents.encounter, ids)
            _add_pages(campaign, Path(str(resource("samples", sample.key))))
    except BaseException:
        path.unlink()
        raise


def _filled_in(character: Character, offered: Library) -> Character:
    """Gives a sample's character the gear that it names by key, and a PC its trees.

    Their cells were bought with the XP that was spent at creation.
    """

    def stocked(item: Item) -> Item:
        known = offered.by_address.get(address(item))
        is_named = isinstance(known, Item) and not item.text and not item.weapon
        return replace(own_copy(character, cast(Item, known)), count=item.count) if is_named else item

    for tree in trees_of(character, offered) if character.is_pc else ():
        powers = (
            replace(tree.gift(tree.base), id=each.id) if tree.base and each.key == tree.key else each
            for each in character.powers
        )
        character = replace(character, powers=cast(Any, tuple(powers)))
        character = all_placed(with_tree(character, tree), tree, Gained.BOUGHT)
    return replace(character, items=tuple(map(stocked, character.items)))


def _add_pages(campaign: Campaign, folder: Path) -> None:
    """Adds a sample's adventure, and pins the page that it begins with."""
    # Late, as the welcome screen starts without the Markdown parser.
    from rimward.exchange.page_folder import read_pages
    from rimward.operations.page_files import import_pages

    files, _ = read_pages(folder, Path.read_bytes)
    pin_page(campaign, import_pages(campaign, files).added[0].id, True)


def _prepare(campaign: Campaign, prepared: _Prepared, ids: dict[str, str]) -> None:
    encounter = add_encounter(campaign, prepared.name, prepared.notes)
    for name in prepared.copies:
        add_copy(campaign, encounter.id, ids[name])
    for name in prepared.in_person:
        add_in_person(campaign, encounter.id, ids[name], hidden=True)
    for at, name in enumerate(prepared.spots):
        name_spot(campaign, encounter.id, at, name)
    everybody = tokens(campaign, encounters(campaign)[0])
    for token, spot in zip(everybody, prepared.places, strict=False):
        move(campaign, encounter.id, token.id, spot)
