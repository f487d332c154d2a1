"""Writing pages, filing them and giving them pictures."""

import re
from dataclasses import replace
from itertools import count

from sqlmodel import Session

from rimward.queries.links import names
from rimward.queries.pages import page, pages, picture_ids
from rimward.rules.limits import new_id
from rimward.rules.pages.links import Linkable, link_key, may_await
from rimward.rules.pages.page import MAX_PAGES, Cover, Page, folder_words, is_within, valid_page
from rimward.rules.players.aliases import used_in
from rimward.rules.players.name_parts import with_parts
from rimward.rules.text import MAX_NAME, clean_text, within
from rimward.rules.things import Thing
from rimward.storage.bin import move_to_bin
from rimward.storage.campaign import Campaign
from rimward.storage.notice import Topic
from rimward.storage.tables.pages import PageRow, PictureRow


def store_page(campaign: Campaign, session: Session, new: Page, known: Linkable | None = None) -> Page:
    """A step that stores many pages gives the names as `known`, or each page would gather them again."""
    new, may_link = valid_page(new), "@" in new.text or "[[" in new.text
    new = (known or names(campaign)).linked(new) if may_link or new.covers else replace(new, links={})
    session.merge(PageRow(id=new.id, page=new))
    return new


def add_page(campaign: Campaign, name: str = "", folder: tuple[str, ...] = (), text: str = "") -> Page:
    """Adds a private page. Without a name it gets one that no other has."""
    taken = {each.name for each in pages(campaign)}
    within(len(pages(campaign)) + 1, 0, MAX_PAGES, "The number of pages")
    name = name or next(each for n in count(1) if (each := f"New page {n}".removesuffix(" 1")) not in taken)
    with campaign.step("Add a page") as session:
        return store_page(campaign, session, Page(name, folder=folder, text=text, written=campaign.clock()))


def rename_page(campaign: Campaign, page_id: str, name: str) -> None:
    with campaign.step("Rename a page") as session:
        keep_links(campaign, page(campaign, page_id).name, name)
        store_page(campaign, session, replace(page(campaign, page_id), name=name))


def keep_links(campaign: Campaign, name: str, new_name: str) -> None:
    """Ties down the links that were typed before their thing was made. Call it before a thing is renamed."""
    if name != new_name and (waiting := [each for each in pages(campaign) if may_await(each, name)]):
        known = names(campaign)
        with campaign.step("Keep the links") as session:
            for each in waiting:
                store_page(campaign, session, each, known)


def cover_links(campaign: Campaign, thing_id: str, name: str, words: str) -> None:
    """Has players read these words for every link to a thing, and any words for its name in plain text too.

    Call it before the thing is deleted.
    """
    cover, parts = (
        Cover(thing_id, words, name if words else ""),
        with_parts({name: words}, ()) if words else {},
    )
    for each in pages(campaign):
        is_named = bool(used_in((each.name, each.text), parts))
        if is_named or thing_id in each.links.values() or may_await(each, name):
            linked = names(campaign).linked(each).links
            keys = [key for key in linked if linked[key] == thing_id] or [link_key(name)] * is_named
            covers = each.covers | dict.fromkeys(keys, cover)
            with campaign.step("Keep the links") as session:
                store_page(campaign, session, replace(each, links=linked, covers=covers))


def uncover_links(campaign: Campaign, thing_id: str) -> None:
    """Takes back `cover_links`, for a thing that has come back."""
    for each in pages(campaign):
        covers = {key: cover for key, cover in each.covers.items() if cover.thing_id != thing_id}
        if covers != each.covers:
            with campaign.step("Keep the links") as session:
                store_page(campaign, session, replace(each, covers=covers))


def write_page(campaign: Campaign, page_id: str, text: str) -> None:
    """Stores a text that was typed over the page's own, in which links had their present names."""
    old = names(campaign).renamed(page(campaign, page_id))
    with campaign.step(f"Write in {old.name}", f"page {page_id}") as session:
        store_page(campaign, session, replace(old, text=text))


def link_to(campaign: Campaign, page_id: str, thing: Thing) -> None:
    """Says which of several namesakes a page means."""
    old = page(campaign, page_id)
    with campaign.step(f"Write in {old.name}", f"page {page_id}") as session:
        store_page(campaign, session, replace(old, links=old.links | {link_key(thing.name): thing.id}))


def move_page(campaign: Campaign, page_id: str, folder: tuple[str, ...]) -> None:
    with campaign.step("Move a page") as session:
        store_page(campaign, session, replace(page(campaign, page_id), folder=folder))


def move_folder(campaign: Campaign, folder: tuple[str, ...], to: tuple[str, ...]) -> None:
    """Renames or moves a folder, with all that is in it."""
    known = names(campaign)
    with campaign.step("Rename a folder") as session:
        for each in pages(campaign):
            if is_within(each, folder):
                store_page(campaign, session, replace(each, folder=to + each.folder[len(folder) :]), known)


def share_page(campaign: Campaign, page_id: str, shared: bool) -> None:
    with campaign.step("Share a page" if shared else "Make a page private") as session:
        store_page(campaign, session, replace(page(campaign, page_id), shared=shared))


def pin_page(campaign: Campaign, page_id: str, pinned: bool) -> None:
    with campaign.step("Pin a page" if pinned else "Unpin a page") as session:
        store_page(campaign, session, replace(page(campaign, page_id), pinned=pinned))


def mark_handed_out(campaign: Campaign, page_id: str, words: str) -> None:
    if words not in (old := page(campaign, page_id)).handed_out:
        with campaign.step("Hand out loot") as session:
            store_page(campaign, session, replace(old, handed_out=(*old.handed_out, words)))


def delete_page(campaign: Campaign, page_id: str) -> None:
    """Moves a page to the bin, with its pictures."""
    name = page(campaign, page_id).name
    with campaign.step(f"Delete {name}") as session:
        move_to_bin(session, (Topic.PAGES, page_id), name, "Page", campaign.clock())


def delete_folder(campaign: Campaign, folder: tuple[str, ...]) -> None:
    with campaign.step(f"Delete {folder_words(folder)}"):
        for each in pages(campaign):
            if is_within(each, folder):
                delete_page(campaign, each.id)


def add_picture(campaign: Campaign, page_id: str, name: str, image: bytes) -> str:
    """Gives a page a picture, and gives the name, like the one asked for, by which its text can show it."""
    stem, _, ending = re.sub(r"[][|#%<>\s]+", " ", name).rpartition(".")
    taken = picture_ids(campaign, page(campaign, page_id).id)
    stem = stem.strip()[:MAX_NAME] or "Picture"
    name = next(each for n in count(1) if (each := f"{stem}{f' {n}' * (n > 1)}.{ending}") not in taken)
    with campaign.step("Add a picture") as session:
        session.add(PictureRow(id=new_id(), page_id=page_id, name=clean_text(name), image=image))
    return name
