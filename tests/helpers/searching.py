"""Things to search for, and the names that a search finds."""

from rimward.operations.characters import add_character
from rimward.queries.search import search
from rimward.rules.characters.character import Character, Kind
from rimward.rules.pages.page import Page
from rimward.storage.tables.pages import PageRow


def npc(campaign, name, **fields):
    return add_character(campaign, Character(name, Kind.RIVAL, **fields)).id


def neevo(campaign):
    ranks = {"NEG": 2, "DECEP": 1}
    notes = "The party owes him 2,500 credits."
    return npc(campaign, "Neevo Tarsk", concept="Rodian fixer", gm_notes=notes, ranks=ranks)


def write_page(campaign, name, text="", **fields):
    page = Page(name, text=text, **fields)
    with campaign.step("Write") as session:
        session.add(PageRow(id=page.id, page=page))
    return page.id


def found(campaign, typed, kind=None):
    return [each.thing.name for each in search(campaign, typed, kind).hits]
