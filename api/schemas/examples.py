"""The OpenAPI document's examples. Their scores come from the scorer itself."""

from typing import Any

from tilesight.scoring.sheet import ScoreSheet

HOUSE_RULES = {"extends": "hong-kong", "minimum": 1, "stakes": {"unit": 0.5}}

HANDS: dict[str, dict[str, Any]] = {
    "typed": {
        "hand": "[777z] 567m 123345p 2m +2m 15f",
        "rules": "hong-kong",
        "situation": {"seat_wind": "east", "round_wind": "east", "self_drawn": True},
    },
    "edited": {
        "hand": {
            "concealed": ["1p", "2p", "3p", "4p", "5p", "6p", "7p", "8p", "5s", "5s"],
            "melds": [{"kind": "pung", "tiles": ["7z", "7z", "7z"], "from": "left"}],
            "winning_tile": "9p",
            "bonus": [],
        },
        "situation": {"seat_wind": "south", "discarder": "east"},
    },
    "house_rules": {
        "hand": "123456789m 234p 9s +9s",
        "rules": HOUSE_RULES,
    },
    "grouped": {"hand": "777z 567m 123345p 22m", "claimed": "777z", "winning_tile": "2m"},
    "riichi": {
        "hand": "23405m 234p 23467s +8s",
        "rules": "riichi",
        "situation": {
            "seat_wind": "south",
            "discarder": "west",
            "ready_declared": True,
            "dora_indicators": "1s",
        },
    },
    "xiangqi": {"hand": "123r 7k +7k"},
}

SHEET_START: dict[str, Any] = {"rules": "mcr", "names": ["Ann", "Bo", "Cy", "Di"]}
SHEET = ScoreSheet.start(**SHEET_START).add({"kind": "draw"}).to_json()

_WIN = {"kind": "win", "hand": "[777z] 123456p 78p 55s +9p", "answers": {"winner": "2", "discarder": "0"}}
DRAFTS: dict[str, dict[str, Any]] = {
    "alone": {"hand": "[777z] 123456p 78p 55s +9p", "answers": {"seat_wind": "south", "self_drawn": "true"}},
    "on_a_sheet": {**_WIN, "sheet": SHEET},
}
SHEET_STEPS: dict[str, dict[str, Any]] = {
    "add": {"sheet": SHEET, "step": {"action": "add", "entry": _WIN}},
    "undo": {"sheet": SHEET, "step": {"action": "undo"}},
}

GAMES: dict[str, dict[str, Any]] = {
    "start": {"rules": "mcr"},
    "win": {
        "rules": "mcr",
        "game": {
            "format": 1,
            "dealer": 0,
            "round_wind": "east",
            "dealer_repeats": 0,
            "hands_played": 0,
            "finished": False,
            "seats": ["east", "south", "west", "north"],
            "totals": [0, 0, 0, 0],
            "barred": [],
        },
        "outcome": {"kind": "win", "seat": "east", "payments": [35, -8, -8, -19]},
    },
}
