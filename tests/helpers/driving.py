"""Uses the window as a person would: finds controls by their names, clicks and types."""

from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QLineEdit, QPlainTextEdit, QWidget

from rimward.queries.characters import character, everyone
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.meter import Bar
from rimward.ui.shell.actions import MENUS
from rimward.ui.shell.screens import CHARACTERS

ACTIONS = [action for menu in MENUS.values() for action in menu if action]
_WITH_WORDS = (QLabel, Line, QAbstractButton)


def settle():
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QApplication.processEvents()


def popover():
    settle()
    assert QApplication.activePopupWidget(), "no popover is open"
    return QApplication.activePopupWidget()


def dialog():
    settle()
    assert QApplication.activeModalWidget(), "no dialog is open"
    return QApplication.activeModalWidget()


def shown(root, kind=QWidget):
    settle()
    return [each for each in root.findChildren(kind) if each.isVisible()]


def find(root, name, kind=QWidget):
    """The visible control with this accessible name or, failing that, the only one whose name starts so."""
    controls = shown(root, kind)
    found = [each for each in controls if each.accessibleName() == name]
    found = found or [each for each in controls if each.accessibleName().startswith(name)]
    assert len(found) == 1, (
        f"{len(found)} named {name!r} among {[each.accessibleName() for each in controls]}"
    )
    return found[0]


def click(root, name=None, button=Qt.MouseButton.LeftButton):
    target = find(root, name, QAbstractButton) if name else root
    assert target.isEnabled(), f"{name} is disabled"
    QTest.mouseClick(target, button)
    settle()


def press(widget, key, modifier=Qt.KeyboardModifier.NoModifier):
    QTest.keyClick(widget, key, modifier)
    settle()


def type_into(root, name, text, *, enter=True):
    """Replaces the text of a field."""
    field = next((each for each in shown(root, QPlainTextEdit) if each.accessibleName() == name), None)
    field = field or find(root, name, QLineEdit)
    field.setFocus()
    field.selectAll()
    QTest.keyClick(field, Qt.Key.Key_Delete)
    if text.isascii() and text.isprintable():
        _type(field, text)
    else:
        QApplication.clipboard().setText(text)
        field.paste()
    if enter and isinstance(field, QLineEdit):
        QTest.keyClick(field, Qt.Key.Key_Return)
    settle()
    return field


def _type(field, text):
    """The middle of a long line comes as one key, as from an input method, so it is answered only once."""
    if len(text) > 4 and isinstance(field, QLineEdit) and not field.validator():
        QTest.keyClicks(field, text[0])
        middle = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, text[1:-1])
        QApplication.sendEvent(field, middle)
        text = text[-1]
    QTest.keyClicks(field, text)


def pick(root, name, typed):
    """Opens a picker, types, and takes the first match."""
    click(root, name)
    type_into(popover(), "Type to search", typed)


def click_row(view, text):
    place = next(place for place in range(len(view.values)) if text in view.row_text(place))
    index = view.model().index(place, 0)
    view.scrollTo(index)
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(index).center())
    settle()


def reads(root):
    """All the words on view."""
    widgets = shown(root)
    lines = [each.text() for each in widgets if isinstance(each, _WITH_WORDS)]
    lists = (each for each in widgets if isinstance(each, RunList))
    lines += [f"{each.title}\n{each.figures}" for each in shown(root, Bar)]
    lines += [each.row_text(place) for each in lists for place in range(len(each.values))]
    return "\n".join(filter(None, lines))


def menu(window, label):
    """Chooses a menu item by its label."""
    item = next(item for action, item in window.menu_items.items() if action.label.startswith(label))
    assert item.isEnabled(), f"{label} is disabled"
    item.trigger()
    settle()


def shortcut(window, keys):
    QTest.keySequence(window, QKeySequence(keys))
    settle()


def open_sheet(window, name, tab=None):
    """Gives a function that reads the stored character."""
    who = next(each.id for each in everyone(window.campaign) if each.name.startswith(name))
    if tab and not window.for_player and not (screen := window.workspace.view_of(CHARACTERS)).isVisible():
        # Or the skills would be laid out on the way.
        screen.sheet.show_tab(tab)
    window.context.sheet_wanted.emit(who)
    if tab:
        click(window, tab)
    return partial(character, window.campaign, who)


def pick_combatant(root, name, typed, way="a copy"):
    """Picks one of the cast for an encounter, and then how they join it."""
    pick(root, name, typed)
    type_into(popover(), "Type to search", way)
