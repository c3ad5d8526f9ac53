"""The rule sets, house rules, and an example of each pattern."""

import base64
from typing import Annotated, Any, NamedTuple

from tilesight.api.routes import route
from tilesight.base.errors import TilesightError
from tilesight.base.inputs import MAX_JSON_LENGTH, decode
from tilesight.base.messages import message
from tilesight.base.messages.text import Text, quoted
from tilesight.base.schema import SPARSE, DocumentedAs, Expected, ReadBy, schema
from tilesight.scoring.examples import WorkedExample, worked_example
from tilesight.scoring.rules.house.files import house_rules_data, refuse_too_large
from tilesight.scoring.rules.in_force import rules_as_json
from tilesight.scoring.rules.loading import OptionalRules, read_rules
from tilesight.scoring.rules.registry import RULE_NAMES, built_in, rule_name
from tilesight.scoring.rules.ruleset import RuleSet

_HOUSE_RULES = {"extends": "hong-kong", "minimum": 1, "stakes": {"unit": 0.5}}


def _from_base64(file: Any) -> bytes:
    try:
        return base64.b64decode(file, validate=True)
    except (TypeError, ValueError):
        raise Expected(message("rules_check.base64")) from None


@schema()
class RuleSets(NamedTuple):
    rules: list[RuleSet]


@schema()
class RuleSetName(NamedTuple):
    name: str
    """Any of its usual names, such as `hong-kong` or `hk`."""


@schema()
class RulesCheck(NamedTuple):
    rules: OptionalRules = None
    file: Annotated[bytes | None, ReadBy(_from_base64), DocumentedAs(str | None)] = None
    """In its place, a TOML or JSON file's contents in base64."""


@schema()
class CheckedRules(NamedTuple):
    rules: Any
    """The same rules as JSON: a name, or an object."""
    description: RuleSet
    encoding: Annotated[str | None, SPARSE] = None
    """What a file that was not Unicode was read as."""
    note: Annotated[Text | None, SPARSE] = None
    """The same, as a sentence for people."""


@schema()
class ExampleRequest(NamedTuple):
    pattern: str
    """Its id."""
    rules: OptionalRules = None


@schema()
class FoundExample(NamedTuple):
    found: WorkedExample | None
    """Null if none of the reference's hands earns the pattern under these rules."""


@route("GET", "/v1/rules", "hands")
def list_rules() -> RuleSets:
    """Every rule set, with its patterns, options and stakes."""
    return RuleSets([built_in(name) for name in RULE_NAMES])


@route(
    "POST",
    "/v1/rules/check",
    "hands",
    examples={"house_rules": {"rules": _HOUSE_RULES}},
    max_json_bytes=2 * MAX_JSON_LENGTH,
)
def check_rules(request: RulesCheck) -> CheckedRules:
    """Checks house rules, given as `rules` or as a file's contents, and describes the game that they make."""
    if request.file is None:
        rules = request.rules or read_rules(None)  # which refuses
        return CheckedRules(rules_as_json(rules), rules)
    refuse_too_large(request.file)
    saved = decode(request.file, "bad_rules")
    rules = read_rules(house_rules_data(saved.text.encode()))
    return CheckedRules(rules_as_json(rules), rules, saved.encoding, saved.note)


@route(
    "POST",
    "/v1/rules/example",
    "hands",
    examples={"house_rules": {"rules": _HOUSE_RULES, "pattern": "all_pungs"}},
)
def find_example(request: ExampleRequest) -> FoundExample:
    """A hand that earns a pattern under a rule set or house rules, with its score there."""
    rules = request.rules or built_in(RULE_NAMES[0])
    for pattern in rules.patterns:
        if pattern.id == request.pattern:
            return FoundExample(worked_example(rules, pattern))
    unknown = message("rules.no_pattern").format(name=quoted(request.pattern))
    raise TilesightError("unknown_pattern", unknown, ["pattern"])


@route("GET", "/v1/rules/{name}", "hands", refusals=(404,))
def get_rules(request: RuleSetName) -> RuleSet:
    """One rule set, with a description and an example of each pattern."""
    try:
        return built_in(rule_name(request.name))
    except TilesightError as error:
        raise TilesightError("not_found", error.message, ["name"]) from None
