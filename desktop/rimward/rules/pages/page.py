"""A page as stored, and the folders that hold pages."""

import re
from collections.abc import Sequence
from dataclasses import field, replace
from datetime import datetime

from rimward.frozen import frozen
from rimward.rules.limits import checked, identity
from rimward.rules.text import clean_name, clean_text, folded, within

MAX_FOLDERS = 8
MAX_PAGES = 5000


@frozen
class Cover:
    """What players read for a link to something deleted, and for its `real_name` in plain text."""

    thing_id: str
    words: str
    real_name: str = ""


@frozen
class Page:
    """One page of Markdown, which is the GM's until it is `shared`.

    `links` has the id of what each linked name in the text stands for, so that a link outlasts a renaming.
    """

    name: str
    id: str = identity()
    # The folders that it is in, outermost first.
    folder: tuple[str, ...] = ()
    text: str = ""
    links: dict[str, str] = field(default_factory=dict)
    # By the same names as `links`.
    covers: dict[str, Cover] = field(default_factory=dict)
    shared: bool = False
    # Shown when a game session starts.
    pinned: bool = False
    # The lines of loot that have been handed out.
    handed_out: tuple[str, ...] = ()
    written: datetime | None = None


def valid_page(page: Page) -> Page:
    """The page tidied for storing, or a refusal."""
    within(len(page.folder), 0, MAX_FOLDERS, "The number of folders within folders")
    clean_text(page.text, "A page")
    return checked(replace(page, folder=tuple(clean_name(each, "A folder's name") for each in page.folder)))


def typed_folder(text: str) -> tuple[str, ...]:
    """`Places / Port Calloway` is a folder within another."""
    return tuple(filter(None, (" ".join(each.split()) for each in text.split("/"))))


def folder_words(folder: Sequence[str]) -> str:
    return " / ".join(folder)


def is_within(page: Page, folder: tuple[str, ...]) -> bool:
    return page.folder[: len(folder)] == folder


def by_name(name: str) -> list[tuple[int, str]]:
    """The key that sorts `2 Bay Nine` before `10 The run`."""
    parts = re.split("([0-9]+)", folded(name))
    return [(int(each), "") if at % 2 else (0, each) for at, each in enumerate(parts)]
