"""What an import did, and the choices that would make it go otherwise."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QApplication, QWidget

from rimward.exchange.importers.encodings import ENCODINGS, title_of
from rimward.exchange.importers.report import Report
from rimward.operations.importing import UNASKED, Choices
from rimward.rules.text import shortened
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, column, row, scrolling
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.picker import Option, Picker
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.runs import quiet
from rimward.ui.kit.widgets.text import Label, heading

_WIDTH = 680
_MARGIN = 20
_MOST_LINES = 200
# A whole data set leaves out more than this, under names that mean nothing to a player.
_MOST_LEFT_OUT = 5
_LONGEST_LINE = 2000
Again = Callable[[Choices], None]


def show_report(
    anchor: QWidget, report: Report, choices: Choices = UNASKED, again: Again | None = None
) -> None:
    """Shows the report. With `again`, it offers to do the import anew wherever the files were ambiguous."""
    popover = Popover(anchor)
    offers = _offers(report, choices, partial(_choose, popover, again)) if again else []
    body = column(gap=4)
    for title, section in report.sections.items():
        body.addWidget(heading(title))
        is_folded = section is report.left_out and len(section) > _MOST_LEFT_OUT
        lines = ["Fields that Rimward has no place for. Copy lists them."] if is_folded else section
        for line in lines[:_MOST_LINES]:
            body.addWidget(Label(shortened(line, _LONGEST_LINE), wrap=True))
        if len(lines) > _MOST_LINES:
            body.addWidget(Label(f"And {len(lines) - _MOST_LINES:,} more. Copy has them all.", ink="quiet"))
        body.addSpacing(10)
    body.addStretch()
    area = scrolling(body)
    room = anchor.height() - 220 - 40 * bool(offers)
    area.setFixedHeight(min(max(body.totalHeightForWidth(_WIDTH - 3 * _MARGIN), 0) + 4, room))
    done = Chip("Done", on_click=popover.close, look=Look.PRIMARY)
    copy = Chip("Copy", on_click=lambda: _copy(copy, report), tip="Copy the whole report as text")
    hints = ["What a sheet could not take is in its import notes."] if report.unclear else []
    hints += ["One undo takes the import back."] if report.changed and report.is_undoable else []
    layout = column(Label(f"Import: {report.summary}", size=17, bold=True, wrap=True), area, gap=12)
    if offers:
        layout.addLayout(row(*offers, STRETCH))
    layout.addLayout(row((Label(" ".join(hints), ink="quiet", wrap=True), 1), copy, done))
    popover.open(layout, width=_WIDTH, margin=_MARGIN, focus=done)


def ask_encoding(anchor: QWidget, refusal: str, sample: bytes, choices: Choices, again: Again) -> None:
    """Says that a file could not be read, and offers the encodings."""
    popover = Popover(anchor)
    picker = _encoding_picker(sample, choices, partial(_choose, popover, again))
    foot = row(picker, STRETCH, Chip("Cancel", on_click=popover.close))
    popover.open(column(Label(refusal, wrap=True), foot, gap=12), width=520, margin=_MARGIN, focus=picker)


def _choose(popover: Popover, again: Again, choices: Choices) -> None:
    popover.close()
    again(choices)


def _offers(report: Report, choices: Choices, choose: Again) -> list[QWidget]:
    offers: list[QWidget] = []
    if report.encoded_sample:
        offers.append(_encoding_picker(report.encoded_sample, choices, choose))
    if report.exports_differ:
        tip = "Replace these sheets with the file's, whole. The GM's notes stay."
        take = partial(choose, replace(choices, take_exports=True))
        offers.append(Chip("Take the file's sheets", on_click=take, tip=tip))
    if report.namesakes_apart:
        tip = "These are newer copies of the ones imported from another file, not other characters."
        update = partial(choose, replace(choices, update_namesakes=True))
        offers.append(Chip("Update the namesakes instead", on_click=update, tip=tip))
    return offers


def _encoding_picker(sample: bytes, choices: Choices, choose: Again) -> Picker[str]:
    """A list of the encodings, each with how it would read some of the file."""
    options = [Option(title, key, [quiet(sample.decode(key, "replace"))]) for key, title in ENCODINGS.items()]
    picker = Picker("Encoding", lambda: options, lambda key: choose(replace(choices, encoding=key)))
    picker.set_value(choices.encoding, quiet("Encoding"), title_of(choices.encoding))
    return picker


def _copy(chip: Chip, report: Report) -> None:
    QApplication.clipboard().setText("\n".join(report.lines))
    tell(chip, "The report is on the clipboard.")
