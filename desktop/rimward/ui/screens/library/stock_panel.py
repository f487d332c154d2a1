"""One entry of the bestiary: its stat block, and what can be made of it."""

from collections.abc import Callable
from functools import partial
from operator import call

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from rimward.operations.bestiary import file_under, make_named_npc, move_out_of_bestiary
from rimward.operations.characters import copy_to_scene, delete_character
from rimward.operations.encounter_ships import add_ship
from rimward.operations.encounters import add_copy, add_encounter
from rimward.operations.stand_ins import copy_to_hangar
from rimward.operations.vehicles import delete_vehicle
from rimward.queries.bestiary import is_the_campaigns
from rimward.queries.encounters import encounters
from rimward.rules.bestiary.card import tier_name
from rimward.rules.characters.character import Character, Kind
from rimward.rules.combat.encounter import Encounter
from rimward.rules.limits import MAX_NUMBER
from rimward.rules.text import clean_name
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.ui.kit.widgets.avatar import Avatar
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.clipboard import copy_as
from rimward.ui.kit.widgets.fields import LineField, commit_typing
from rimward.ui.kit.widgets.layout import STRETCH, Card, Flow, Repeater, boxed, column, row, rule, scrolling
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.reading_area import ReadingArea
from rimward.ui.kit.widgets.runs import quiet
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import Label, heading
from rimward.ui.parts.context import Context
from rimward.ui.parts.editors.words import dotted
from rimward.ui.screens.library.stock_text import figures_of, sections_of, skills_of

Action = Option[Callable[[], object]]


class _Figure(Card):
    def __init__(self) -> None:
        self.number, self.label = Label(size=18, bold=True), Label(ink="quiet", size=11)
        for each in (self.number, self.label):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        super().__init__(column(self.number, self.label, gap=0), margin=3)


class _Section(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title, lines = heading(""), column(gap=6)
        self.setLayout(column(self.title, lines, gap=4))
        self.lines = Repeater(lines, lambda _: Line(wrap=True))


class StockPanel(Card):
    entry: Character | Vehicle

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._campaign, self._shown_id = context, context.campaign, ""
        self._avatar, self._name = Avatar(40), Label(size=20, bold=True)
        self._about = Label(ink="quiet", size=12)
        self._size: Stepper = Stepper(
            "Group of", name="Minions", low=1, high=MAX_NUMBER, on_change=lambda n: self._size.set_value(n)
        )
        self._use = Chip(on_click=self.bring_in, look=Look.PRIMARY)
        self._fight = Chip("To an encounter", quiet("▾"), on_click=self._ask_encounter)
        self._named = Chip(on_click=self._ask_name)
        self._more = Chip("More", quiet("▾"), on_click=self._ask_more, look=Look.FLAT, padding=6)
        bands, skills, sections = (row(gap=4), row(gap=4)), Flow(gap=4), column(gap=12)
        self._skills_title, self._skills_box = heading("Skills"), boxed(skills)
        self._tags = LineField("Tags", self._file, placeholder="None. Part them with commas", bare=True)
        self._sources = LineField("Sources", self._file, placeholder="None", bare=True)
        tags, sources = Label("Tags", ink="quiet", size=11), Label("Sources", ink="quiet", size=11)
        filing = row(tags, (self._tags, 3), sources, (self._sources, 2), gap=2)
        skilled = column(self._skills_title, self._skills_box, gap=4)
        self._area = scrolling(column(column(*bands, gap=4), skilled, sections, STRETCH, gap=12))
        ReadingArea(self._area, "Stat block", lambda: f"{self._name.text()}\n{self._about.text()}")
        top = row(self._avatar, (column(self._name, self._about, gap=0), 1), self._size, gap=10)
        buttons = row(self._use, self._fight, self._named, STRETCH, self._more, gap=6)
        self.setLayout(column(top, (self._area, 1), rule(), filing, buttons, margin=12))
        self._bands = [Repeater(each, lambda _: _Figure()) for each in bands]
        self._skills = Repeater(skills, lambda _: Line())
        self._sections = Repeater(sections, lambda _: _Section())

    def show_entry(self, entry: Character | Vehicle) -> None:
        book, is_another = self._context.book, entry.id != self._shown_id
        self.entry, self._shown_id = entry, entry.id
        self._is_ours = is_the_campaigns(self._campaign, entry.id)
        self._avatar.set_value(entry.name, self._context.portrait(entry.id))
        self._name.setText(entry.name)
        self._show_kind(entry, is_another=is_another)
        for band, figures in zip(self._bands, figures_of(entry, book), strict=True):
            for box, (label, number) in band.pair(figures):
                box.label.setText(label)
                box.number.setText(number)
                copy_as(box, f"{label} {number}")
        for line, runs in self._skills.pair(skills_of(self._campaign, entry)):
            line.set_runs(*runs)
        for each in (self._skills_title, self._skills_box):
            each.setVisible(bool(self._skills.shown))
        for section, (title, paragraphs) in self._sections.pair(list(sections_of(entry, book).items())):
            section.title.setText(title)
            for line, runs in section.lines.pair(paragraphs):
                line.set_runs(*runs)
        for field, labels in ((self._tags, entry.tags), (self._sources, entry.sources)):
            field.set_value("; ".join(labels) if field is self._sources else ", ".join(labels))
            field.setReadOnly(not self._is_ours)
        self._more.setVisible(self._is_ours)
        if is_another:
            self._area.verticalScrollBar().setValue(0)

    def _show_kind(self, entry: Character | Vehicle, *, is_another: bool) -> None:
        if isinstance(entry, Vehicle):
            self._about.setText(dotted("Vehicle", entry.model, "" if self._is_ours else "this computer's"))
            self._use.set_runs("Add to the hangar")
            self._named.set_runs("Name one…")
        else:
            self._about.setText(
                dotted(tier_name(entry.kind, self._context.book), entry.species, entry.concept)
            )
            self._use.set_runs("Add to the scene")
            self._named.set_runs("Make a named NPC…")
            if is_another:
                self._size.set_value(entry.group_size)
        self._skills_title.setText("Group skills" if self._is_a_minion else "Skills")
        self._size.setVisible(self._is_a_minion)

    @property
    def _is_a_minion(self) -> bool:
        return isinstance(self.entry, Character) and self.entry.kind is Kind.MINION

    @property
    def _group(self) -> int | None:
        commit_typing(self)
        return self._size.value if self._is_a_minion else None

    def bring_in(self) -> None:
        """Puts a copy in the scene, or for a vehicle in the hangar."""
        if isinstance(self.entry, Vehicle):
            tell(self._use, f"{copy_to_hangar(self._campaign, self.entry).name} is on the Vehicles screen.")
        else:
            tell(
                self._use,
                f"{copy_to_scene(self._campaign, self.entry.id, self._group).name} is in the scene.",
            )

    def _ask_encounter(self) -> None:
        fights = sorted(encounters(self._campaign), key=lambda each: not each.running)
        options = [Option[Encounter | None](e.name, e, [quiet("running", 12)] * e.running) for e in fights]
        OptionList(self._fight, [*options, Option("A new encounter", None)], self._join)

    def _join(self, fight: Encounter | None) -> None:
        entry, size = self.entry, self._group
        with self._campaign.step(f"Add {entry.name}"):
            fight = fight or add_encounter(self._campaign, "Unnamed encounter")
            if isinstance(entry, Vehicle):
                add_ship(self._campaign, fight.id, copy_to_hangar(self._campaign, entry).id)
            else:
                add_copy(self._campaign, fight.id, entry.id, size=size)
        tell(self._fight, f"A copy of {entry.name} is in {fight.name}.")

    def _ask_name(self) -> None:
        entry, popover, name = self.entry, Popover(self._named), LineField("Name")

        def make() -> None:
            if isinstance(entry, Vehicle):
                made = copy_to_hangar(self._campaign, entry, clean_name(name.text())).id
            else:
                made = make_named_npc(self._campaign, entry.id, name.text()).id
            popover.close()
            self._context.sheet_wanted.emit(made)

        done = Chip("Make", on_click=make, look=Look.PRIMARY)
        name.returnPressed.connect(done.click)
        hint = Label(f"With the stat block of {entry.name}.", ink="quiet", wrap=True)
        popover.open(column(name, row((hint, 1), done)), width=360, focus=name)

    def _ask_more(self) -> None:
        commit_typing(self)
        entry = self.entry
        place = "Vehicles" if isinstance(entry, Vehicle) else "the cast"
        actions = [
            *(
                [Action("Edit the sheet…", partial(self._edit, entry))]
                if isinstance(entry, Character)
                else []
            ),
            Action(f"Move to {place}", partial(self._move_out, entry)),
            Action("Delete", partial(self._delete, entry)),
        ]
        OptionList(self._more, actions, call)

    def _edit(self, entry: Character) -> None:
        # Late, as the bestiary is read far more often than it is edited.
        from rimward.ui.screens.library.stock_editor import edit_stock

        edit_stock(self, self._context, entry)

    def _move_out(self, entry: Character | Vehicle) -> None:
        move_out_of_bestiary(self._campaign, entry.id)
        self._context.sheet_wanted.emit(entry.id)

    def _delete(self, entry: Character | Vehicle) -> None:
        (delete_vehicle if isinstance(entry, Vehicle) else delete_character)(self._campaign, entry.id)
        tell(self.window(), f"{entry.name} is in the bin. Undo or Edit › Bin brings it back.")

    def _file(self, _: str) -> None:
        file_under(
            self._campaign, self.entry.id, self._tags.text().split(","), self._sources.text().split(";")
        )
