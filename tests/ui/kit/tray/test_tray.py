import pytest
from PySide6.QtCore import QEvent, QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QColor, QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip

from rimward.rules.rolling.dice import Die
from rimward.ui.kit.theme import tokens
from rimward.ui.kit.tray.motion import DURATION
from rimward.ui.kit.tray.painting import AFTERGLOW
from rimward.ui.kit.tray.tray import Tray
from tests.helpers.trays import die_centre

POOL = [(Die.PROFICIENCY, 11), (Die.ABILITY, 3), (Die.DIFFICULTY, 7), (Die.D20, 16)]
FACES = [face for _, face in POOL]
LEFT = Qt.MouseButton.LeftButton


def is_ticking(tray):
    return any(timer.isActive() for timer in tray.findChildren(QTimer))


def ink(tray, position=0):
    """How many pixels in the middle of a bright die are printed in full."""
    image = tray.grab(
        QRect(die_centre(tray, position) - QPoint(22, 28), QPoint(22, 16) + die_centre(tray, position))
    )
    image = image.toImage()
    pixels = (image.pixelColor(x, y) for x in range(image.width()) for y in range(image.height()))
    return sum(pixel.value() < 45 for pixel in pixels)


@pytest.mark.parametrize("die", Die)
def test_every_face_tumbles_and_ends_on_top(tray, wait, landings, die):
    for face in range(len(die.faces)):
        tray.throw([(die, face)])
        seen = set()
        while tray.is_rolling():
            seen.update(tray.top_faces())
            wait(0.05)
        assert landings[-1] == [face]
        assert len(seen) > 2


@pytest.mark.parametrize("die", [die for die in Die if die.is_narrative])
def test_the_painted_top_has_print_unless_it_is_blank(tray, die):
    for face, letters in enumerate(die.faces):
        tray.throw([(die, face)], animate=False)
        image = tray.grab(QRect(die_centre(tray, 0) - QPoint(15, 25), QPoint(15, 5) + die_centre(tray, 0)))
        image = image.toImage()
        shades = [image.pixelColor(x, y).lightness() for x in range(30) for y in range(30)]
        assert (max(shades) - min(shades) > 60) == bool(letters), face


def test_a_throw_lands_by_itself_once_and_then_the_timer_stops(qtbot, tray, clock, landings):
    tray.throw(POOL)
    assert tray.is_rolling() and not landings
    with qtbot.waitSignal(tray.landed):
        clock.now += 1.5
    clock.now += AFTERGLOW
    qtbot.waitUntil(lambda: not is_ticking(tray))
    assert landings == [FACES]


def test_no_dice_land_from_the_event_loop(qtbot):
    tray = Tray()
    qtbot.addWidget(tray)
    tray.throw([], fixed="s")
    assert tray.is_rolling()
    qtbot.waitUntil(lambda: not tray.is_rolling())
    assert not is_ticking(tray)


def test_without_animation_the_dice_are_at_rest_at_once(tray, wait, landings):
    tray.throw(POOL, animate=False)
    assert tray.top_faces() == FACES
    assert not tray.is_rolling() and not is_ticking(tray)
    wait(5)
    assert not landings


@pytest.mark.parametrize(
    "interrupt", [Tray.skip, Tray.clear, Tray.hide, lambda tray: tray.throw(POOL[:1], animate=False)]
)
def test_an_interrupted_roll_lands_exactly_once(tray, wait, landings, interrupt):
    tray.throw(POOL)
    wait(0.4)
    interrupt(tray)
    assert landings == [FACES]
    assert not tray.is_rolling() and not is_ticking(tray)
    tray.skip()
    wait(5)
    assert landings == [FACES]


def test_a_listener_may_throw_again(tray, wait, landings):
    tray.landed.connect(lambda: len(landings) == 1 and tray.throw(POOL[:1]))
    tray.throw(POOL)
    wait(5)
    assert tray.is_rolling()
    wait(5)
    assert landings == [FACES, FACES[:1]]


def test_a_click_skips_a_roll_and_picks_a_die_at_rest(qtbot, tray, landings):
    picked = []
    tray.die_clicked.connect(picked.append)
    tray.throw(POOL)
    qtbot.mouseClick(tray, LEFT, pos=die_centre(tray, 2))
    assert (landings, picked) == ([FACES], [])
    qtbot.mouseClick(tray, LEFT, pos=die_centre(tray, 2))
    qtbot.mouseClick(tray, LEFT, pos=QPoint(2, 2))
    assert picked == [2]


@pytest.mark.parametrize(
    ("dice", "still"),
    [
        ([POOL[0], (Die.ABILITY, 5), *POOL[2:]], [0, 2, 3]),
        ([POOL[0], (Die.BOOST, 4), *POOL[1:]], [0, 2, 3, 4]),
    ],
    ids=["reroll", "forgotten die"],
)
def test_the_other_dice_lie_still_while_one_is_thrown(tray, wait, landings, dice, still):
    tray.throw(POOL, animate=False)
    before = {die: die_centre(tray, i) for i, (die, _) in enumerate(POOL)}
    tray.throw(dice, only=[1])
    while tray.is_rolling():
        assert all(tray.top_faces()[i] == dice[i][1] for i in still)
        wait(0.1)
    assert all(die_centre(tray, i) == before[dice[i][0]] for i in still)
    assert landings == [[face for _, face in dice]]


def test_resizing_during_and_after_a_roll(tray, wait, landings):
    tray.throw(POOL)
    for size in [(150, 70), (1, 1), (200, 900), (1280, 720), (640, 200)]:
        wait(0.4)
        tray.resize(*size)
        tray.grab()
    assert landings == [FACES]
    assert all(tray.rect().contains(die_centre(tray, i)) for i in range(len(POOL)))


@pytest.mark.parametrize(("face", "fades"), [(1, True), (11, False)], ids=["Success", "Triumph"])
def test_a_cancelled_symbol_fades_after_landing_but_a_triumph_does_not(tray, wait, face, fades):
    tray.throw([(Die.PROFICIENCY, face)], fixed="f")
    wait(DURATION)
    assert ink(tray) > 300
    wait(AFTERGLOW)
    assert ink(tray) == 0 if fades else ink(tray) > 300


@pytest.mark.parametrize("die", [Die.PROFICIENCY, Die.CHALLENGE])
def test_a_triumph_or_despair_flares(tray, wait, die):
    def red_beside_the_die():
        return tray.grab().toImage().pixelColor(die_centre(tray, 0) - QPoint(92, 0)).red()

    tray.throw([(die, 11)])
    wait(DURATION)
    plain = red_beside_the_die()
    wait(0.3)
    flare = red_beside_the_die()
    wait(AFTERGLOW)
    assert flare > red_beside_the_die() > plain


def test_the_felt_follows_the_theme(tray, monkeypatch):
    for theme in (tokens.DARK, tokens.LIGHT):
        monkeypatch.setattr(tokens, "_current", theme)
        middle = tray.grab().toImage().pixelColor(tray.rect().center())
        assert middle.lightness() == pytest.approx(QColor(theme.felt).lightness(), abs=4)


def test_the_dice_are_put_into_words_only_once_they_have_landed(tray):
    tray.throw(POOL[:2])
    assert tray.accessibleDescription() == "Rolling"
    tray.skip()
    assert tray.accessibleDescription() == "Proficiency: 1 Triumph; Ability: 2 Success"
    point = die_centre(tray, 1)
    QApplication.sendEvent(tray, QHelpEvent(QEvent.Type.ToolTip, point, tray.mapToGlobal(point)))
    assert ">Ability: 2 Success<" in QToolTip.text()
    QToolTip.hideText()


def test_a_cleared_tray_shows_its_hint(tray):
    bare = tray.grab().toImage()
    tray.throw(POOL, animate=False)
    tray.clear("Pick a skill")
    assert (tray.top_faces(), tray.accessibleDescription()) == ([], "Pick a skill")
    assert tray.grab().toImage() != bare
    tray.clear()
    assert tray.grab().toImage() == bare
