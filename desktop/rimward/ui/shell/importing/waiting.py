"""Reading an import's files on another thread, behind a progress dialog."""

from collections.abc import Sequence
from pathlib import Path

from rimward.exchange.importers.batch import ImportBatch
from rimward.exchange.importers.reading import read_files
from rimward.ui.parts import waiting
from rimward.ui.shell.importing.portraits import shrink_portraits


class Waiting(waiting.Waiting):
    def read(self, batch: ImportBatch, paths: Sequence[Path], encoding: str) -> None:
        def work() -> None:
            read_files(batch, paths, self.advance, encoding)
            shrink_portraits(batch)

        self.on_another_thread(work)

    def storing(self, batch: ImportBatch) -> None:
        self.storing_many(len(batch.imported) + len(batch.library))
