"""What a received file would change, the questions that it raises, and the button that accepts it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from rimward.exchange.character_file import CharacterFile, Sender
from rimward.operations.handover import accept
from rimward.queries.handover import Review, review
from rimward.queries.overview import overview_lines
from rimward.rules.characters.ledger import LedgerEntry
from rimward.rules.handover.changes import entry_words
from rimward.rules.handover.duplicates import PossibleDuplicate
from rimward.rules.handover.places import Place
from rimward.rules.handover.recounts import Recount
from rimward.rules.text import counted, listed
from rimward.ui.kit.widgets.chip import Chip, Choices, Look
from rimward.ui.kit.widgets.dialog import Dialog
from rimward.ui.kit.widgets.layout import STRETCH, Card, column, row, scrolling
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.runs import Run, Words, strong
from rimward.ui.kit.widgets.text import Label, heading, set_tip
from rimward.ui.parts.context import Context

_WIDTH = 720


def _describe(line: str) -> list[Run]:
    label, colon, change = line.partition(": ")
    return [strong(label + ":"), change] if colon else [Words(line)]


def _introduction(found: Review) -> list[str]:
    lines = overview_lines(found.character, found.book)
    return [f"{found.character.name} joins the party.", *(f"{name}: {fact}" for name, fact in lines.items())]


def _once_or_twice(pair: PossibleDuplicate) -> dict[str, bool]:
    if isinstance(pair.ours, LedgerEntry) and not pair.ours.purchase:
        return {"The same award: count it once": False, "Two awards: count both": True}
    return {"The same: count it once": False, "Not the same: count both": True}


def _counted_or_not(asked: Recount) -> tuple[str, dict[str, bool]]:
    who = "You have" if asked.is_ours else "The file has"
    deals = listed([entry_words(each) for each in asked.deals])
    return f"{who} {entry_words(asked.item)}, counted by hand. Does that allow for {deals}?", {
        f"Yes: {asked.once:,} in all": not asked.is_once,
        f"No: {asked.both:,} in all": asked.is_once,
    }


class _Question(NamedTuple):
    place: Place
    words: str
    # Each answer's words, and whether it takes the place.
    answers: tuple[tuple[str, bool], ...]


def _questions(found: Review, theirs: str) -> list[_Question]:
    conflicts = [
        (each.place, each.label, {f"Mine: {each.one}": False, f"{theirs}: {each.other}": True})
        for each in found.conflicts
    ]
    duplicates = [
        (
            each.place,
            f"You have {entry_words(each.ours)}, and the file has {entry_words(each.theirs)}.",
            _once_or_twice(each),
        )
        for each in found.duplicates
    ]
    recounts = [(each.place, *_counted_or_not(each)) for each in found.recounts]
    asked = conflicts + duplicates + recounts
    return [_Question(place, words, tuple(answers.items())) for place, words, answers in asked]


class ReviewDialog(Dialog):
    def __init__(self, parent: QWidget, context: Context, file: CharacterFile, found: Review) -> None:
        super().__init__(parent, "A character file")
        self._context, self._file = context, file
        self._taken: set[Place] = set()
        self._cards: dict[_Question, tuple[Card, Choices[bool]]] = {}
        self._changes: RunList[str] = RunList("Changes", _describe, wrap=True, empty="Nothing else changes.")
        whose = "the GM" if file.sender is Sender.GM else "the player"
        parts = [
            Label(file.character.name, size=22, bold=True),
            Label(f"From {whose}, sent {file.sent.date().isoformat()}", ink="quiet"),
        ]
        layout = column(column(*parts, gap=2), gap=10, margin=18)
        self._theirs = "The GM's" if file.sender is Sender.GM else "The player's"
        self._heading, self._asked = heading(""), column(STRETCH)
        self._area = scrolling(self._asked)
        layout.addWidget(self._heading)
        layout.addWidget(self._area)
        agree = Chip("Accept", on_click=self._accept, look=Look.PRIMARY)
        self._kept = Label("", ink="quiet")
        layout.addWidget(heading("What changes"))
        layout.addWidget(Card(column(self._changes), margin=8), 1)
        layout.addLayout(row((self._kept, 1), Chip("Not now", on_click=self.reject), agree))
        self.setLayout(layout)
        self._show(found)
        self.resize(900 if found.is_new else _WIDTH, 640 if self._cards or found.is_new else 480)
        self.open()
        agree.setFocus()

    def _card(self, asked: _Question) -> tuple[Card, Choices[bool]]:
        choices = Choices(dict(asked.answers), partial(self._answer, asked.place))
        for answer, value in asked.answers:
            set_tip(choices.chips[value], answer)
        card = Card(column(Label(asked.words, bold=True, wrap=True), choices))
        self._asked.insertWidget(len(self._cards), card)
        return card, choices

    def _answer(self, place: Place, take: bool) -> None:
        taken = self._taken | {place} if take else self._taken - {place}
        found = review(self._context.campaign, self._file, taken)
        self._taken = taken
        self._show(found)

    def _show(self, found: Review) -> None:
        # An answer may raise another question, or do away with one.
        questions = _questions(found, self._theirs)
        for each in (each for each in questions if each not in self._cards):
            self._cards[each] = self._card(each)
        for each, (card, choices) in self._cards.items():
            card.setVisible(each in questions)
            choices.set_value(each.place in self._taken)
        self._heading.setText(f"{counted(len(questions), 'question')}: you both changed the same thing")
        for part in (self._heading, self._area):
            part.setVisible(bool(questions))
        # Their own height, for as long as that leaves room for what changes.
        self._area.setFixedHeight(min(max(self._asked.heightForWidth(_WIDTH - 60), 0), 330))
        others = "All your other changes" if found.undone else "Your own changes"
        self._kept.setText(f"{others} stay, and Undo takes it all back.")
        self._changes.set_values(
            [*found.notes, *_introduction(found)]
            if found.is_new
            else [*found.undone, *found.changes, *found.notes]
        )

    def _accept(self) -> None:
        done = accept(self._context.campaign, self._file, self._taken)
        sheet = done.character
        self.accept()
        self._context.sheet_wanted.emit(sheet.id)
        tell(self, f"{sheet.name} {'has joined the party' if done.is_new else 'is up to date'}.")


def offer(parent: QWidget, context: Context, file: CharacterFile, then: Callable[[str], object]) -> None:
    """Opens the review of a file that has news, and accepts any other at once.

    `then` is told what there is still to say, once the file has been dealt with.
    """
    found = review(context.campaign, file)
    if found.has_news:
        ReviewDialog(parent, context, file, found).finished.connect(lambda _: then(""))
    else:
        # What the other side has seen is still worth knowing, for the next merge.
        accept(context.campaign, file)
        then(f"The file has nothing new for {found.character.name}.")
