"""The one way to call a route: plain data in, plain data out.

The HTTP server and the app in a browser are both thin layers round this.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from tilesight.api.errors import refusal, status_of
from tilesight.api.generated_clients import in_usual_form
from tilesight.api.routes import ROUTES, Route
from tilesight.base.errors import TilesightError
from tilesight.base.inputs import keyword, parse_json
from tilesight.base.messages import message
from tilesight.base.schema import Json, read, write
from tilesight.base.schema.declaring import flat_fields

if TYPE_CHECKING:
    from tilesight.vision.host import Host

__all__ = ["ROUTES", "Reply", "answer", "answer_with_host", "call"]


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
        if (route := ROUTES.get(name)) is None:
            raise refusal("not_found")
        if route.needs_vision:
            body = await answer_with_host(route, request, language, host, photos)
        else:
            body = answer(route, request, language)
    except TilesightError as error:
        return Reply(status_of(error), error.to_json(language))
    return Reply(204 if body is None else 200, body)


def answer(route: Route, request: object, language: str) -> Json | bytes | None:
    """The reply of a route that needs no host. A refusal is raised."""
    return _written(_called(route, request, language=language), language)


async def answer_with_host(
    route: Route, request: object, language: str, host: "Host | None", files: Sequence[bytes], **own: object
) -> Json | bytes | None:
    """The reply of a route that reads photos or tile sets, given any arguments of the caller's `own`."""
    if host is None:
        raise TypeError(f"{route.name} needs a host")
    if route.files and not files:
        raise TilesightError("bad_request", message("upload.no_photo"))
    if len(files) > route.files:
        raise TilesightError(
            "bad_request", message("upload.too_many").format(name="'photo'", limit=route.files)
        )
    offered = {"language": language, "host": host, "photos": files, "file": next(iter(files), None), **own}
    return _written(await _called(route, request, files=files, **offered), language)


def _called(route: Route, request: object, **offered: object) -> Any:
    arguments = {name: value for name, value in offered.items() if name in route.types}
    if "request" in route.types:
        arguments["request"] = _read(route, request)
    return route.function(**arguments)


def _read(route: Route, request: object) -> object:
    if isinstance(request, str | bytes):
        request = parse_json(request, "bad_request", route.max_json_bytes)
    request, kind = in_usual_form({} if request is None else request), route.types["request"]
    if route.files and isinstance(request, Mapping):
        request = _as_form(kind, request)
    return read(kind, request)


def _as_form(kind: type, given: Mapping[str, object]) -> Json:
    """The fields beside a photo: a blank one is left out, and one text is a list of one."""
    lists = {field.key for field in flat_fields(kind) if field.is_list_of_texts}
    return {
        name: [value] if isinstance(value, str) and keyword(name) in lists else value
        for name, value in given.items()
        if value != ""
    }


def _written(reply: object, language: str) -> Json | bytes | None:
    body: Json | bytes | None = reply if isinstance(reply, bytes) else write(reply, language)
    return body
