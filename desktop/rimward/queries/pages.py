"""The campaign's pages."""

from sqlmodel import col, select

from rimward.rules.pages.page import Page
from rimward.storage.campaign import Campaign
from rimward.storage.notice import Topic
from rimward.storage.tables import PageRow


def pages(campaign: Campaign) -> tuple[Page, ...]:
    def read() -> tuple[Page, ...]:
        with campaign.reading() as session:
            return tuple(session.exec(select(col(PageRow.page))))

    return campaign.keep(pages, (Topic.PAGES,), read)


def find_page(campaign: Campaign, page_id: str) -> Page | None:
    return next((each for each in pages(campaign) if each.id == page_id), None)


def pinned_pages(campaign: Campaign) -> list[Page]:
    return [each for each in pages(campaign) if each.pinned]
