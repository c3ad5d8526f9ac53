"""One declaration gives the checks, the reply, the schema and the TypeScript type."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple

import pytest

from tilesight.api.contract.schemas import Schemas
from tilesight.api.contract.typescript import declarations
from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.base.schema import (
    FLAT,
    HIDDEN,
    JSON_TEXT,
    SPARSE,
    AtMost,
    DocumentedAs,
    Expected,
    Named,
    OneOf,
    Range,
    ReadBy,
    WrittenBy,
    read,
    schema,
    write,
)


def even(value):
    if value not in (0, 2):
        raise Expected(Text.plain("even"))
    return value // 2


@schema()
class Stake(NamedTuple):
    """What is played for.

    This paragraph is for those who read the code.
    """

    unit: Annotated[float, Range(0, 100)]
    """Of money."""
    giver: Annotated[Literal["east", "south"] | None, Named("from")] = None


@schema()
@dataclass(frozen=True)
class Cloth:
    colour: Annotated[str, OneOf(("dark-green", "blue"))] = "blue"

    @classmethod
    def from_json(cls, data):
        return cls(data) if isinstance(data, str) else read(cls, data, "bad_cloth", "cloth")


@schema("Table", properties=("title",))
@dataclass(frozen=True, kw_only=True)
class Seating:
    stake: Stake
    names: Annotated[tuple[Annotated[str, AtMost(3)], ...], AtMost(2)] = ()
    is_open: Annotated[bool, SPARSE] = False
    halves: Annotated[int, ReadBy(even), WrittenBy(lambda half: 2 * half), DocumentedAs(Literal[0, 2])] = 0
    cloth: Annotated[Cloth, FLAT] = Cloth()
    spare: Cloth | None = None
    sums: dict[str, int] = field(default_factory=dict)
    corner: Annotated[tuple[int, int] | None, JSON_TEXT, SPARSE] = None
    note: Annotated["NotImported", HIDDEN] = None  # noqa: F821

    @property
    def title(self) -> Text:
        """In the request's language."""
        return message("input.text")


def test_what_people_type_is_read():
    typed = {
        "Stake": {"UNIT": "０.５", "from": " East "},
        "is-open": "Yes",
        "names": ["Ann"],
        "halves": 2,
        "colour": "Dark Green",
        "spare": "red",
        "sums": {"Ann": 3.0},
        "corner": "[1, 2]",
    }
    assert read(Seating, typed) == Seating(
        stake=Stake(0.5, "east"),
        is_open=True,
        names=("Ann",),
        halves=1,
        cloth=Cloth("dark-green"),
        spare=Cloth("red"),
        sums={"Ann": 3},
        corner=(1, 2),
    )


def test_a_reply_is_in_its_language_and_can_be_sent_back():
    seating = Seating(stake=Stake(2, "south"), halves=1)
    written = write(seating, "ja")
    assert written == {
        "stake": {"unit": 2, "from": "south"},
        "names": [],
        "halves": 2,
        "colour": "blue",
        "spare": None,
        "sums": {},
        "title": message("input.text").render("ja"),
    }
    assert read(Seating, written) == seating


@pytest.mark.parametrize(
    ("more", "code", "at_fault", "words"),
    [
        ({"stake": None}, "bad_table", "stake", "a table of names and values, not null"),
        ({"stake": {"unit": 101}}, "bad_table", "stake.unit", "from 0 to 100, not 101"),
        ({"stake": {"unit": "nan"}}, "bad_table", "stake.unit", "from 0 to 100"),
        ({"stake": {"unit": True}}, "bad_table", "stake.unit", "not true"),
        ({"stake": {"unit": 1, "from": "west"}}, "bad_table", "stake.from", "one of east, south"),
        ({"stake": {"unti": 1}}, "bad_table", "stake", "The nearest is 'unit'"),
        ({"note": 1}, "bad_table", "table", "'note' is not known"),
        ({"Names": [], "names": []}, "bad_table", "table", "twice"),
        ({"names": "Ann"}, "bad_table", "names", "a list, not 'Ann'"),
        ({"names": ["a"] * 3}, "bad_table", "names", "at most 2 items"),
        ({"names": ["Anne"]}, "bad_table", "names", "at most 3 characters"),
        ({"halves": 1}, "bad_table", "halves", "must be even, not 1"),
        ({"sums": {"Ann": 1.5}}, "bad_table", "sums.Ann", "a whole number"),
        ({"sums": {"Ann": float("inf")}}, "bad_table", "sums.Ann", "a whole number"),
        ({"corner": [1]}, "bad_table", "corner", "a list of 2 items"),
        ({"colour": "red"}, "bad_cloth", "colour", "one of dark-green, blue"),
    ],
)
def test_a_refusal_names_the_field_and_what_it_should_be(more, code, at_fault, words):
    with pytest.raises(TilesightError, match=words) as refused:
        read(Seating, {"stake": {"unit": 1}} | more, "bad_table", "table")
    assert (refused.value.code, refused.value.fields) == (code, (at_fault,))


def test_what_is_not_declared_is_not_written():
    with pytest.raises(TypeError, match="complex has no @schema"):
        write([1j])


def test_the_typescript_types_follow():
    schemas = Schemas()
    schemas.of(Seating, is_sent=False)
    schemas.of(Stake, is_sent=True)
    lines = [line.strip() for line in declarations(schemas.by_name()).splitlines()]
    assert lines[lines.index("/** What is played for. */") :] == [
        "/** What is played for. */",
        "export interface Stake {",
        "/** Of money. From 0 to 100. */",
        "unit: number;",
        'from?: "east" | "south" | null;',
        "}",
        "",
        "export interface Table {",
        "stake: Stake;",
        "names: string[];",
        "is_open?: boolean;",
        "halves: 0 | 2;",
        "colour: string;",
        "spare: Cloth | null;",
        "sums: Record<string, number>;",
        "corner?: string | [number, number] | null;",
        "/** In the request's language. */",
        "title: string;",
        "}",
    ]
