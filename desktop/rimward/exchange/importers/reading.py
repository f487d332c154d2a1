"""Reading files, folders and zips of any kind that Rimward imports. Nothing here touches a campaign."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element

from rimward.errors import Refusal
from rimward.exchange.importers import oggdude_data, own_reading, swa
from rimward.exchange.importers.batch import ImportBatch, Imported, Original, OtherGame
from rimward.exchange.importers.blocks.adversaries import has_labelled_lists, read_text
from rimward.exchange.importers.blocks.cutting import blocks_in
from rimward.exchange.importers.copies import settle_copied_rows, settle_copies
from rimward.exchange.importers.descriptions import read_descriptions
from rimward.exchange.importers.documents import SPELT, Document, Json, load
from rimward.exchange.importers.encodings import USUAL, Undecodable, sample_of, title_of
from rimward.exchange.importers.hyperdrive import is_hyperdrive, read_hyperdrive
from rimward.exchange.importers.json_kinds import only_describes
from rimward.exchange.importers.limits import MAX_PASTED
from rimward.exchange.importers.notes import Note, some
from rimward.exchange.importers.oggdude import read_character
from rimward.exchange.importers.oggdude_fields import as_xml
from rimward.exchange.importers.oggdude_vehicle import read_vehicle
from rimward.exchange.importers.own_library import is_library, read_library
from rimward.exchange.importers.sources import CSV_ENDINGS, TEXT_ENDING, Source, Sources, naming
from rimward.exchange.importers.tables.characters import read_csv, read_sheets
from rimward.rules.games import GameKey
from rimward.rules.text import counted

_XML = {"character": read_character, "adversary": read_character, "vehicle": read_vehicle}
_NAMES_SHOWN = 20
# What lies in this folder is laid over the rest of a data set.
_CUSTOM = "DataCustom"
_WORD = re.compile(r'[^\s,;|"<>\\]{1,40}')
Progress = Callable[[int, int], None]


def read_files(
    batch: ImportBatch,
    paths: Sequence[Path],
    progress: Progress = lambda done, of: None,
    encoding: str = USUAL,
) -> None:
    """Reads files, folders and zips into the batch. Those that are not Unicode are read in the `encoding`.

    A broken file is refused if it was named, and reported if it was only found in a folder or a zip.
    """
    with Sources() as found:
        sources = found.find(paths)
        batch.note("", found.broken)
        documents = _load_all(batch, sources, encoding, progress)
    for done, (source, document) in enumerate(documents.items(), 2 * len(sources) - len(documents)):
        progress(done, 2 * len(sources))
        with _reading(batch, source) as part:
            if isinstance(document, str) and source.ending not in CSV_ENDINGS:
                _read_plain_text(part, document, source)
            else:
                _read(part, document, source.name)
            is_game_data = source.lies_in("Vehicles") and not source.named
            original = None if is_game_data else _original(part, document, source.name)
            part.imported = [
                replace(each, files=frozenset([source.id]), is_game_data=is_game_data, original=original)
                for each in part.imported
            ]
            settle_copied_rows(part, source.id)
            if source.id in batch.encodings:
                part.remarks.append(_encoding_remark(source, batch.encodings[source.id], part, document))
    if not (batch.imported or batch.library or batch.new_definitions):
        raise Refusal(
            str(batch.unclear[0]) if batch.unclear else "There is nothing to import in these files."
        )
    settle_copies(batch)


def _original(part: ImportBatch, document: Document, name: str) -> Original | None:
    """What to keep of a file that a data set could add to."""
    if isinstance(document, Element):
        text = as_xml(document, ("portrait",))
    elif isinstance(document, Json) and is_hyperdrive(document.value):
        text = document.text
    else:
        return None
    # A skill that was not known has joined the rules, and is not looked for again.
    return Original(name, text, tuple(sorted(each for each in part.missed if not each.startswith("skill "))))


def read_again(batch: ImportBatch, original: Original) -> Imported:
    """Reads a file once more, with the definitions that the batch has now."""
    part = batch.part()
    document, _ = load(original.text.encode(), "", USUAL)
    _read(part, document, original.name)
    batch.book = part.book
    return replace(part.imported[0], original=replace(original, missed=tuple(sorted(part.missed))))


def _load_all(
    batch: ImportBatch, sources: Sequence[Source], encoding: str, progress: Progress
) -> dict[Source, Document]:
    """Loads every file, and reads the data files, in which the others look names up. Gives those others."""
    documents: dict[Source, Document] = {}
    data: dict[Source, Document] = {}
    unused: Counter[str] = Counter()
    for done, source in enumerate(sources):
        progress(done, 2 * len(sources))
        if (
            source.ending == TEXT_ENDING
            and not source.named
            and not _has_stat_blocks(batch, source, encoding)
        ):
            continue
        with _reading(batch, source) as part:
            document = _load(batch, source, encoding)
            if _is_data(document):
                data[source] = document
            elif isinstance(document, Element) and document.tag not in _XML and not source.named:
                unused[document.get(SPELT, document.tag)] += 1
            else:
                if isinstance(document, Json) and not (
                    own_reading.is_own(document) or is_hyperdrive(document.value)
                ):
                    swa.read_weapons(part, document.value)
                documents[source] = document
    for source, document in sorted(data.items(), key=lambda each: (_turn(each[1]), each[0].lies_in(_CUSTOM))):
        progress(len(sources) - 1, 2 * len(sources))
        with _reading(batch, source) as part:
            _read_data(part, document, source)
            if source.id in batch.encodings:
                part.remarks.append(_encoding_remark(source, batch.encodings[source.id], part, document))
    if unused:
        kinds = some(tag for tag, _ in unused.most_common())
        batch.remarks.append(
            f"Passed over {counted(unused.total(), 'XML file')} that Rimward does not use: {kinds}."
        )
    return dict(sorted(documents.items(), key=lambda each: each[0].lies_in(_CUSTOM)))


def _has_stat_blocks(batch: ImportBatch, source: Source, encoding: str) -> bool:
    """Whether a text file that was only found is worth reading. Folders are full of read-me files."""
    try:
        text, _ = load(source.read(), source.ending, encoding)
    except (Refusal, OSError):
        return False
    if not isinstance(text, str):
        return False
    return has_labelled_lists(text) or bool(blocks_in(batch.book, text[:MAX_PASTED]))


def _is_data(document: Document) -> bool:
    if isinstance(document, Json):
        return only_describes(document.value) or is_library(document)
    return isinstance(document, Element) and oggdude_data.is_data(document)


def _turn(data: Document) -> float:
    """When a data file is read. Descriptions come last, and join the talents that the others have."""
    if isinstance(data, Element):
        return oggdude_data.turn_of(data)
    return -1 if is_library(data) else math.inf


def _read_data(batch: ImportBatch, data: Document, source: Source) -> None:
    if isinstance(data, Element):
        oggdude_data.read_data(batch, data)
    elif isinstance(data, Json) and is_library(data):
        read_library(batch, data)
    elif isinstance(data, Json) and isinstance(data.value, list):
        read_descriptions(batch, data.value, source.name)


def _load(batch: ImportBatch, source: Source, encoding: str) -> Document:
    data = source.read()
    try:
        document, taken = load(data, source.ending, encoding)
    except Undecodable:
        batch.encoded_sample, batch.undecodable = sample_of(data), True
        raise
    if taken:
        batch.encodings[source.id] = taken
        batch.encoded_sample = batch.encoded_sample or sample_of(data)
    return document


def _encoding_remark(source: Source, encoding: str, part: ImportBatch, document: Document) -> str:
    """Says how a file was decoded, with the names, or else the words, that depend on that."""
    names = [each.name for each in (*(each.value for each in part.imported), *part.library)]
    if isinstance(document, Element):
        text = " ".join(document.itertext())
    else:
        text = document.text if isinstance(document, Json) else str(document)
    doubtful = [name for name in names if not name.isascii()]
    shown = some(doubtful, _NAMES_SHOWN) or some(w for w in _WORD.findall(text) if not w.isascii())
    return (
        f"{source.name} is not Unicode, and was read as {title_of(encoding)}, which gives {shown}."
        " If that is wrong, choose another encoding, or save the file as UTF-8 and import it again."
    )


@contextmanager
def _reading(batch: ImportBatch, source: Source) -> Iterator[ImportBatch]:
    part = batch.part()
    try:
        with naming(source.name):
            yield part
    except Refusal as refusal:
        if source.named:
            raise
        batch.unclear.append(Note("", str(refusal)))
    else:
        batch.absorb(part)
        batch.expect(0)


def _read_plain_text(batch: ImportBatch, text: str, source: Source) -> None:
    """Reads a text that may be a table or stat blocks."""
    if has_labelled_lists(text) and read_text(batch, text):
        return
    table = batch.part()
    try:
        read_csv(table, text, source.name)
    except OtherGame:
        raise
    except Refusal as refusal:
        if not read_text(batch, text):
            raise Refusal(f"{refusal} Nor has it a stat block: a name, and then its numbers.") from refusal
    else:
        batch.absorb(table)


def _read(batch: ImportBatch, document: Document, name: str) -> None:
    if isinstance(document, str):
        read_csv(batch, document, name)
    elif isinstance(document, list):
        read_sheets(batch, document, name)
    elif isinstance(document, Element):
        if document.tag not in _XML:
            raise Refusal(
                f"Its XML is not a character, vehicle or data file of OggDude's, but <{document.tag}>."
            )
        batch.need_game(GameKey.NARRATIVE)
        _XML[document.tag](batch, document)
    elif own_reading.is_own(document):
        own_reading.read_export(batch, document)
    elif is_hyperdrive(document.value):
        read_hyperdrive(batch, document.value, name)
    else:
        swa.read_stat_blocks(batch, document.value, name)
