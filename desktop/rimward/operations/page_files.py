"""Importing and exporting pages as a folder of Markdown files."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from sqlmodel import Session, select

from rimward.errors import Refusal
from rimward.exchange.page_folder import PICTURES, PageFile, write_pages
from rimward.exchange.page_markdown import page_markdown
from rimward.frozen import frozen
from rimward.operations.pages import delete_page
from rimward.queries.campaigns import overview
from rimward.queries.links import names
from rimward.queries.page_play import page_aliases, public_page_name, shared_page
from rimward.queries.pages import pages, picture_ids, pictures
from rimward.rules.limits import new_id
from rimward.rules.pages.links import WrittenLink, link_key, rewritten
from rimward.rules.pages.page import MAX_PAGES, Page, valid_page
from rimward.rules.pages.reading import EMBEDDED, PICTURE_ENDINGS, picture_names
from rimward.rules.players.aliases import shares_a_word
from rimward.rules.text import MAX_NAME, folded, shortened, within
from rimward.storage.campaign import Campaign
from rimward.storage.file_names import safe_stem
from rimward.storage.tables.pages import PageRow, PictureRow

_SHOWN = re.compile(r"!\[([^\[\]\n]*)\]\((?:<([^<>\n]+)>|([^()\s]+))[^()\n]*\)")


def _stem(name: str) -> str:
    """A name as a file can have it, and as Obsidian can link to it."""
    return safe_stem(re.sub(r"[][#^]", " ", name))


def _unused(wanted: str, ending: str, taken: Collection[str]) -> str:
    used = set(map(folded, taken))
    return next(each for n in count(1) if folded(each := f"{wanted}{f' {n}' * (n > 1)}{ending}") not in used)


class _Export:
    """The files that some pages become."""

    def __init__(self, campaign: Campaign, exported: Sequence[Page]) -> None:
        self._campaign, self._names = campaign, names(campaign)
        self._picture_names: dict[bytes, str] = {}
        self.paths: dict[str, str] = {}
        namesakes: dict[str, list[str]] = {}
        for each in exported:
            wanted = "/".join(map(_stem, (*each.folder, each.name)))
            taken = namesakes.setdefault(folded(wanted).rstrip("0123456789 "), [])
            taken.append(_unused(wanted, ".md", taken))
            self.paths[each.id] = taken[-1]
        self._uses = Counter(folded(each.rpartition("/")[2]) for each in self.paths.values())

    def _target(self, path: str) -> str:
        """What a link calls a file: its name, or its path if others have that name."""
        name = path.rpartition("/")[2]
        return (path if self._uses[folded(name)] > 1 else name).removesuffix(".md")

    @property
    def pictures(self) -> dict[str, bytes]:
        return {f"{PICTURES}/{name}": image for image, name in self._picture_names.items()}

    def text(self, page: Page) -> str:
        """A page's text with its links and pictures as Obsidian writes them."""

        def link(written: WrittenLink) -> str | None:
            thing = self._names.find(page, written.name)
            name = thing.name if thing else written.name
            path = self.paths.get(thing.id) if thing else None
            target = self._target(path) if path else name
            if page.text[written.start] == "[" and link_key(target) == link_key(written.name):
                return None
            shown = written.shown or name
            line = page.text[page.text.rfind("\n", 0, written.start) + 1 :]
            bar = r"\|" if line.startswith("|") else "|"
            return f"[[{target}]]" if shown == target else f"[[{target}{bar}{shown}]]"

        text = rewritten(page.text, self._names.knows(page), link)
        return self.with_pictures(text, pictures(self._campaign, page.id, picture_names(page.text)))

    def with_pictures(self, text: str, own: Mapping[str, bytes], private: Collection[str] = ()) -> str:
        """Links the text to its pictures' files, whose names have no word of the `private` names."""

        def shown(whole: str, name: str, caption: str | None) -> str:
            if not (image := own.get(name)):
                return whole
            if image not in self._picture_names:
                file = PurePosixPath(_stem(name.rpartition("/")[2]))
                ending = file.suffix if file.suffix.lower() in PICTURE_ENDINGS else ".png"
                stem = "Picture" if any(shares_a_word(file.stem, each) for each in private) else file.stem
                self._picture_names[image] = _unused(stem, ending, self._picture_names.values())
            return f"![[{'|'.join(filter(None, [self._picture_names[image], caption]))}]]"

        text = EMBEDDED.sub(lambda found: shown(found[0], found[1].strip(), found[2]), text)
        return _SHOWN.sub(lambda found: shown(found[0], unquote(found[2] or found[3]), found[1]), text)


def export_pages(
    campaign: Campaign,
    within: Path,
    *,
    for_players: bool = False,
    advance: Callable[[int, int], object] = lambda *_: None,
) -> Path:
    """Writes the pages, or what players see of the shared ones, into a new folder, and gives that."""
    exported = [each for each in pages(campaign) if each.shared or not for_players]
    if not exported:
        raise Refusal("No page is shared yet." if for_players else "There are no pages yet.")
    # The GM's folders may say more than the pages in them.
    theirs = (replace(each, name=public_page_name(campaign, each), folder=()) for each in exported)
    export, files = _Export(campaign, list(theirs) if for_players else exported), {}
    for done, each in enumerate(exported):
        advance(done, len(exported))
        public = shared_page(campaign, each.id) if for_players else None
        text = (
            export.with_pictures(page_markdown(public.blocks), public.pictures, page_aliases(campaign, each))
            if public
            else export.text(each)
        )
        files[export.paths[each.id]] = text.encode()
    name = f"{safe_stem(overview(campaign).name)} - {'Shared pages' if for_players else 'Pages'}"
    folder = within / _unused(name, "", [each.name for each in within.glob("*")])
    write_pages(folder, files | export.pictures)
    return folder


@frozen
class PagesImported:
    added: list[Page]
    updated: list[Page]
    unchanged: int


def import_pages(campaign: Campaign, files: Sequence[PageFile]) -> PagesImported:
    """Adds private pages. A file updates the page with its folder and name, whose old text is binned."""
    export = _Export(campaign, pages(campaign))
    exported = {each.id: export.text(each) for each in pages(campaign)}
    paired = _paired(files, pages(campaign), export.paths, exported)
    added, updated = [], []
    with campaign.step("Import pages") as session:
        for at, file in enumerate(files):
            if not (old := paired.get(at)):
                added.append(
                    new := Page(file.name, folder=file.folder, text=file.text, written=campaign.clock())
                )
            elif not _agree(file, old, exported) or _redrawn(campaign, old, file):
                _keep_in_the_bin(campaign, session, old)
                for name in _redrawn(campaign, old, file):
                    session.delete(session.get_one(PictureRow, picture_ids(campaign, old.id)[name]))
                updated.append(new := replace(old, text=file.text))
            else:
                new = old
            if new is not old:
                (session.merge if old else session.add)(PageRow(id=new.id, page=valid_page(new)))
            if new.text.strip() == file.text.strip():
                _add_pictures(campaign, session, new.id, file.pictures)
        within(len(pages(campaign)), 0, MAX_PAGES, "The number of pages")
        # Only now can they link to each other.
        known, stored = names(campaign), {each.id for each in (*added, *updated)}
        for row in session.exec(select(PageRow)).all():
            if row.id in stored:
                row.page = valid_page(known.linked(row.page))
    return PagesImported(added, updated, len(files) - len(added) - len(updated))


def _agree(file: PageFile, page: Page, exported: Mapping[str, str]) -> bool:
    return file.text.strip() in (page.text.strip(), exported[page.id].strip())


def _redrawn(campaign: Campaign, page: Page, file: PageFile) -> list[str]:
    """The names of a page's pictures of which the file has another version."""
    had = pictures(campaign, page.id, file.pictures)
    return [name for name, image in had.items() if image != file.pictures[name]]


def _paired(
    files: Sequence[PageFile], held: Sequence[Page], paths: Mapping[str, str], exported: Mapping[str, str]
) -> dict[int, Page]:
    """The page that each file stands for, by the file's place. Namesakes are told apart by their texts."""
    by_path, by_name = {folded(paths[each.id]): each for each in held}, defaultdict(list)
    for each in held:
        by_name[each.folder, each.name].append(each)
    paired, free = dict[int, Page](), {each.id for each in held}
    for must_agree in (True, False):
        for at, file in ((at, file) for at, file in enumerate(files) if at not in paired):
            named = by_name[file.folder, file.name]
            filed = by_path.get(folded("/".join(map(_stem, (*file.folder, file.name))) + ".md"))
            for each in filter(None, [filed, *named] if filed in named else [*named, filed]):
                if each.id in free and (not must_agree or _agree(file, each, exported)):
                    paired[at] = each
                    free.remove(each.id)
                    break
    return paired


def _add_pictures(campaign: Campaign, session: Session, page_id: str, new: Mapping[str, bytes]) -> None:
    had = picture_ids(campaign, page_id) if new else {}
    session.add_all(
        PictureRow(id=new_id(), page_id=page_id, name=name, image=image)
        for name, image in new.items()
        if name not in had
    )


def _keep_in_the_bin(campaign: Campaign, session: Session, old: Page) -> None:
    name = f"{shortened(old.name, MAX_NAME - 20)} (before the import)"
    copy = replace(old, id=new_id(), name=name, shared=False, pinned=False)
    session.add(PageRow(id=copy.id, page=copy))
    session.flush()
    _add_pictures(campaign, session, copy.id, pictures(campaign, old.id, picture_names(old.text)))
    delete_page(campaign, copy.id)
