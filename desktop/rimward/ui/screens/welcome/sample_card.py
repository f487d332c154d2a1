"""A sample campaign on the welcome screen."""

from collections.abc import Callable
from pathlib import Path

from rimward.operations.samples import Sample, create_sample
from rimward.rules.games import GAMES
from rimward.storage.file_names import latest_copy, next_copy
from rimward.storage.folders import campaigns_folder
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, Card, column, row
from rimward.ui.kit.widgets.text import Label, heading


class SampleCard(Card):
    def __init__(self, sample: Sample, on_open: Callable[[Path], object], look: Look) -> None:
        super().__init__()
        self._sample, self._on_open = sample, on_open
        self._file_name = f"{sample.title} (sample)"
        self.open = Chip(on_click=self._open, look=look, name=f"Open {sample.title}", padding=16)
        self.open.setFixedHeight(34)
        self._afresh = Chip(
            "Start afresh",
            on_click=self._start,
            look=Look.FLAT,
            name=f"Start {sample.title} afresh",
            tip="Makes a new copy. The one that you have played stays as it is.",
        )
        self.setLayout(
            column(
                heading(GAMES[sample.game].name),
                Label(sample.title, size=19, bold=True),
                Label(sample.blurb, ink="quiet", wrap=True),
                STRETCH,
                row(self.open, self._afresh, STRETCH),
                gap=10,
                margin=16,
            )
        )

    def refresh(self) -> None:
        begun = latest_copy(campaigns_folder(), self._file_name) is not None
        self.open.set_runs("Continue" if begun else "Open the sample")
        self._afresh.setVisible(begun)

    def _open(self) -> None:
        if path := latest_copy(campaigns_folder(), self._file_name):
            self._on_open(path)
        else:
            self._start()

    def _start(self) -> None:
        path = next_copy(campaigns_folder(), self._file_name)
        create_sample(path, self._sample.game)
        self.refresh()
        self._on_open(path)
