import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog

from rimward.errors import Refusal
from rimward.queries.characters import portrait
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.parts.sheet.portrait import read_portrait
from rimward.ui.screens.characters.screen import CharactersScreen
from tests.helpers.driving import click, popover
from tests.helpers.fixtures import add


def picture(path, width, height):
    image = QImage(width, height, QImage.Format.Format_Mono)
    image.fill(0)
    assert image.save(str(path))
    return path


def test_a_picture_is_chosen_refused_and_removed(show, campaign, tmp_path, monkeypatch):
    kessa = add(campaign, "Kessa")
    screen = show(CharactersScreen, campaign)
    path = picture(tmp_path / "face.png", 1024, 600)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    click(screen, "Portrait")
    assert QImage.fromData(portrait(campaign, kessa)).size().toTuple() == (512, 300)
    path.write_text("words")
    click(screen, "Portrait")
    click(popover(), "Choose another")
    assert "face.png is not a picture" in current_message(screen)
    assert portrait(campaign, kessa)
    click(screen, "Portrait")
    click(popover(), "Remove")
    assert portrait(campaign, kessa) is None


def test_a_photograph_is_turned_upright(qapp, tmp_path):
    path = picture(tmp_path / "p.jpg", 40, 20)
    # An Exif block whose only entry is orientation 6: turned a quarter clockwise.
    exif = b"Exif\0\0MM\0*" + bytes.fromhex("00000008 0001 0112 0003 00000001 00060000 00000000")
    data = path.read_bytes()
    path.write_bytes(data[:2] + b"\xff\xe1" + (len(exif) + 2).to_bytes(2) + exif + data[2:])
    assert QImage.fromData(read_portrait(path)).size().toTuple() == (20, 40)


def test_a_sliver_keeps_a_pixel(qapp, tmp_path):
    assert QImage.fromData(read_portrait(picture(tmp_path / "s.png", 4000, 1))).size().toTuple() == (512, 1)


def test_huge_and_missing_files_are_refused(qapp, tmp_path):
    with (tmp_path / "big.png").open("wb") as file:
        file.truncate(41_000_000)
    picture(tmp_path / "wide.png", 8000, 8000)
    for name, why in (("big.png", "40 MB"), ("wide.png", "60 megapixels"), ("gone.png", "Cannot open")):
        with pytest.raises(Refusal, match=why):
            read_portrait(tmp_path / name)
