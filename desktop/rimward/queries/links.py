"""What a page can link to, and where each thing is mentioned."""

from dataclasses import replace
from functools import lru_cache

from rimward.queries.bestiary import bestiary
from rimward.queries.characters import cast
from rimward.queries.encounters import encounters
from rimward.queries.game_sessions import game_sessions
from rimward.queries.library import catalogue
from rimward.queries.pages import pages
from rimward.queries.remembered import remembered
from rimward.queries.search.mentions import mentioning
from rimward.queries.vehicles import vehicles
from rimward.rules.bestiary.card import VEHICLE
from rimward.rules.definitions.library import Definition, address
from rimward.rules.pages.links import Linkable, may_await
from rimward.rules.pages.page import Page
from rimward.rules.things import Thing, ThingKind
from rimward.storage.campaign import Campaign
from rimward.storage.notice import LIBRARY_TOPICS, Topic

# Most changes rename nothing, and then the pages need not be read again.
_linkable = lru_cache(maxsize=1)(Linkable)


@remembered
def names(campaign: Campaign) -> Linkable:
    """Everything that has a name, the campaign's own first."""
    people = [Thing(ThingKind.CHARACTER, each.id, each.name) for each in cast(campaign)]
    return _linkable(
        (
            *people,
            *(Thing(ThingKind.ENCOUNTER, each.id, each.name) for each in encounters(campaign)),
            *(Thing(ThingKind.PAGE, each.id, each.name) for each in pages(campaign)),
            *(Thing(ThingKind.VEHICLE, each.id, each.name) for each in vehicles(campaign)),
            *(
                Thing(ThingKind.SESSION, each.id, f"Session {each.number}")
                for each in game_sessions(campaign)
            ),
            *_shelved(campaign),
        ),
        tuple((each.id, each.folder) for each in pages(campaign)),
    )


def _shelved(campaign: Campaign) -> list[Thing]:
    offered, cards = catalogue(campaign), bestiary(campaign)

    def read() -> list[Thing]:
        kinds = {VEHICLE: ThingKind.VEHICLE}
        return [
            *(Thing(kinds.get(e.tier, ThingKind.CHARACTER), e.id, e.name) for e in cards),
            *(Thing(ThingKind.LIBRARY, link_id(each), each.name) for each in offered),
        ]

    return campaign.keep((_shelved, id(offered), id(cards)), (Topic.BESTIARY, *LIBRARY_TOPICS), read)


def link_id(entry: Definition) -> str:
    """What a link knows a definition by. Unlike its id, that is the same on every computer."""
    return " ".join(address(entry))


def to_open(campaign: Campaign, thing: Thing) -> Thing:
    """A linked thing under the id by which its screen knows it."""
    if thing.kind is not ThingKind.LIBRARY:
        return thing
    return next(
        (replace(thing, id=each.id) for each in catalogue(campaign) if link_id(each) == thing.id), thing
    )


def mentions(campaign: Campaign, thing: Thing) -> list[Thing]:
    """The pages that link to a thing, and whatever else has a note that names it as a link does."""
    known = names(campaign)

    def links_to_it(page: Page) -> bool:
        return thing.id in (known.linked(page) if may_await(page, thing.name) else page).links.values()

    found = (each for each in pages(campaign) if each.id != thing.id and links_to_it(each))
    others = (each for each in mentioning(campaign, thing.name) if each.id != thing.id)
    return [*(Thing(ThingKind.PAGE, each.id, each.name) for each in found), *others]
