"""The campaign's pages and their pictures."""

from collections.abc import Collection

from sqlmodel import col, func, select

from rimward.errors import Refusal
from rimward.rules.pages.page import Page, by_name
from rimward.storage.campaign import Campaign
from rimward.storage.notice import Topic
from rimward.storage.tables.pages import PageRow, PictureRow


def pages(campaign: Campaign) -> tuple[Page, ...]:
    """All pages, by name."""

    def read() -> tuple[Page, ...]:
        with campaign.reading() as session:
            return tuple(sorted(session.exec(select(col(PageRow.page))), key=lambda each: by_name(each.name)))

    return campaign.keep(pages, (Topic.PAGES,), read)


def find_page(campaign: Campaign, page_id: str | None) -> Page | None:
    return campaign.value_of(PageRow.page, id=page_id) if page_id else None


def page(campaign: Campaign, page_id: str) -> Page:
    if found := find_page(campaign, page_id):
        return found
    raise Refusal("That page is no longer in the campaign.")


def pinned_pages(campaign: Campaign) -> list[Page]:
    return [each for each in pages(campaign) if each.pinned]


def folders(campaign: Campaign) -> list[tuple[str, ...]]:
    """Every folder that holds a page, however deep."""
    found = {each.folder[: at + 1] for each in pages(campaign) for at in range(len(each.folder))}
    return sorted(found, key=lambda folder: list(map(by_name, folder)))


def picture_ids(campaign: Campaign, page_id: str) -> dict[str, str]:
    """The id of each picture of a page, by its name. A picture that changes gets a new id."""
    with campaign.reading() as session:
        return dict(
            session.exec(select(PictureRow.name, PictureRow.id).where(PictureRow.page_id == page_id)).all()
        )


def pictures(campaign: Campaign, page_id: str, names: Collection[str]) -> dict[str, bytes]:
    """Those of a page's pictures that have these names."""
    if not names:
        return {}
    query = select(PictureRow.name, PictureRow.image).where(PictureRow.page_id == page_id)
    with campaign.reading() as session:
        return dict(session.exec(query.where(col(PictureRow.name).in_(names))).all())


def has_picture(campaign: Campaign, image: bytes) -> bool:
    """Whether any page has exactly this picture."""
    # The length is known without reading a picture.
    query = select(PictureRow.id).where(
        func.length(PictureRow.image) == len(image), PictureRow.image == image
    )
    with campaign.reading() as session:
        return session.exec(query).first() is not None
