"""Pages as a folder of Markdown files, the way that Obsidian keeps them."""

import os
import posixpath
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import field
from functools import cache
from itertools import islice
from pathlib import Path
from unicodedata import normalize
from urllib.parse import unquote

from rimward.errors import Refusal, cause_of
from rimward.exchange.importers.encodings import decoded, title_of
from rimward.exchange.importers.limits import MAX_FILES, MAX_TOTAL_MEGABYTES
from rimward.frozen import frozen
from rimward.rules.pages.links import link_key
from rimward.rules.pages.page import MAX_FOLDERS
from rimward.rules.pages.reading import PICTURE_ENDINGS, picture_names
from rimward.rules.text import MAX_TEXT, clean_text, shortened

_ENDINGS = (".md", ".markdown")
PICTURES = "attachments"
# What Explorer and Finder leave in a folder, besides the files that begin with a dot.
_LITTER = ("desktop.ini", "thumbs.db", "icon\r")
# Four bytes a letter, and UTF-32's mark.
_MOST_BYTES = 4 * MAX_TEXT + 4
_TO_A_FILE = re.compile(r"(?<!!)\[([^\[\]\n|]*)\]\(<?(?![a-z]+:)([^()<>\n#]+)\.md(?:#[^()\n]*?)?>?\)")


@frozen
class PageFile:
    """One page outside a campaign, with the pictures that it shows, by the names in its text."""

    name: str
    folder: tuple[str, ...]
    text: str
    pictures: dict[str, bytes] = field(default_factory=dict)


def is_markdown(path: Path) -> bool:
    return path.suffix.lower() in _ENDINGS


def holds_pages(path: Path) -> bool:
    """Whether this is a Markdown file, or a folder that has more of those than of anything but pictures."""
    if not path.is_dir():
        return is_markdown(path)
    files = [each for each in islice(_walked(path), MAX_FILES) if each.suffix.lower() not in PICTURE_ENDINGS]
    return 2 * sum(map(is_markdown, files)) > len(files)


def read_pages(chosen: Path, read_picture: Callable[[Path], bytes]) -> tuple[list[PageFile], list[str]]:
    """The pages of a folder, or of one file, and a sentence for all that was left out or guessed.

    A picture comes only from among the files that are listed in the folder: no path in a page is opened.
    """
    chosen = _of_any_length(chosen)
    root, files = (chosen, _listed(chosen)) if chosen.is_dir() else (chosen.parent, [chosen])
    by_path = {link_key(each.relative_to(root).as_posix()): each for each in files}
    by_name = {link_key(each.name): each for each in reversed(files)}
    found, read, size = [], cache(read_picture), 0
    remarks: list[str] = []
    for path in filter(is_markdown, files):
        place = path.relative_to(root)
        try:
            text, shown = _text_of(path, remarks), {}
            for name in picture_names(text):
                near = posixpath.normpath(f"{place.parent.as_posix()}/{name}")
                file = by_path.get(link_key(near)) or by_path.get(link_key(name))
                try:
                    if not (file := file or by_name.get(link_key(name.rpartition("/")[2]))):
                        raise Refusal(f"The picture {shortened(name)} is not in the folder.")
                    shown[name] = read(file)
                except Refusal as refusal:
                    remarks.append(f"{place}: {refusal}")
            folder = tuple(_as_name(each) for each in place.parts[:-1][:MAX_FOLDERS])
            found.append(PageFile(_as_name(path.stem), folder, text, shown))
        except Refusal as refusal:
            remarks.append(f"{place} was left out: {refusal}")
            continue
        size += len(text) + sum(map(len, shown.values()))
        if size > MAX_TOTAL_MEGABYTES * 1_000_000:
            raise Refusal(f"{chosen.name} has more than {MAX_TOTAL_MEGABYTES} MB of pages and pictures.")
    if not (found or remarks):
        raise Refusal(f"{chosen.name} has no Markdown files.")
    return found, remarks


def _of_any_length(path: Path) -> Path:
    """The same place, in the form that frees Windows from its limit of 260 characters for what is within."""
    if sys.platform != "win32":
        return path
    whole = os.path.abspath(path)  # noqa: PTH100, as a link keeps its own name
    if whole.startswith("\\\\?\\"):
        return Path(whole)
    return Path(rf"\\?\UNC{whole[1:]}" if whole.startswith("\\\\") else rf"\\?\{whole}")


def _walked(root: Path) -> Iterator[Path]:
    """The ordinary files of a folder, without hidden ones such as Obsidian's settings and trash."""
    for folder, inner, names in os.walk(_of_any_length(root)):
        inner[:] = sorted(each for each in inner if not each.startswith((".", "__MACOSX")))
        shown = (each for each in names if not each.startswith(".") and each.lower() not in _LITTER)
        paths = (Path(folder, each) for each in sorted(shown))
        yield from (each for each in paths if each.is_file() and not each.is_symlink())


def _listed(root: Path) -> list[Path]:
    if len(files := list(islice(_walked(root), MAX_FILES + 1))) > MAX_FILES:
        raise Refusal(f"{root.name} has more than {MAX_FILES:,} files. Choose a folder within it.")
    return files


def _as_name(name: str) -> str:
    # A Mac stores an accent apart from its letter.
    return shortened(" ".join(normalize("NFC", name.encode(errors="replace").decode()).split())) or "Untitled"


def _text_of(path: Path, remarks: list[str]) -> str:
    try:
        if path.stat().st_size > _MOST_BYTES:
            raise Refusal(f"A page can have at most {MAX_TEXT:,} characters.")
        read = decoded(path.read_bytes())
    except OSError as error:
        raise Refusal(f"It cannot be read: {cause_of(error)}.") from error
    if read.encoding:
        remarks.append(f"{path.name} is not Unicode, and was read as {title_of(read.encoding)}.")
    text = re.sub("\r\n?", "\n", read.text)
    text = _TO_A_FILE.sub(lambda link: f"[[{unquote(link[2]).rpartition('./')[2]}|{link[1]}]]", text)
    return clean_text(text, "A page")


def write_pages(folder: Path, files: Mapping[str, bytes]) -> None:
    """Writes files, by their paths, into a new folder."""
    try:
        folder = _of_any_length(folder)
        folder.mkdir()
        for path, data in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            # Nothing is replaced, so thousands of files need not each wait for the disk.
            (folder / path).write_bytes(data)
    except OSError as error:
        raise Refusal(f"Cannot write to {folder.name}: {cause_of(error)}.") from error
