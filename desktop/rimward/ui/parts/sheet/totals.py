"""The band of totals. Each one opens to show its sources and be adjusted."""

from collections.abc import Sequence

from PySide6.QtWidgets import QSizePolicy

from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.stats import DEFENCES, Stat
from rimward.rules.mechanisms.does import Does
from rimward.rules.text import listed, within
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, Card, boxed, column, row, rule
from rimward.ui.kit.widgets.meter import Meter
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.room import is_small
from rimward.ui.kit.widgets.runs import Run, Words, quiet, strong
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import Label, heading, set_tip
from rimward.ui.parts.context import Context
from rimward.ui.parts.sheet.section import Section

_MOST_HARM = 9999
_BRIEF = {"Defence: melee": "Def: M", "ranged": "R", "Encumbrance": "Load"}


def _caption(text: str) -> Words:
    return Words(text.upper(), "quiet", bold=True, size=10)


class Total(Section):
    """One figure, as a button."""

    def __init__(self, context: Context, which: Stat, caption: str = "") -> None:
        super().__init__(context)
        self._which, self._caption, self._name = which, caption, which.called(context.book)
        self._chip = Chip(look=Look.FLAT, padding=6, name=f"Sources of {self._name}", on_click=self._explain)
        self.setLayout(row(self._chip))
        self._open: _Sources | None = None

    def refresh(self) -> None:
        character, which = self.character, self._which
        total = totals.stat(character, which)
        runs: list[Run] = [strong(str(total.value), size=17)]
        if which is Stat.ENCUMBRANCE_THRESHOLD:
            load = totals.encumbrance(character).value
            over = character.is_pc and load > total.value
            runs = [
                strong(f"{load}{'!' if over else ''}", "bad" if over else "text", 17),
                quiet(f"/ {total.value}"),
            ]
        elif which is Stat.WOUND_THRESHOLD and character.kind is Kind.MINION:
            runs = [
                quiet("/"),
                strong(str(totals.wound_limit(character)), size=17),
                quiet(f"{total.value} each", 11),
            ]
        elif not self._caption:
            runs.insert(0, quiet("/"))
        brief = _BRIEF.get(self._caption) if is_small(self) else None
        self._chip.set_runs(_caption(brief or self._caption), *runs)
        set_tip(
            self._chip,
            f"{self._name} {total.value}\n{total.words}\nClick to adjust it.".replace("\n\n", "\n"),
        )
        if self._open:
            self._open.refresh()

    def _explain(self) -> None:
        self._open = _Sources(self, self._which, self._name)
        self._open.closed.connect(self._shut)

    def _shut(self) -> None:
        self._open = None


class Silhouette(Total):
    """It shows only for one who is larger or smaller than a person."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, Stat.SILHOUETTE, "Silhouette")

    def refresh(self) -> None:
        super().refresh()
        self.setVisible(totals.stat(self.character, self._which).value != totals.given_base(self._which))


class _Sources(Popover):
    def __init__(self, owner: Section, which: Stat, name: str) -> None:
        super().__init__(owner)
        self._owner, self._which, self._name = owner, which, name
        self._title, self._sources = Label(size=15, bold=True), Label(ink="quiet", wrap=True)
        self._base = Stepper(
            "Base", low=-999, high=999, on_change=lambda n: self._set("bases", n - self._given)
        )
        self._by_hand = Stepper(
            "By hand", low=-999, high=999, on_change=lambda n: self._set("adjustments", n)
        )
        self._drop = Chip("Remove", name="Remove what was kept", on_click=lambda: self._set("kept_totals", 0))
        self._kept = boxed(row((Label(totals.KEPT, ink="quiet"), 1), self._drop))
        self._given = totals.given_base(which)
        self.refresh()
        self.open(
            column(self._title, self._sources, self._kept, rule(), row(self._base, self._by_hand, STRETCH)),
            width=320,
        )

    def refresh(self) -> None:
        character, which = self._owner.character, self._which
        total = totals.stat(character, which)
        self._title.setText(f"{self._name} {total.value}")
        lines = total.words or "Nothing adds to it yet."
        if which in DEFENCES:
            lines += f"\n\n{_defence_words(character, which)}"
        if which is Stat.ENCUMBRANCE_THRESHOLD and (load := totals.encumbrance(character)).value:
            lines += f"\n\nCarrying {load.value}\n" + totals.Total(0, load.sources[:20]).words
        self._sources.setText(lines)
        self._kept.setHidden(which not in character.kept_totals)
        self._base.set_value(character.bases.get(which, 0) + self._given)
        self._by_hand.set_value(character.adjustments.get(which, 0))
        if self.isVisible():
            self.fit()

    def _set(self, field: str, value: int) -> None:
        values = getattr(self._owner.character, field) | {self._which: value}
        self._owner.edit(
            self._name.lower(), merge=True, **{field: {key: n for key, n in values.items() if n}}
        )


def _defence_words(character: Character, which: Stat) -> str:
    """How a defence comes about, and what that leaves uncounted."""
    total = totals.stat(character, which)
    counted = dict(total.sources)
    setters = [each.holder.name for each in totals.in_force(character, Does.SETS_DEFENCE, which)]
    setters += ["Base"] if character.bases.get(which, 0) > 0 else []
    passed = [each for each in dict.fromkeys(setters) if each not in counted][:10]
    whole = sum(amount for _, amount in total.sources)
    said = [
        f"Of the things that set a defence, such as armour, only the best counts. "
        f"Whatever increases it comes on top, up to {totals.MAX_DEFENCE}.",
        f"Not counted: {listed(passed)}." if passed else "",
        f"The sum of {whole} stops at {total.value}." if whole > total.value else "",
    ]
    return "\n".join(filter(None, said))


class Harm(Section):
    """Wounds or strain against the threshold. `counts_down` shows what is left instead, as health."""

    def __init__(self, context: Context, which: Stat, *, counts_down: bool = False) -> None:
        super().__init__(context)
        self._which, self._counts_down = which, counts_down
        self._is_strain = which is Stat.STRAIN_THRESHOLD
        name = "Strain" if self._is_strain else "Health" if counts_down else "Wounds"
        low = -_MOST_HARM if counts_down else 0
        self._now = Stepper(name=name, low=low, high=_MOST_HARM, on_change=self._change)
        self._limit = Total(context, which)
        ink = "advantage" if self._is_strain else "good" if counts_down else "bad"
        self._meter = Meter(ink, f"{name} meter")
        self._title, self._name = heading(name), name
        bar = column(STRETCH, self._title, self._meter, STRETCH, gap=3)
        layout = row((bar, 1), self._now, self._limit, gap=6)
        card = Card(layout)
        layout.setContentsMargins(11, 4, 4, 4)
        self.setLayout(row(card))

    def refresh(self) -> None:
        character = self.character
        self.setVisible(character.has_strain or not self._is_strain)
        self._most = (
            totals.stat(character, self._which).value if self._is_strain else totals.wound_limit(character)
        )
        taken = character.strain if self._is_strain else character.wounds
        now, over = self._most - taken if self._counts_down else taken, taken > self._most
        self._now.set_value(now, marked=over)
        self._meter.set_value(now, self._most)
        self._title.setText(f"{self._name} · down" if over else self._name)
        self._title.set_ink("bad" if over else "quiet")
        self._limit.set_character(character)

    def _change(self, now: int) -> None:
        if self._counts_down:
            self.edit(
                "health", merge=True, wounds=self._most - within(now, -_MOST_HARM, self._most, "Health")
            )
        elif self._is_strain:
            self.edit("strain", merge=True, strain=now)
        else:
            self.edit("wounds", merge=True, wounds=now)


class Totals(Section):
    """The narrative game's band: wounds, strain, soak, defence, encumbrance and Force rating."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        harms = [Harm(context, Stat.WOUND_THRESHOLD), Harm(context, Stat.STRAIN_THRESHOLD)]
        groups: Sequence[Sequence[Total]] = (
            [Total(context, Stat.SOAK, "Soak")],
            [
                Total(context, Stat.MELEE_DEFENCE, "Defence: melee"),
                Total(context, Stat.RANGED_DEFENCE, "ranged"),
            ],
            [Total(context, Stat.ENCUMBRANCE_THRESHOLD, "Encumbrance")],
            [Total(context, Stat.FORCE_RATING, "Force")],
        )
        self._parts: list[Section] = [*harms, *(each for group in groups for each in group)]
        cards = [Card(row(*group, gap=0), margin=4) for group in groups]
        self.setLayout(row(*((each, 1) for each in harms), *cards, gap=6))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def refresh(self) -> None:
        for part in self._parts:
            part.set_character(self.character)
