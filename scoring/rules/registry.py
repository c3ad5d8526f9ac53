"""The built-in rule sets, by name. Each is a module of `builtin/` with `OPTIONS` and `build(settings)`."""

from functools import cache
from importlib import import_module

from tilesight.base.errors import TilesightError
from tilesight.base.inputs import keyword, nearest
from tilesight.base.messages import message
from tilesight.base.messages.text import quoted
from tilesight.scoring.rules.options import Settings, Value
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.rules.sections import with_sections

_USUAL_NAMES = {
    "mcr": "guobiao guo-biao gb chinese-official 国标 國標 中国",
    "mcr-wmo": "wmo",
    "classic": "traditional 传统 傳統",
    "hong-kong": "hk hongkong hkos cantonese 香港 港式 港麻 港雀",
    "taiwan": "tw taiwanese 台湾 台灣 臺灣 台麻 台式 十六张 十六張 台湾十六张 台灣十六張",
    "riichi": "japanese japan reach jp 日麻 日本 日式 立直 リーチ",
    "riichi-3": "riichi3 sanma 三麻 三人麻雀 三人打ち 三人日麻",
    "xiangqi": "xiangqi-56 象棋",
    "xiangqi-32": "xiangqi32",
    "sichuan": "szechuan sbr bloody xuezhan 四川 川麻 血战 血戰 血战到底 血戰到底",
}
RULE_NAMES = tuple(_USUAL_NAMES)

_MODULES = {"riichi-3": "riichi.three"}
_WORDS_FOR_MAHJONG = ("", "_mahjong", "麻将", "麻將", "麻雀")
_BY_KEYWORD = {
    keyword(usual) + ending: name
    for name, others in _USUAL_NAMES.items()
    for usual in (name, *others.split())
    for ending in _WORDS_FOR_MAHJONG
}


def is_rule_name(text: str) -> bool:
    return keyword(text) in _BY_KEYWORD


def rule_name(typed: object) -> str:
    """The name in `RULE_NAMES` for any of a rule set's usual names."""
    if (word := keyword(typed)) in _BY_KEYWORD:
        return _BY_KEYWORD[word]
    closest = _BY_KEYWORD[nearest(word, _BY_KEYWORD)]
    unknown = message("house_rules.unknown")
    raise TilesightError(
        "unknown_rules", unknown.format(name=quoted(typed), nearest=closest, names=", ".join(RULE_NAMES))
    )


def build(name: str, chosen: dict[str, Value], patterns_off: frozenset[str]) -> RuleSet:
    module = import_module(f"tilesight.scoring.rules.builtin.{_MODULES.get(name, keyword(name))}")
    rules: RuleSet = module.build(Settings(module.OPTIONS, chosen, patterns_off))
    return with_sections(rules)


@cache
def built_in(name: str) -> RuleSet:
    return build(name, {}, frozenset())
