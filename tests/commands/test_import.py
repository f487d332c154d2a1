import base64
import subprocess
import sys

from rimward.operations.samples import create_sample
from rimward.rules.games import GameKey
from tests.helpers.files import PILOT, ROWS


def test_import_makes_a_campaign_and_counts_what_it_did(shell, tmp_path):
    (tmp_path / "crew.csv").write_text(ROWS, encoding="utf-8")
    line = f"import '{tmp_path / 'new.rimward'}' '{tmp_path / 'crew.csv'}'"
    first = shell.json(line)
    assert (first["added"], first["updated"]) == (2, 0)
    assert first["notes"] == ["Not understood: Renée: Home: Café Órbita"]
    assert shell.text(line).startswith("2 unchanged.")


def test_a_broken_or_missing_file_leaves_no_campaign_behind(shell, tmp_path):
    (tmp_path / "bad.json").write_text("[{")
    for name in ("bad.json", "missing.csv"):
        assert name in shell.complaint(f"import '{tmp_path / 'new.rimward'}' '{tmp_path / name}'")
    assert [each.name for each in tmp_path.iterdir()] == ["bad.json"]


def test_an_open_campaign_is_refused(shell, campaign, tmp_path):
    (tmp_path / "crew.csv").write_text(ROWS, encoding="utf-8")
    assert "already open" in shell.complaint(f"import '{campaign.path}' '{tmp_path / 'crew.csv'}'")


def test_a_d20_export_starts_a_d20_campaign(shell, tmp_path):
    create_sample(tmp_path / "old.rimward", GameKey.D20)
    for kind in ("json", "csv"):
        shell.text(f"export '{tmp_path}/old.rimward' '{tmp_path}/all.{kind}'")
        assert shell.json(f"import '{tmp_path}/{kind}.rimward' '{tmp_path}/all.{kind}'")["added"]
        assert shell.json(f"show '{tmp_path}/{kind}.rimward'")["game"] == GameKey.D20


def test_a_large_portrait_does_not_load_qt(tmp_path):
    picture = base64.b64encode(b"BM" + bytes(200_000)).decode()
    text = PILOT.replace("</Character>", f"<Portrait>{picture}</Portrait></Character>")
    (tmp_path / "a.xml").write_text(text, encoding="utf-8")
    code = "import sys, rimward.cli as c; sys.exit(c.main(sys.argv[1:]) or 'PySide6' in sys.modules)"
    line = [sys.executable, "-c", code, "import", tmp_path / "a.rimward", tmp_path / "a.xml"]
    assert subprocess.run(line, check=False).returncode == 0


def test_the_encoding_can_be_named(shell, tmp_path):
    (tmp_path / "crew.csv").write_text("Name,Type\nFrançois,PC", encoding="mac-roman")
    line = f"import '{tmp_path / 'new.rimward'}' '{tmp_path / 'crew.csv'}'"
    assert "--encoding" in shell.complaint(line)
    assert "no encoding 'klingon'" in shell.complaint(f"{line} --encoding klingon")
    assert (
        "Western (Mac Roman), which gives François" in shell.json(f"{line} --encoding MacRoman")["notes"][0]
    )


def test_the_notes_give_both_values_and_the_options_that_choose_otherwise(shell, tmp_path):
    def bring(name, options=""):
        return shell.json(f"import '{tmp_path}/new.rimward' '{tmp_path / name}' {options}")

    for name, credits in (("a.csv", 5), ("b.csv", 9)):
        (tmp_path / name).write_text(f"Name,Credits\nKessa,{credits}", encoding="utf-8")
    bring("a.csv")
    shell.text(f"export '{tmp_path}/new.rimward' '{tmp_path}/old.json'")
    assert bring("b.csv", "--update-namesakes")["updated"] == 1
    notes = bring("old.json")["notes"]
    assert notes[-1] == "Not taken: Kessa · Credits: 9 here, 5 in the file" and "--take-exports" in notes[-2]
    assert bring("old.json", "--take-exports")["notes"] == ["Replaced: Kessa · Credits: was 9 here, is now 5"]
    assert "--update-namesakes" in bring("a.csv")["notes"][-1]
