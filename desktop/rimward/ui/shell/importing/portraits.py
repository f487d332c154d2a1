"""Making imported portraits small enough to store."""

from dataclasses import replace

from rimward.errors import Refusal
from rimward.exchange.importers.batch import ImportBatch
from rimward.ui.parts.pictures import picture_from
from rimward.ui.parts.sheet.portrait import SIDE

_SMALL_ENOUGH = 100_000


def shrink_portraits(batch: ImportBatch) -> None:
    """Shrinks the batch's large portraits, and drops with a note any that is refused.

    Those of Rimward's own files are small already.
    """
    for at, imported in enumerate(batch.imported):
        if imported.portrait and len(imported.portrait) > _SMALL_ENOUGH and not imported.exported:
            try:
                small = picture_from(imported.portrait, "The portrait", SIDE)
            except Refusal as refusal:
                small = None
                batch.note(imported.value.name, [str(refusal)])
            batch.imported[at] = replace(imported, portrait=small)
