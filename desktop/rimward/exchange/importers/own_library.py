"""Reading a library that a GM has given."""

from dataclasses import replace

from rimward.exchange.importers.batch import ImportBatch
from rimward.exchange.importers.documents import Document, Json
from rimward.exchange.library_file import FORMAT, parsed_library
from rimward.rules.definitions.library import address, valid_definition
from rimward.rules.limits import stable_id
from rimward.rules.rulebook import valid_rulebook
from rimward.rules.text import clean_text

GIVEN = "given:"


def is_library(document: Document) -> bool:
    return (
        isinstance(document, Json)
        and isinstance(document.value, dict)
        and document.value.get("format") == FORMAT
    )


def read_library(batch: ImportBatch, document: Json) -> None:
    file = parsed_library(document.text)
    batch.need_game(file.rulebook.game_key)
    batch.expect(len(file.library) + len(file.definitions))
    batch.sent_rules = valid_rulebook(file.rulebook)
    for entry in file.library:
        source = entry.source_key or GIVEN + ":".join(address(entry))
        batch.library.append(valid_definition(replace(entry, id=stable_id(source), source_key=source)))
    batch.new_definitions |= {clean_text(key): clean_text(each) for key, each in file.definitions.items()}
