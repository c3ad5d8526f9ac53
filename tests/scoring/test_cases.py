import json

import pytest

from tilesight.base.schema import write
from tilesight.scoring import score_request

# Two lines add the concealed hand where other lines, and our rules, absorb it. No scorer can pass them all.
# By file and line: our total, and the pattern that absorbs nothing in that line's source.
DISPUTED = {
    ("hong-kong", 115): (4, "seven_pairs"),
    ("taiwan", 46): (17, "earthly_hand"),
}


def read_cases(outside_data, name):
    return [json.loads(line) for line in outside_data(f"rules/{name}-cases.jsonl").read_text().splitlines()]


@pytest.mark.parametrize(
    ("name", "lines"), [("mcr", 5001), ("xiangqi", 17), ("sichuan", 600), ("hong-kong", 139), ("taiwan", 121)]
)
def test_every_published_case_gives_its_verdict_total_and_payments(outside_data, name, lines):
    cases = read_cases(outside_data, name)
    differing = {}
    for number, case in enumerate(cases, 1):
        report = score_request(case["request"])
        expected = {field: value for field, value in case["expect"].items() if field != "patterns"}
        if {field: write(getattr(report, field)) for field in expected} != expected:
            differing[name, number] = report.total
    assert len(cases) == lines
    assert differing == {place: total for place, (total, _) in DISPUTED.items() if place[0] == name}


@pytest.mark.parametrize(("name", "number"), DISPUTED)
def test_a_house_rule_gives_a_disputed_case_its_sources_total(outside_data, name, number):
    case = read_cases(outside_data, name)[number - 1]
    case["request"]["rules"]["patterns"][DISPUTED[name, number][1]] = {"excludes": []}
    assert score_request(case["request"]).total == case["expect"]["total"]
