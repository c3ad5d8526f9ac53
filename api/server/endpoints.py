"""Puts each route on HTTP: takes in its request, gives it a turn in a pool, and sends its reply."""

from collections.abc import Awaitable, Callable, Sequence

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from tilesight.api.calls import answer, answer_with_host
from tilesight.api.routes import ROUTES, Route
from tilesight.api.server.access import check_right_to_write
from tilesight.api.server.intake import Body
from tilesight.api.server.replies import Reply, language_of
from tilesight.api.server.service import service_of
from tilesight.api.server.uploads import received
from tilesight.base.inputs import parse_json
from tilesight.base.schema import Json
from tilesight.base.schema.declaring import flat_fields
from tilesight.vision.host import wait


def _endpoint(route: Route) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        if route.restricted:
            check_right_to_write(request)
        if route.method != "POST":
            query = {name: value for name, value in request.query_params.items() if name in _fields_of(route)}
            return await run_in_threadpool(_reply, route, request, query | request.path_params)
        body = Body(request)
        if route.with_photo and not _is_text(await body.head()):
            return await _with_files(ROUTES[route.with_photo], request, body)
        return await (_with_files if route.files else _with_json)(route, request, body)

    return endpoint


def _is_text(head: bytes) -> bool:
    """Whether a body starts as JSON might, and so is neither a form nor a picture."""
    return not head.lstrip().startswith(b"--") and b"\0" not in head


async def _with_json(route: Route, request: Request, body: Body) -> Response:
    service, text = service_of(request), await body.json(route.max_json_bytes)
    pool = service.learning_pool if route.needs_vision else service.scoring_pool
    return await pool.run(request, lambda: _reply(route, request, _with_path(route, request, text)))


async def _with_files(route: Route, request: Request, body: Body) -> Response:
    service = service_of(request)
    pool = service.learning_pool if route.tag == "tile sets" else service.photo_pool
    pool.refuse_if_full()
    async with received(request, body, _fields_of(route)) as upload:
        fields = upload.fields | request.path_params
        return await pool.run(request, lambda: _reply(route, request, fields, upload.photos()))


def _fields_of(route: Route) -> dict[str, bool]:
    """The fields that a form or a query may hold, each with whether it may be given more than once."""
    if "request" not in route.types:
        return {}
    fields = flat_fields(route.types["request"])
    return {field.key: field.is_list_of_texts for field in fields if f"{{{field.key}}}" not in route.path}


def _with_path(route: Route, request: Request, body: bytes) -> object:
    if not request.path_params:
        return body
    given = parse_json(body or b"{}", "bad_request", route.max_json_bytes)
    return given | request.path_params if isinstance(given, dict) else given


def _reply(route: Route, request: Request, given: object, files: Sequence[bytes] = ()) -> Response:
    service, language = service_of(request), language_of(request)
    body: Json | bytes | None
    if route.needs_vision:
        body = wait(answer_with_host(route, given, language, service.host, files, score=service.score_photo))
    else:
        body = answer(route, given, language)
    if body is None:
        return Response(status_code=204)
    if isinstance(body, bytes):
        return Response(body, media_type="application/octet-stream", headers={"Cache-Control": "no-store"})
    return Reply(body)


router = APIRouter()
for _route in ROUTES.values():
    router.add_api_route(_route.path, _endpoint(_route), methods=[_route.method], name=_route.name)
