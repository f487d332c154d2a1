"""Making imported portraits small enough to store."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from rimward.errors import Refusal
from rimward.exchange.importers.batch import ImportBatch
from rimward.ui.parts.sheet.portrait import read_portrait

_SMALL_ENOUGH = 100_000


def shrink_portraits(batch: ImportBatch) -> None:
    """Shrinks the batch's large portraits, and drops with a note any that is refused.

    Those of Rimward's own files are small already.
    """
    for at, imported in enumerate(batch.imported):
        if imported.portrait and len(imported.portrait) > _SMALL_ENOUGH and not imported.exported:
            with TemporaryDirectory() as folder:
                path = Path(folder, "The portrait")
                path.write_bytes(imported.portrait)
                try:
                    batch.imported[at] = replace(imported, portrait=read_portrait(path))
                except Refusal as refusal:
                    batch.imported[at] = replace(imported, portrait=None)
                    batch.note(imported.value.name, [str(refusal)])
