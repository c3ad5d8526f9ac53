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

Json = dict[str, Any]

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
    undeclared: bool = False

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
        if self.undeclared and self.name == "import_tileset":
            return 1
        return self.most_photos if "photos" in self.types else int("file" in self.types)


_BY_MODULE: dict[str, list[Route]] = defaultdict(list)


def route(method: str, path: str, tag: str, **details: Any) -> Callable[[_Function], _Function]:
    """A decorator that makes a function a route. `details` are the further fields of `Route`."""

    def declare(function: _Function) -> _Function:
        _BY_MODULE[function.__module__].append(Route(function, method, path, tag, **details))
        return function

    return declare


_A_SET = "/v1/tilesets/{name}"
_SHEET = {"max_json_bytes": 2_000_000}
_UNDECLARED: dict[str, tuple[str, str, dict[str, Any]]] = {
    "recognize": ("POST", "/v1/recognize", {}),
    "score": ("POST", "/v1/score", {}),
    "list_questions": ("POST", "/v1/questions", {}),
    "settle": ("POST", "/v1/settle", _SHEET),
    "start_sheet": ("POST", "/v1/sheet/start", {}),
    "open_sheet": ("POST", "/v1/sheet/open", _SHEET),
    "change_sheet": ("POST", "/v1/sheet/change", _SHEET),
    "advance_game": ("POST", "/v1/game", {}),
    "list_rules": ("GET", "/v1/rules", {}),
    "check_rules": ("POST", "/v1/rules/check", {"max_json_bytes": 2 * MAX_JSON_LENGTH}),
    "list_tilesets": ("GET", "/v1/tilesets", {}),
    "check_tileset": ("POST", "/v1/lessons", {"most_photos": 8}),
    "learn_tileset": ("POST", _A_SET, {"most_photos": 8, "restricted": True}),
    "improve_tileset": ("POST", f"{_A_SET}/corrections", {"restricted": True}),
    "remove_tileset": ("DELETE", _A_SET, {"restricted": True}),
    "export_tileset": ("GET", f"{_A_SET}/file", {"restricted": True}),
    "import_tileset": ("POST", "/v1/tilesets", {"restricted": True}),
}


def _routes_in(module: str) -> list[Route]:
    loaded = import_module(f"{__name__}.{module}")
    routes = _BY_MODULE[loaded.__name__]
    for name, (method, path, details) in _UNDECLARED.items():
        function = getattr(loaded, name, None)
        if function and function.__module__ == loaded.__name__ and all(r.name != name for r in routes):
            tag = "photos" if module == "photos" else "tile sets"
            routes.append(Route(function, method, path, tag, undeclared=True, **details))
    return routes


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
