"""The step that chooses an Obligation, a Duty or a Morality, and a motivation."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from rimward.rules.creation.commitment import BONUSES, PARTY_SIZES, Bonus, Commitment, Track
from rimward.rules.creation.making import STARTING_CREDITS
from rimward.rules.creation.origin import Origin
from rimward.rules.definitions.library import Library
from rimward.rules.definitions.motives import MotiveKind
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import folded, signed
from rimward.rules.trees.words import without_pages
from rimward.ui.kit.widgets.chip import Chip, Choices
from rimward.ui.kit.widgets.layout import STRETCH, Card, boxed, column, row
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.runs import quiet
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import Label, heading
from rimward.ui.parts.creation.pages import OriginPage, hint, name_field
from rimward.ui.parts.editors.ticks import Ticks

_NAMED = {Track.DUTY: MotiveKind.DUTY, Track.MORALITY: MotiveKind.STRENGTH}


class _MotiveField(QWidget):
    """A name that is typed, or taken from the library's list, with the library's text for it."""

    def __init__(self, name: str, catalogue: Library, on_change: Callable[[str], object]) -> None:
        super().__init__()
        self._catalogue, self._on_change, self._kind = catalogue, on_change, MotiveKind.MOTIVATION
        self._field = name_field(name, on_change, "")
        self._list = Chip("From the list", quiet("▾"), name=f"{name} from the list", on_click=self._offer)
        self._text = Label(ink="quiet", wrap=True)
        self.setLayout(column(row((self._field, 1), self._list), self._text, gap=4))

    def set_value(self, kind: MotiveKind, name: str) -> None:
        self._kind = kind
        self._field.setPlaceholderText(f"Type the {kind}, or choose one")
        self._field.set_value(name)
        self._field.complete_from(each.name for each in self._catalogue.motives_of(kind))
        known = next(
            (each for each in self._catalogue.motives_of(kind) if folded(each.name) == folded(name)), None
        )
        self._text.setText((without_pages(known.text) or known.source)[:600] if known else "")

    def _offer(self) -> None:
        found = self._catalogue.motives_of(self._kind)
        OptionList(
            self._list,
            [Option(e.name, e.name, [quiet(without_pages(e.text)[:80], 11)]) for e in found],
            self._on_change,
        )


class MotivesPage(OriginPage):
    def __init__(self, book: Rulebook, catalogue: Library, on_change: Callable[[Origin], object]) -> None:
        super().__init__(book, catalogue, on_change)
        self._tracks = Choices({each.value: each for each in Track}, self._set_track)
        self._name = _MotiveField("Its kind", catalogue, lambda name: self._edit(name=name))
        self._weakness = _MotiveField("Weakness", catalogue, lambda name: self._edit(weakness=name))
        self._size = Stepper("Starting size", high=100, on_change=self._set_size)
        self._party = Choices(PARTY_SIZES, self._set_size)
        self._sizes = boxed(row(self._size, Label("The usual for", ink="quiet"), (self._party, 1)))
        self._bonuses: Ticks[Bonus] = Ticks("", self._toggle, 5)
        self._total = Label(size=15, bold=True, wrap=True)
        self._motivation = _MotiveField("Motivation", catalogue, lambda name: self.change(motivation=name))
        parts = self._tracks, self._name, self._weakness, self._sizes, self._bonuses, self._total
        left = Card(
            column(
                heading("What binds the character"),
                hint("The GM says which of these the table plays with."),
                *parts,
                STRETCH,
                gap=12,
            ),
            margin=16,
        )
        right = Card(
            column(heading("Motivation"), hint("What keeps them going?"), self._motivation, STRETCH, gap=12),
            margin=16,
        )
        self.setLayout(row((left, 3), (right, 2)))

    def _edit(self, **changes: Any) -> None:
        self.change(commitment=replace(self.origin.commitment, **changes).checked())

    def _set_track(self, track: Track) -> None:
        if track is not self.origin.commitment.track:
            self.change(commitment=Commitment(track, size=self.origin.commitment.size))

    def _set_size(self, size: int) -> None:
        self._edit(size=size)

    def _toggle(self, bonus: Bonus) -> None:
        self.change(commitment=self.origin.commitment.toggled(bonus))

    def refresh(self) -> None:
        origin, now = self.origin, self.origin.commitment
        track, is_morality = now.track, now.track is Track.MORALITY
        self._tracks.set_value(track)
        self._name.setVisible(track is not Track.NONE)
        self._name.set_value(_NAMED.get(track, MotiveKind.OBLIGATION), now.name)
        self._weakness.setVisible(is_morality)
        self._weakness.set_value(MotiveKind.WEAKNESS, now.weakness)
        self._sizes.setVisible(track in (Track.OBLIGATION, Track.DUTY))
        self._size.set_value(now.size)
        self._party.set_value(now.size)
        sign = -1 if track is Track.DUTY else 1
        labels = {
            each: each.words + f" for {signed(sign * each.points)}" * bool(each.points)
            for each in BONUSES[track]
        }
        self._bonuses.title.setText(
            "Choose one" if is_morality else "Spend some of it" if sign < 0 else "Take on more"
        )
        self._bonuses.set_values(labels, now.bonuses)
        start = f"{origin.xp + now.xp} XP and {STARTING_CREDITS + now.credits:,} credits"
        self._total.setText(start if track is Track.NONE else f"{track} {now.value}, {start}")
        self._motivation.set_value(MotiveKind.MOTIVATION, origin.motivation)
