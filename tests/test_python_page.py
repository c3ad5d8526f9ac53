import re
from pathlib import Path

from tilesight import api, scoring, vision
from tilesight.scoring import sheet

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")


def test_every_public_name_is_documented():
    names = [name for package in (scoring, sheet, vision, api) for name in package.__all__]
    assert [name for name in names if f"`{name}`" not in PAGE] == []


def test_the_examples_run(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    riichi = (ROOT / "docs" / "riichi.md").read_text(encoding="utf-8")
    for example in re.findall(r"```python\n(.*?)```", PAGE + riichi, re.DOTALL):
        exec(example, {})
    assert "Wins with" in capsys.readouterr().out
