"""`tilesight advise`, and what `score` explains."""

import re
import shlex
from pathlib import Path

from tilesight.scoring import advise

ROOT = Path(__file__).parents[2]
TWO_PAIRS = "123m456p789s11225z"


def lines_of(text):
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def test_the_json_is_that_of_python_and_gone_may_be_repeated(tilesight):
    run = tilesight("advise", TWO_PAIRS, "--rules", "hk", "--gone", "1z", "--gone", "2z 9p", "--json")
    assert run.lines == [advise(TWO_PAIRS, "hong-kong", gone="12z 9p").to_json()]


def test_a_hand_that_cannot_be_helped_does_not_stop_the_others(tilesight):
    run = tilesight("advise", "123m", ROOT / "examples" / "mahjong.jpg", TWO_PAIRS, "--json")
    refused, photo, typed = run.lines
    assert (run.status, refused["error"]["code"], photo["shanten"], typed["shanten"]) == (
        1,
        "bad_hand",
        -1,
        0,
    )


def test_score_keeps_its_verdict_and_points_to_advise(tilesight):
    out = tilesight("score", TWO_PAIRS, "--rules", "hong-kong").out
    assert "False win" in out
    assert "tilesight advise" in out
    assert "tilesight advise" not in tilesight("score", "123m456p789s11122z").out


def test_the_manuals_commands_print_what_it_shows(tilesight):
    page = (ROOT / "docs" / "advice.md").read_text(encoding="utf-8")
    sessions = re.findall(r"```console\n\$ tilesight (.*?)\n(.*?)```", page, re.DOTALL)
    assert len(sessions) == 3
    for command, shown in sessions:
        printed = iter(lines_of(tilesight(*shlex.split(command)).out))
        assert [line for line in lines_of(shown) if line != "…" and line not in printed] == []


def test_the_manuals_python_runs():
    page = (ROOT / "docs" / "advice.md").read_text(encoding="utf-8")
    (block,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    exec(block.replace("photo.jpg", str(ROOT / "examples" / "mahjong.jpg")), {})
