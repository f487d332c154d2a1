"""What an import did."""

from PySide6.QtWidgets import QWidget

from rimward.operations.importing import Report
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, column, row, scrolling
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.text import Label, heading

_WIDTH = 680
_MARGIN = 20
_MOST_LINES = 200
_MANY = 5
_LONGEST_LINE = 2000


def _gathered(lines: list[str]) -> list[str]:
    """The lines, with advice that ends many of them given once and first, lest it bury the rest."""
    alike: dict[str, list[str]] = {}
    for line in lines:
        alike.setdefault(line.rpartition("; ")[2], []).append(line)
    many = {advice: each for advice, each in alike.items() if len(each) > _MANY}
    once = [f"{each[0]}. The same goes for {len(each) - 1:,} more." for each in many.values()]
    return once + [line for line in lines if line.rpartition("; ")[2] not in many]


def show_report(anchor: QWidget, report: Report) -> None:
    body = column(gap=4)
    for title, every in report.sections.items():
        lines = _gathered(every)
        body.addWidget(heading(title))
        for line in lines[:_MOST_LINES]:
            short = line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}…"
            body.addWidget(Label(short, wrap=True))
        if len(lines) > _MOST_LINES:
            body.addWidget(Label(f"And {len(lines) - _MOST_LINES:,} more.", ink="quiet"))
        body.addSpacing(10)
    body.addStretch()
    area = scrolling(body)
    area.setFixedHeight(
        min(max(body.totalHeightForWidth(_WIDTH - 3 * _MARGIN), 0) + 4, anchor.height() - 220)
    )
    popover = Popover(anchor)
    done = Chip("Done", on_click=popover.close, look=Look.PRIMARY)
    hints = ["What a sheet could not take is kept on it as text."] if report.unclear else []
    hints += ["One undo takes the import back."] if report.changed else []
    summary = Label(f"Import: {report.summary}", size=17, bold=True, wrap=True)
    foot = row(Label(" ".join(hints), ink="quiet"), STRETCH, done)
    popover.open(column(summary, area, foot, gap=12), width=_WIDTH, margin=_MARGIN, focus=done)
