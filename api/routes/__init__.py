"""What each route does. A route is a function in any module here, marked with `@route`."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from inspect import get_annotations
from pkgutil import iter_modules
from typing import Any, TypeVar

from tilesight.base.inputs import MAX_JSON_LENGTH

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Looked in last, so that a typed hand can be scored before NumPy has loaded.
_NEED_NUMPY = ("advice_photo", "photos", "tilesets")


@dataclass(frozen=True)
class Route:
    """The function's name is the operation id, and its docstring the description.

    It is given, by name, those of these that it asks for: `request`, read as the type that it is annotated
    with; `language`; `host`, which makes it a coroutine that needs NumPy; `photos`; and `file`. It returns a
    declared type, a file's bytes, or None.
    """

    function: Callable[..., Any]
    method: str
    path: str
    """A part in braces is a field of the request."""
    tag: str
    """Its group in the OpenAPI document, after which generated clients name a class."""
    examples: Mapping[str, Any] = field(default_factory=dict)
    """Requests that work, by name. One that is costly to make can be given as a function."""
    most_photos: int = 1
    max_json_bytes: int = MAX_JSON_LENGTH
    restricted: bool = False
    """Whether it changes what is stored or gives out pictures from it, and so needs the right to write."""
    refusals: tuple[int, ...] = ()
    """Statuses that it can refuse with, besides those that follow from the rest."""
    with_photo: str = ""
    """The name of a route that answers in its place when the body is a form or a photo, and not JSON."""

    @property
    def name(self) -> str:
        return self.function.__name__

    @cached_property
    def types(self) -> dict[str, Any]:
        """Of its function's parameters, and of its `return`."""
        return get_annotations(self.function)

    @property
    def needs_vision(self) -> bool:
        return "host" in self.types

    @property
    def files(self) -> int:
        """How many photos or other files it takes at most."""
        return self.most_photos if "photos" in self.types else int("file" in self.types)


_BY_MODULE: dict[str, list[Route]] = defaultdict(list)


def route(method: str, path: str, tag: str, **details: Any) -> Callable[[_Function], _Function]:
    """A decorator that makes a function a route. `details` are the further fields of `Route`."""

    def declare(function: _Function) -> _Function:
        _BY_MODULE[function.__module__].append(Route(function, method, path, tag, **details))
        return function

    return declare


def _routes_in(module: str) -> list[Route]:
    return _BY_MODULE[import_module(f"{__name__}.{module}").__name__]


class _Routes(Mapping[str, Route]):
    """Every route by name. It imports no more modules than it must to find one."""

    def __init__(self) -> None:
        self._modules = sorted(
            (module.name for module in iter_modules(__path__)), key=_NEED_NUMPY.__contains__
        )

    def _all(self) -> Iterator[Route]:
        return (each for module in self._modules for each in _routes_in(module))

    def __getitem__(self, name: str) -> Route:
        for each in self._all():
            if each.name == name:
                return each
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return (each.name for each in self._all())

    def __len__(self) -> int:
        return sum(1 for _ in self._all())


ROUTES: Mapping[str, Route] = _Routes()
