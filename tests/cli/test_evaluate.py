"""`tilesight eval` and `tilesight render`."""

import json
import shutil
from pathlib import Path

import pytest

from tilesight.cli.main import main

EXAMPLES = Path(__file__).parents[2] / "examples"


def run(capsys, *arguments):
    with pytest.raises(SystemExit) as raised:
        main([str(argument) for argument in arguments])
    printed = capsys.readouterr()
    return raised.value.code, printed.out, printed.err


def figures(capsys, *arguments):
    status, out, _ = run(capsys, "eval", *arguments, "--json")
    assert status == 0
    return json.loads(out)


def test_each_miss_is_put_down_to_a_stage(tmp_path, capsys):
    shutil.copy(EXAMPLES / "xiangqi.jpg", tmp_path)
    truths = {
        "right": "123r44456k",
        "naming": "123r44457k",
        "detection": "1237r44456k",
        "layout": "123r4456k",
    }
    lines = [
        json.dumps({"photo": "xiangqi.jpg", "set": name, "tiles": tiles}) for name, tiles in truths.items()
    ]
    (tmp_path / "hands.jsonl").write_text("\ufeff" + "\r\n".join(lines), "utf-8")
    result = figures(capsys, tmp_path / "hands.jsonl")
    assert (result["hands"], result["exact"], result["sets"]["right"]["exact"]) == (4, 1, 1)
    assert all(result["sets"][stage]["misses"][stage] == 1 for stage in ("naming", "detection", "layout"))
    assert "1/4 (25.0%)" in run(capsys, "eval", tmp_path / "hands.jsonl")[1]


def test_a_rendered_folder_is_measured_by_tile_and_by_hand(tmp_path, capsys):
    folder = tmp_path / "scenes"
    assert run(capsys, "render", folder, "--count", 4, "--game", "mahjong", "--seed", 3)[0] == 0
    assert figures(capsys, folder)["f1"] > 0.85
    assert figures(capsys, folder / "hands.jsonl", "--turn", 90)["groups"]["of"] == 2
    status, _, error = run(capsys, "render", folder)
    assert (status, "in use" in error) == (1, True)


def test_a_bad_line_is_named(tmp_path, capsys):
    (tmp_path / "hands.jsonl").write_text('\n{"photo": "a.jpg"}\n')
    status, _, error = run(capsys, "eval", tmp_path / "hands.jsonl")
    assert (status, error) == (1, "Error: Line 2 of 'hands.jsonl' is not a hand: it lacks 'tiles'.\n")


def test_real_hands(capsys, outside_data):
    result = figures(capsys, outside_data("photos/dev/hands.jsonl"))
    assert result["exact"] >= 0.85 * result["hands"]
    assert (result["invented_wins"], result["wrong_without_review"]) == (0, 0)
