"""The requests, command lines and programs of the manual, whose results are recorded for a release."""

import re
import shlex

from release import ROOT

PAGES = {page.name: page.read_text("utf-8") for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
OPEN_HAND = "[777z] 123456p 78p 55s +9p"
RIICHI = {"dora_indicators": "1p", "honba": 1, "riichi_sticks": 1}
DECLARED = RIICHI | {"ready_declared": True, "ippatsu": False, "ura_indicators": "none"}
HANDS = [
    ("mcr", OPEN_HAND, {}),
    ("mcr", "123m456p789s12345z", {}),
    ("mcr-wmo", "(5555m) (8888s) 123p 78s 99m +9s", {}),
    ("hong-kong", "[777z] 567m 123345p 2m +2m 15f", {}),
    ("taiwan", "[123m] 456789m 234p 567s 4z +4z", {"dealer_repeats": 2}),
    ("riichi", "406m 11p 68p 123678s +7p", DECLARED),
    ("riichi", "19m19p19s1234567z +1m", RIICHI | {"ready_declared": False}),
    ("riichi", "[777z] [0555p] 23488m34s +2s", RIICHI),
    ("sichuan", "[111m] 234567m 789p 5p +5p", {}),
    ("xiangqi", "[123r] 4445k +6k", {}),
]
KNOWN = {"seat_wind": "south", "round_wind": "east"}
SITUATIONS = [KNOWN | {"self_drawn": True}, KNOWN | {"discarder": "west"}]
OUTCOMES = [
    ("riichi", {"kind": "draw", "riichi": ["south"], "ready": ["south"]}),
    ("sichuan", {"kind": "kong", "seat": "south", "kong": "concealed"}),
    ("mcr", {"kind": "win", "seat": "south", "payments": [-27, 43, -8, -8]}),
]
COMMAND_LINES = """
score "[777z] 567m 123345p 2m +2m 15f" --seat south --round east --discarder west
score "406m 11p 68p 123678s +7p" --rules riichi --seat east --round south --discarder north \\
    --riichi --dora 1z --ura 3z --sticks 1 --counters 2
score "[0555p] 23488m34678s +2s" --rules riichi --seat south --round east --discarder west --dora 4p --lang ja
"""
HOUSE_HANDS = ["[777z] 123456p 78p 55p +9p", "[111m] [999m] 22233p 44s +4s"]
HOUSE_SITUATION = "--seat south --round east --self-drawn"


def programs():
    """Each page's Python examples, but for those that need a photo of the reader's own."""
    for name, page in PAGES.items():
        for program in re.findall(r"(?s)```python\n(.*?)```", page):
            if "import " in program and not re.search(r'"\w+\.jpg"', program):
                yield name, program


def house_rules():
    """The bytes of each house-rules file that is shown or shipped, by name."""
    shown = re.findall(r"(?s)```toml\n(.*?)```", PAGES["house-rules.md"])
    files = {f"manual-{number}.toml": text.encode() for number, text in enumerate(shown, 1)}
    named = 'extends = "hong-kong"\nname = "{}"\n\n[patterns]\n"清一色" = 9\n'
    files["big5.toml"] = named.format("陳婆婆家裡過年打麻將的規矩").encode("cp950")
    files["gbk.toml"] = named.format("陈奶奶家里过年打麻将的规矩").encode("gbk")
    return files | {file.name: file.read_bytes() for file in ROOT.glob("examples/*.toml")}


def requests():
    def post(path, body):
        return {"method": "POST", "path": path, "json": body}

    for rules, hand, said in HANDS:
        for situation in SITUATIONS:
            yield post("/v1/score", {"hand": hand, "rules": rules, "situation": situation | said})
    loose = {"hand": "777z 567m 123345p 22m", "claimed": "777z", "winning_tile": "2m"}
    yield post("/v1/score", loose | {"situation": SITUATIONS[0]})
    generated = {"hand_text": OPEN_HAND, "rules": {"extends": "hong-kong", "limit": -1, "no_limit": True}}
    yield post("/v1/score", generated | {"situation": SITUATIONS[0]})
    yield post("/v1/score", {"hand": "123m", "rules": "hong-kang"})
    yield post("/v1/rules/check", {"rules": {"extends": "hong-kong", "stakes": {"unit": "much"}}})
    yield from (post("/v1/game", {"rules": rules, "outcome": outcome}) for rules, outcome in OUTCOMES)
    sheet = {
        "kind": "tilesight-score-sheet",
        "format": 2,
        "rules": "mcr",
        "names": list("ABCD"),
        "entries": [],
    }
    for step in ({"action": "undo"}, {"action": "add", "entry": {"kind": "win", "answers": {"winner": "1"}}}):
        yield post("/v1/sheet/change", {"sheet": sheet, "step": step})
    yield from (post("/v1/sheet/open", {"sheet": sheet | bad}) for bad in ({"format": 99}, {"kind": "other"}))


def command_lines(house_files):
    lines = COMMAND_LINES.replace("\\\n", "").strip().splitlines()
    for file in house_files:
        text = file.read_bytes()
        has_wilds = b'extends = "classic"' in text and file.stem != "guangdong"
        extra = "--dora 1p" if b"riichi" in text else "--wilds 3z" if has_wilds else ""
        hands = ["[777z] [222m] 123456p 78s 55s +9s"] if b'extends = "taiwan"' in text else HOUSE_HANDS
        lines += [
            f'score "{hand}" --rules {file.relative_to(ROOT)} {HOUSE_SITUATION} {extra}' for hand in hands
        ]
    return [[*shlex.split(line), "--json"] for line in lines]
