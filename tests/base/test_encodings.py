"""Files that are not Unicode are read rightly, and the reader is told what they were read as."""

import pytest

from tilesight.base.errors import TilesightError
from tilesight.base.inputs import decode
from tilesight.cli.main import main
from tilesight.scoring import load_rules

RULES = 'extends = "hong-kong"\r\nname = "{}"\r\n'
LEGACY = [
    ("うちのルール", "cp932", "Shift JIS"),
    ("週五麻將", "cp950", "Big5"),
    ("Règles générales", "cp1252", "Windows-1252"),
    ("周五麻将", "gbk", "GB18030"),
]


@pytest.mark.parametrize(("name", "codec", "called"), LEGACY)
def test_house_rules_keep_their_name_and_python_warns(tmp_path, name, codec, called):
    (tmp_path / "ours.toml").write_bytes(RULES.format(name).encode(codec))
    with pytest.warns(UnicodeWarning, match=f"read as {called}"):
        assert load_rules(tmp_path / "ours.toml").name == name


@pytest.mark.parametrize(("name", "codec", "called"), LEGACY)
def test_a_few_words_are_found_at_the_end_of_a_long_file(name, codec, called):
    text = "# The patterns that we play on Fridays\n" * 10_000 + RULES.format(name)
    assert decode(text.encode(codec)) == (text, called)


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("name", ["ours", "é", "東", "九蓮寶燈與大三元的規矩"])
def test_unicode_needs_no_remark(codec, name):
    assert decode(RULES.format(name).encode(codec)) == (RULES.format(name), None)


def test_what_is_no_text_is_refused():
    with pytest.raises(TilesightError, match="not text"):
        decode(bytes(range(256)) * 4)


def test_the_command_says_it_once_in_its_language(tmp_path, capsys):
    line = '{"hand": "123m456p789s 東東東 南南", "rules": {"extends": "mcr", "name": "うちのルール"}}\n'
    (tmp_path / "hands.jsonl").write_bytes(line.encode("cp932") * 3)
    with pytest.raises(SystemExit, match="0"):
        main(["score", "--batch", str(tmp_path / "hands.jsonl"), "--json", "--language", "ja"])
    out, err = capsys.readouterr()
    assert (out.count("うちのルール"), err.count("\n")) == (3, 1)
    assert "Shift JIS として" in err
