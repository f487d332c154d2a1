"""Is this race fair? Many races on a thread of their own, and each racer's chance as a bar."""

import sys
from random import Random
from threading import Event, Thread

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QGridLayout, QWidget

from rimward.errors import Refusal
from rimward.rules.race.scenario import Scenario
from rimward.rules.race.simulation import Fairness, simulate
from rimward.rules.race.validity import valid_scenario
from rimward.rules.text import percent
from rimward.rules.vehicles.vehicle import Stance
from rimward.ui.kit.widgets.chip import Chip, Choices
from rimward.ui.kit.widgets.dialog import Dialog
from rimward.ui.kit.widgets.layout import column, row
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.meter import Meter, progress_bar
from rimward.ui.kit.widgets.runs import quiet, strong
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.context import Context
from rimward.ui.parts.track import ink_of

RUNS = 3000
_POLL_MS = 80
# The window waits this long for Python's lock at each event; the usual 5 ms would make it stutter.
_TURN_SECONDS = 0.0002


class Simulation(Thread):
    """A thread that runs the scenario many times.

    It touches neither the campaign nor any widget, so either may go while it runs.
    """

    def __init__(self, scenario: Scenario, stance: Stance | None) -> None:
        super().__init__(daemon=True)
        self._scenario, self._stance = scenario, stance
        self.cancelled = Event()
        self.done = 0
        self.result: Fairness | None = None
        self.fault = "The simulation could not finish."

    def run(self) -> None:
        usual = sys.getswitchinterval()
        sys.setswitchinterval(_TURN_SECONDS)
        try:
            self.result = simulate(self._scenario, RUNS, Random(), self._stance, self._go_on)
        except Refusal as refusal:
            self.fault = str(refusal)
        finally:
            sys.setswitchinterval(usual)

    def _go_on(self, done: int) -> bool:
        self.done = done
        return not self.cancelled.is_set()

    def stop(self) -> None:
        self.cancelled.set()
        self.join()


class FairnessDialog(Dialog):
    def __init__(self, parent: QWidget, context: Context, scenario: Scenario) -> None:
        scenario = valid_scenario(scenario)
        super().__init__(parent, "Is this race fair?")
        self._scenario = scenario
        self.simulation: Simulation | None = None
        ways: dict[str, Stance | None] = {"As the app would play": None}
        ways |= {f"All: {scenario.stance_name(each)}": each for each in Stance}
        self._ways = Choices(ways, self._start)
        self._bars = [
            (Meter(ink_of(who), f"Wins of {racer.name}"), Line(align=Qt.AlignmentFlag.AlignRight))
            for who, racer in enumerate(scenario.field)
        ]
        chart = QGridLayout()
        chart.setSpacing(10)
        chart.setColumnStretch(1, 1)
        chart.setColumnMinimumWidth(2, 170 if scenario.vehicles else 60)
        for who, (racer, (bar, figures)) in enumerate(zip(scenario.field, self._bars, strict=True)):
            name = Label(racer.name, bold=True)
            name.setMaximumWidth(180)
            bar.setFixedHeight(14)
            for at, part in enumerate((name, bar, figures)):
                chart.addWidget(part, who, at)
        self._progress, self._verdict = progress_bar(), Label(wrap=True)
        self._progress.setRange(0, RUNS)
        self._progress.setAccessibleName("Races simulated")
        self._cancel = Chip("Cancel", on_click=self._stop)
        title = Label(f"{scenario.name}: each racer's chance to win", size=17, bold=True)
        foot = row((self._verdict, 1), self._cancel, Chip("Close", on_click=self.reject))
        self.setLayout(column(title, self._ways, chart, self._progress, foot, gap=14, margin=18))
        self.setMinimumWidth(640)
        self._poll = QTimer(self)
        self._poll.timeout.connect(self._show)
        self.finished.connect(self._stop)
        context.destroyed.connect(self.reject)
        self._start(None)
        self.show()

    def _start(self, stance: Stance | None) -> None:
        self._stop()
        self._ways.set_value(stance)
        self.simulation = Simulation(self._scenario, stance)
        self.simulation.start()
        self._poll.start(_POLL_MS)
        self._show()

    def _stop(self) -> None:
        if self.simulation:
            self.simulation.stop()
            self._show()

    def _show(self) -> None:
        assert self.simulation
        running, done = self.simulation.is_alive(), self.simulation.done
        result = self.simulation.result
        self._cancel.setVisible(running)
        self._progress.setValue(done)
        for who, (bar, figures) in enumerate(self._bars):
            bar.set_value(round(result.win[who] * RUNS) if result else 0, RUNS)
            finishes = f"finishes {percent(result.finish[who])}" if result and self._scenario.vehicles else ""
            figures.set_runs(strong(percent(result.win[who]) if result else "…"), quiet(finishes, 12))
        if running:
            self._verdict.setText(f"{done:,} of {RUNS:,} races…")
        else:
            self._poll.stop()
            self._verdict.setText(self._in_words(result) if result else self.simulation.fault)

    def _in_words(self, result: Fairness) -> str:
        best, field = max(result.win), self._scenario.field
        nobody = f" Nobody finishes {percent(result.nobody)}." if result.nobody else ""
        return (
            f"{field[result.win.index(best)].name} wins {percent(best)} of {result.runs:,} races."
            f" In an even field each would win {percent(1 / len(field))}.{nobody}"
        )
