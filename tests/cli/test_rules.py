from pathlib import Path

from tilesight.scoring import RULE_NAMES, rules_catalogue

ROOT = Path(__file__).parents[2]


def test_the_rule_sets_are_listed(tilesight):
    assert [line.split()[0] for line in tilesight("rules").out.strip().splitlines()[1:]] == list(RULE_NAMES)
    assert tilesight("rules", "--json").lines == [rules_catalogue()]


def test_house_rules_show_their_own_values(tilesight):
    out = tilesight("rules", ROOT / "examples" / "hong-kong-family.toml").out
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert "6 Full Flush 清一色 Every tile is of one suit, with no wind or dragon." in lines
    assert "1, off No Flowers 無花 The winner has no flower and no season." in lines
    assert any(line.startswith('discard "shared"') for line in lines)


def test_a_terminal_gets_tables_that_fit(tilesight, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("NO_COLOR", "1")
    assert max(map(len, tilesight("rules", "taiwan").out.splitlines())) <= 80


def test_the_tables_in_the_docs_are_current(tilesight):
    page = (ROOT / "docs" / "patterns.md").read_text(encoding="utf-8")
    assert tilesight("rules", "--markdown").out == page, "run: tilesight rules --markdown > docs/patterns.md"


def test_riichi_shows_the_names_that_players_use_and_what_an_open_hand_gets(tilesight):
    lines = [" ".join(line.split()) for line in tilesight("rules", "riichi").out.splitlines()]
    assert any(line.startswith("6 / 5 Full Flush Chinitsu · 清一色") for line in lines)
    assert any(line.startswith("1, closed All Chows Pinfu") for line in lines)
    assert any(line.startswith("players 4") for line in lines)
