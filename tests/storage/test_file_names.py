import pytest

from rimward.storage.file_names import latest_copy, next_copy, safe_stem, unused_file


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("../up", "up"),
        ("???", "Campaign"),
        ("con", "Campaign con"),
        ("COM².x", "Campaign COM².x"),
        ("Conan.", "Conan"),
        ("🎲" * 80, "🎲" * 30),
    ],
)
def test_any_name_gives_a_file_name_that_every_system_accepts(name, stem):
    assert safe_stem(name) == stem


def test_a_fresh_copy_is_numbered_above_any_gap(tmp_path):
    (tmp_path / "Debt 3.rimward").touch()
    assert unused_file(tmp_path, "Debt").name == "Debt.rimward"
    assert latest_copy(tmp_path, "Debt").name == "Debt 3.rimward"
    assert next_copy(tmp_path, "Debt").name == "Debt 4.rimward"
