"""Every refusal leaves as `{"error": {"code", "message"}}`, with the status that its code has."""

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from tilesight.api.replies import Reply, language_of
from tilesight.scoring import Text, TilesightError

RETRY_AFTER_SECONDS = 1
DEFAULT_STATUS = 422
STATUSES = {
    "bad_request": 400,
    "upload_broken": 400,
    "key_required": 401,
    "origin_forbidden": 403,
    "write_forbidden": 403,
    "not_found": 404,
    "unknown_tileset": 404,
    "method_not_allowed": 405,
    "upload_timeout": 408,
    "tileset_exists": 409,
    "photo_too_large": 413,
    "too_large": 413,
    "too_many_pixels": 413,
    "not_an_image": 415,
    "internal_error": 500,
    "busy": 503,
    "tileset_storage": 507,
}

_HEADERS = {
    "busy": {"Retry-After": str(RETRY_AFTER_SECONDS)},
    "key_required": {"WWW-Authenticate": "Bearer"},
    "upload_timeout": {"Connection": "close"},
}
_MESSAGES = {
    "busy": Text(
        "The server is busy. Try again in a moment.", "服务器正忙，请稍后再试。", "伺服器忙碌中，請稍後再試。"
    ),
    "internal_error": Text(
        "The server failed. Its log has the cause under the request id {id}.",
        "服务器出错。原因见日志，请求编号 {id}。",
        "伺服器發生錯誤。原因見日誌，請求編號 {id}。",
    ),
    "key_required": Text(
        "The key is missing or wrong. Scan the server's QR code, or send 'Authorization: Bearer KEY'.",
        "密钥缺失或有误。请扫描服务器的二维码，或发送 'Authorization: Bearer KEY'。",
        "金鑰缺少或有誤。請掃描伺服器的 QR 碼，或傳送 'Authorization: Bearer KEY'。",
    ),
    "method_not_allowed": Text(
        "This route takes only {allowed}.", "此路径只接受 {allowed}。", "此路徑只接受 {allowed}。"
    ),
    "not_found": Text(
        "There is no such route. They are listed at /docs.",
        "没有这个路径。所有路径见 /docs。",
        "沒有這個路徑。所有路徑見 /docs。",
    ),
    "origin_forbidden": Text(
        "This site, or this method, is not allowed. Sites are listed in TILESIGHT_CORS_ORIGINS.",
        "不允许此网站或此方法。允许的网站列在 TILESIGHT_CORS_ORIGINS 中。",
        "不允許此網站或此方法。允許的網站列在 TILESIGHT_CORS_ORIGINS 中。",
    ),
    "photo_too_large": Text(
        "The upload is over the limit of {limit} MB.",
        "上传内容超过 {limit} MB 的上限。",
        "上傳內容超過 {limit} MB 的上限。",
    ),
    "too_large": Text(
        "{what} is over the limit of {limit} bytes.",
        "{what} 超过 {limit} 字节的上限。",
        "{what} 超過 {limit} 位元組的上限。",
    ),
    "upload_broken": Text(
        "The upload was cut short or is malformed. Send it again.",
        "上传中断或格式有误，请重新发送。",
        "上傳中斷或格式有誤，請重新傳送。",
    ),
    "upload_timeout": Text(
        "The upload was too slow. Send it again, or send a smaller photo.",
        "上传太慢。请重试，或发送较小的照片。",
        "上傳太慢。請重試，或傳送較小的照片。",
    ),
    "write_forbidden": Text(
        "With no key set, tile sets can be changed only on the server's own machine. "
        "Start it with --lan, or set TILESIGHT_API_KEY.",
        "未设密钥时，只能在服务器本机修改牌具。请用 --lan 启动，或设置 TILESIGHT_API_KEY。",
        "未設金鑰時，只能在伺服器本機修改牌具。請用 --lan 啟動，或設定 TILESIGHT_API_KEY。",
    ),
}


def refusal(code: str, **values: object) -> TilesightError:
    return TilesightError(code, _MESSAGES[code].format(**values))


def error_reply(request: HTTPConnection, error: TilesightError, **details: str) -> Reply:
    request.state.error_code = error.code
    body = error.to_json(language_of(request))
    body["error"] |= details
    return Reply(body, STATUSES.get(error.code, DEFAULT_STATUS), _HEADERS.get(error.code))


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(TilesightError)
    async def refused(request: HTTPConnection, error: TilesightError) -> Reply:
        return error_reply(request, error)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: HTTPConnection, error: RequestValidationError) -> Reply:
        first = error.errors()[0]
        return error_reply(request, TilesightError("bad_request", f"{first['loc'][-1]}: {first['msg']}."))

    @app.exception_handler(HTTPException)
    async def unrouted(request: HTTPConnection, error: HTTPException) -> Reply:
        if error.status_code != STATUSES["method_not_allowed"]:
            return error_reply(request, refusal("not_found"))
        allowed = _allowed_methods(app, request) or (error.headers or {}).get("Allow", "GET, HEAD")
        reply = error_reply(request, refusal("method_not_allowed", allowed=allowed))
        reply.headers["Allow"] = allowed
        return reply


def _allowed_methods(app: FastAPI, request: HTTPConnection) -> str:
    """The router names only the first route on a path, where there may be one for each method."""
    template = getattr(request.scope.get("route"), "path", "")
    return ", ".join(method.upper() for method in app.openapi()["paths"].get(template, ()))
