"""Reading files and folders of any kind that Rimward imports. Nothing here touches a campaign."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from xml.etree.ElementTree import Element

from rimward.errors import Refusal
from rimward.exchange.importers import oggdude_data, own_reading, swa
from rimward.exchange.importers.batch import ImportBatch, Imported
from rimward.exchange.importers.documents import ENDINGS, Document, Json, load, naming
from rimward.exchange.importers.loose import stable_id
from rimward.exchange.importers.oggdude import read_character
from rimward.exchange.importers.oggdude_vehicle import read_vehicle
from rimward.exchange.importers.table import read_table
from rimward.rules.games import GameKey
from rimward.rules.text import counted

MAX_FILES = 10_000
MAX_TOTAL_MEGABYTES = 300
_MAX_LOOKED_AT = 100_000
_XML = {"character": read_character, "adversary": read_character, "vehicle": read_vehicle}
Progress = Callable[[int, int], None]


def read_files(batch: ImportBatch, paths: Sequence[Path], progress: Progress = lambda done, of: None) -> None:
    """Reads files and folders into the batch.

    A broken file is refused if it was named, and reported if it was only found in a folder.
    """
    files = _files(paths)
    documents: dict[Path, Document] = {}
    unused = 0
    # Data files come first, as the others look names up in them.
    for done, (path, named) in enumerate(files.items()):
        progress(done, 2 * len(files))
        with _reading(batch, path, named) as part:
            document = load(path)
            if isinstance(document, Element) and oggdude_data.is_data(document):
                oggdude_data.read_data(part, document)
            elif isinstance(document, Element) and document.tag not in _XML and not named:
                unused += 1
            else:
                if isinstance(document, Json) and not own_reading.is_own(document):
                    swa.read_weapons(part, document.value)
                documents[path] = document
    for done, (path, document) in enumerate(documents.items(), 2 * len(files) - len(documents)):
        progress(done, 2 * len(files))
        with _reading(batch, path, files[path]) as part:
            _read(part, document)
            file = stable_id(str(path.resolve()))
            part.imported = [replace(each, file=file) for each in part.imported]
            if any(each.exported for each in part.imported):
                # A row that was copied is another character; the same sheet in another file is not.
                part.imported.sort(key=lambda each: each.value != each.exported)
                _tell_apart(part)
                part.imported = [replace(each, by_name=False) for each in part.imported]
    if not batch.imported and not batch.library:
        raise Refusal(batch.unclear[0] if batch.unclear else "There is nothing to import in these files.")
    if unused:
        batch.remarks.append(f"Passed over {counted(unused, 'XML file')} of kinds that Rimward does not use.")
    _tell_apart(batch)


def _files(paths: Sequence[Path]) -> dict[Path, bool]:
    """Each file, and whether it was named."""
    files: dict[Path, bool] = {}
    size = 0
    for path in paths:
        with naming(path):
            if path.is_dir():
                inside = list(islice(path.rglob("*"), _MAX_LOOKED_AT + 1))
                if len(inside) > _MAX_LOOKED_AT:
                    raise Refusal(f"The folder holds more than {_MAX_LOOKED_AT:,} files.")
                found = sorted(each for each in inside if each.suffix.lower() in ENDINGS and each.is_file())
                files |= {each: False for each in found if each not in files}
            else:
                found, files[path] = [path], True
            size += sum(each.stat().st_size for each in found)
            if len(files) > MAX_FILES or size > MAX_TOTAL_MEGABYTES * 1_000_000:
                raise Refusal(
                    f"One import can take at most {MAX_FILES:,} files and {MAX_TOTAL_MEGABYTES} MB."
                )
    return files


@contextmanager
def _reading(batch: ImportBatch, path: Path, named: bool) -> Iterator[ImportBatch]:
    part = batch.part()
    try:
        with naming(path):
            yield part
    except Refusal as refusal:
        if named:
            raise
        batch.unclear.append(str(refusal))
    else:
        batch.absorb(part)
        batch.expect(0)


def _read(batch: ImportBatch, document: Document) -> None:
    if isinstance(document, str):
        read_table(batch, document)
    elif isinstance(document, Element):
        if document.tag not in _XML:
            raise Refusal(
                f"Its XML is not a character, vehicle or data file of OggDude's, but <{document.tag}>."
            )
        batch.need_game(GameKey.NARRATIVE)
        _XML[document.tag](batch, document)
    elif own_reading.is_own(document):
        own_reading.read_export(batch, document)
    else:
        swa.read_stat_blocks(batch, document.value)


def _tell_apart(batch: ImportBatch) -> None:
    """Leaves one entry in the batch for each id.

    Namesakes that differ are all kept, under ids of their own. Of two copies of one character, the later
    counts.
    """
    alike: dict[str, dict[str, Imported]] = {}
    for each in batch.imported:
        copies, mark = alike.setdefault(each.value.id, {}), repr(each.value) if each.by_name else ""
        copies[mark] = replace(each, portrait=each.portrait or copies.get(mark, each).portrait)
    batch.imported = []
    for first, *others in (group.values() for group in alike.values()):
        batch.imported.append(first)
        for turn, other in enumerate(others, 2):
            value = replace(other.value, id=stable_id(other.value.id, turn))
            batch.imported.append(
                replace(other, value=value, exported=other.exported and replace(other.exported, id=value.id))
            )
        if others and any(other.value.name == first.value.name for other in others):
            batch.remarks.append(
                f"{len(others) + 1} different entries are called {first.value.name}; all are kept."
            )
