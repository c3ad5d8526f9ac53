"""Every route by name, and the one way to call it: plain data in, plain data out.

The HTTP server and the app in a browser are both thin layers round this. A route's module is imported when
it is first called, so a typed hand can be scored before NumPy has loaded.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import unquote

from tilesight.api.errors import refusal, status_of
from tilesight.api.generated_clients import in_usual_form
from tilesight.api.routes import Json
from tilesight.base.inputs import MAX_JSON_LENGTH, parse_json
from tilesight.base.messages import message
from tilesight.scoring import TilesightError
from tilesight.scoring.sheet.score_sheet import MAX_SHEET_BYTES

if TYPE_CHECKING:
    from tilesight.vision.host import Host

MAX_TEXT_BYTES = MAX_JSON_LENGTH
MAX_LESSON_PHOTOS = 8

_A_SET = "/v1/tilesets/{name}"


@dataclass(frozen=True)
class Route:
    name: str
    """Also its function's name, and its operation id in the OpenAPI document."""
    method: str
    path: str
    module: str
    files: int = 0
    """How many photos or other files it takes at most."""
    max_json_bytes: int = MAX_TEXT_BYTES
    stores: bool = False

    @property
    def needs_vision(self) -> bool:
        """Whether it needs NumPy and a host."""
        return self.module in ("photos", "tilesets")

    @property
    def function(self) -> Callable[..., Any]:
        found: Callable[..., Any] = getattr(import_module(f"tilesight.api.routes.{self.module}"), self.name)
        return found


ROUTES = {
    route.name: route
    for route in (
        Route("recognize", "POST", "/v1/recognize", "photos", files=1),
        Route("score", "POST", "/v1/score", "hands"),
        Route("list_questions", "POST", "/v1/questions", "hands"),
        Route("settle", "POST", "/v1/settle", "sheets", max_json_bytes=MAX_SHEET_BYTES),
        Route("start_sheet", "POST", "/v1/sheet/start", "sheets"),
        Route("open_sheet", "POST", "/v1/sheet/open", "sheets", max_json_bytes=MAX_SHEET_BYTES),
        Route("change_sheet", "POST", "/v1/sheet/change", "sheets", max_json_bytes=MAX_SHEET_BYTES),
        Route("advance_game", "POST", "/v1/game", "games"),
        Route("list_rules", "GET", "/v1/rules", "rules"),
        Route("check_rules", "POST", "/v1/rules/check", "rules", max_json_bytes=2 * MAX_TEXT_BYTES),
        Route("list_tiles", "GET", "/v1/tiles", "rules"),
        Route("list_tilesets", "GET", "/v1/tilesets", "tilesets"),
        Route("check_tileset", "POST", "/v1/lessons", "tilesets", files=MAX_LESSON_PHOTOS),
        Route("learn_tileset", "POST", _A_SET, "tilesets", files=MAX_LESSON_PHOTOS, stores=True),
        Route("improve_tileset", "POST", f"{_A_SET}/corrections", "tilesets", files=1, stores=True),
        Route("remove_tileset", "DELETE", _A_SET, "tilesets", stores=True),
        Route("export_tileset", "GET", f"{_A_SET}/file", "tilesets"),
        Route("import_tileset", "POST", "/v1/tilesets", "tilesets", files=1, stores=True),
    )
}


class Reply(NamedTuple):
    status: int
    body: Json | bytes | None


async def call(
    name: str,
    request: object = None,
    photos: Sequence[bytes] = (),
    language: str = "en",
    host: "Host | None" = None,
) -> Reply:
    """A route's reply, or its refusal. `request` is its body or its form's fields, parsed or as JSON text."""
    try:
        if name not in ROUTES:
            raise refusal("not_found")
        route = ROUTES[name]
        if route.needs_vision:
            body = await answer_with_host(route, request, language, host, photos)
        else:
            body = answer(route, request, language)
    except TilesightError as error:
        return Reply(status_of(error), error.to_json(language))
    return Reply(204 if body is None else 200, body)


def answer(route: Route, request: object, language: str) -> Json:
    """The reply of a route that needs no host. A refusal is raised."""
    body: Json = route.function(_read(route, request), language)
    return body


async def answer_with_host(
    route: Route, request: object, language: str, host: "Host | None", files: Sequence[bytes], **own: object
) -> Json | bytes | None:
    """The reply of a route that reads photos or tile sets, given any arguments of its `own`."""
    if host is None:
        raise TypeError(f"{route.name} needs a host")
    if route.files and not files:
        raise TilesightError("bad_request", message("upload.no_photo"))
    if len(files) > route.files:
        raise TilesightError(
            "bad_request", message("upload.too_many").format(name="'photo'", limit=route.files)
        )
    body: Json | bytes | None = await route.function(_read(route, request), language, host, files, **own)
    return body


def route_for(method: str, path: str) -> tuple[str, dict[str, str]]:
    """The name of the route at a path, with or without its `/v1/`, and the fields that the path holds."""
    parts = path.removeprefix("/v1/").split("/")
    for route in ROUTES.values():
        template = route.path.removeprefix("/v1/").split("/")
        if route.method == method and len(template) == len(parts):
            pairs = list(zip(template, parts, strict=True))
            if all(fixed == part for fixed, part in pairs if fixed != "{name}"):
                return route.name, {key[1:-1]: unquote(part) for key, part in pairs if key == "{name}"}
    raise refusal("not_found")


def _read(route: Route, request: object) -> object:
    if isinstance(request, str | bytes):
        request = parse_json(request, "bad_request", route.max_json_bytes)
    return in_usual_form({} if request is None else request)
