from tests.exchange.files import ROWS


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
