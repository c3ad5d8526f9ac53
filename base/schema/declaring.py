"""The `@schema` decorator, the marks that a field can carry, and the fields that follow from them."""

import dataclasses
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import cache
from inspect import get_annotations
from types import UnionType
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin, get_type_hints

Json = dict[str, Any]
NO_DEFAULT: Any = dataclasses.MISSING

T = TypeVar("T")


class Presence(Enum):
    HIDDEN = auto()
    """The field is not in the JSON."""
    SPARSE = auto()
    """A reply leaves the field out while it has its default."""
    FLAT = auto()
    """The fields of this field's object lie among its parent's."""
    ALWAYS = auto()
    """For an object that is both sent and received: documented as required, although it has a default."""
    JSON_TEXT = auto()
    """The value may come as JSON text, as it must in a form."""


HIDDEN, SPARSE, FLAT, ALWAYS, JSON_TEXT = Presence


class Mark:
    """Compared by identity, since `Annotated` would take two marks of equal value for the same."""

    def __init__(self, value: Any) -> None:
        self.value = value


class Named(Mark):
    """The field's name in the JSON, as in `Named("from")`."""


class AtMost(Mark):
    """The most items in a list or a table, or characters in a text."""


class OneOf(Mark):
    """The words that a text may be. Unlike a `Literal`, it leaves generated clients open to new ones."""


class ReadBy(Mark):
    """A function that reads the value in place of the usual check. It may raise `Expected`."""


class WrittenBy(Mark):
    """A function whose result is written in place of the value, for example to round it."""


class DocumentedAs(Mark):
    """The type that the JSON has, where `ReadBy` or `WrittenBy` makes it differ from the field's."""


class Range:
    """The least and the most that a number may be."""

    def __init__(self, low: float, high: float) -> None:
        self.low, self.high = low, high


class Declaration(NamedTuple):
    name: str
    properties: Collection[str]


class Field(NamedTuple):
    attribute: str
    key: str
    """Its name in the JSON."""
    owner: type
    """The class in which it is written."""
    annotation: Any
    default: Any
    marks: tuple[Any, ...]
    is_computed: bool
    """A computed field is written, and ignored when it is sent back."""

    @property
    def type(self) -> Any:
        """The annotation, with any names in quotes looked up."""
        return resolved(self.annotation, self.owner.__module__)

    @property
    def is_list_of_texts(self) -> bool:
        """Whether a form may give it more than once."""
        options = options_of(self.type)
        lists = [get_args(each)[0] for each in options if get_origin(each) in (list, tuple, Sequence)]
        items = [option for item in lists for option in options_of(item)]
        return JSON_TEXT not in self.marks and any(it is str or get_origin(it) is Literal for it in items)


DECLARED: dict[type, Declaration] = {}


def schema(name: str = "", *, properties: Collection[str] = ()) -> Callable[[type[T]], type[T]]:
    """A decorator that makes a dataclass or NamedTuple a JSON object, with `properties` as further fields.

    `name` is what the OpenAPI document calls it, by default the class's name. Generated clients use it,
    so it is permanent.
    """

    def declare(cls: type[T]) -> type[T]:
        DECLARED[cls] = Declaration(name or cls.__name__, properties)
        return cls

    return declare


def marks_of(annotation: Any) -> tuple[Any, ...]:
    return annotation.__metadata__ if get_origin(annotation) is Annotated else ()


def mark(marks: Collection[Any], kind: type[T]) -> T | None:
    """The last mark of this kind, so that a field can override its type's."""
    return next((each for each in reversed(list(marks)) if isinstance(each, kind)), None)


def options_of(kind: Any) -> list[Any]:
    """The bare types that the JSON for this annotation may have."""
    if marks := marks_of(kind):
        documented = mark(marks, DocumentedAs)
        return options_of(documented.value if documented else kind.__origin__)
    if get_origin(kind) in (Union, UnionType):
        return [option for each in get_args(kind) for option in options_of(each)]
    return options_of(form) if (form := form_of(kind)) else [kind]


def resolved(annotation: Any, module: str) -> Any:
    holder = type("Holder", (), {"__annotations__": {"it": annotation}, "__module__": module})
    return get_type_hints(holder, include_extras=True)["it"]


def form_of(cls: Any) -> Any:
    """The type that a class's `json_form` method returns, or None if it has none."""
    method = getattr(cls, "json_form", None)
    return method and resolved(get_annotations(method)["return"], method.__module__)


@cache
def fields_of(cls: type) -> tuple[Field, ...]:
    """The fields of a declared class that are in its JSON."""
    made = []
    for attribute, owner, annotation, default, is_computed in _attributes(cls):
        marks = marks_of(annotation)
        named = mark(marks, Named)
        if HIDDEN not in marks:
            key = named.value if named else attribute
            made.append(Field(attribute, key, owner, annotation, default, marks, is_computed))
    return tuple(made)


def flat_fields(cls: Any) -> Iterator[Field]:
    """The fields as the JSON has them: each `FLAT` one gives way to those of its object."""
    for field in fields_of(options_of(cls)[0]):
        yield from flat_fields(field.type) if FLAT in field.marks else (field,)


def _attributes(cls: Any) -> Iterator[tuple[str, type, Any, Any, bool]]:
    homes = {name: (base, it) for base in cls.__mro__[::-1] for name, it in get_annotations(base).items()}
    if dataclasses.is_dataclass(cls):
        for each in dataclasses.fields(cls):
            default = each.default_factory() if callable(each.default_factory) else each.default
            yield each.name, *homes[each.name], default, not each.init
    else:
        defaults: Mapping[str, Any] = cls._field_defaults
        for name in cls._fields:
            yield name, *homes[name], defaults.get(name, NO_DEFAULT), False
    for base in cls.__mro__[::-1]:
        for name in DECLARED[base].properties if base in DECLARED else ():
            attribute = getattr(cls, name)
            getter = getattr(attribute, "fget", None) or attribute.func  # the latter of a cached property
            yield name, base, get_annotations(getter)["return"], None, True
