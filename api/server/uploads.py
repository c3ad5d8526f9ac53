"""Photos and their fields, from a multipart form or a bare body with query parameters.

The body decides which it is, since phones and HTTP libraries often send the wrong content type. A photo
waits in a nameless temporary file, which is gone when its request ends.
"""

import logging
import re
from collections.abc import AsyncGenerator, AsyncIterator, Mapping
from contextlib import ExitStack, asynccontextmanager, suppress
from tempfile import SpooledTemporaryFile
from typing import BinaryIO, NamedTuple, cast

from starlette.datastructures import Headers, UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import Request

from tilesight.api.errors import refusal
from tilesight.api.server.intake import Body
from tilesight.api.server.service import service_of
from tilesight.base.errors import TilesightError
from tilesight.base.inputs import MAX_JSON_LENGTH
from tilesight.base.messages import message
from tilesight.base.schema import Json, proper_name
from tilesight.vision import MAX_BYTES

PHOTO = "photo"
MAX_FORM_BYTES = MAX_BYTES + MAX_JSON_LENGTH
MAX_PARTS = 64
MAX_WAITING_BYTES = 1_000_000_000

_log = logging.getLogger("tilesight")
_FIRST_BOUNDARY = re.compile(rb"(?:\r\n)*--([ -~]{1,200})\r\n")
_AS_A_FILE = b'; filename="part"'


class Upload(NamedTuple):
    fields: Json
    files: list[BinaryIO]

    def photos(self) -> list[bytes]:
        """Their bytes. This brings them into memory, so call it only when their turn has come."""
        return [file.read() for file in self.files]


class _Form(MultiPartParser):
    spool_max_size = 16 * 1024
    has_ended = False

    def on_header_end(self) -> None:
        """Makes every part a file, since Starlette takes a photo that has no file name for text."""
        self.on_header_value(_AS_A_FILE, 0, len(_AS_A_FILE))
        super().on_header_end()

    def on_end(self) -> None:
        self.has_ended = True


@asynccontextmanager
async def received(request: Request, body: Body, repeats: Mapping[str, bool]) -> AsyncIterator[Upload]:
    """The whole request, taken in without holding a worker.

    `repeats` has each field that it may hold, with whether that may be given more than once.
    """
    service, held, files = service_of(request), 0, ExitStack()

    async def counted() -> AsyncGenerator[bytes, None]:
        nonlocal held
        async for chunk in body.chunks(MAX_FORM_BYTES, _too_large()):
            held += len(chunk)
            service.waiting_bytes += len(chunk)
            if service.waiting_bytes > MAX_WAITING_BYTES:
                raise refusal("busy")
            yield chunk

    body.refuse_declared(MAX_FORM_BYTES, _too_large())
    try:
        try:
            parts = await _parts(await body.head(), counted(), files)
        except OSError as error:
            _log.error("temporary file", extra={"fields": {"reason": error.strerror}})
            raise refusal("upload_storage") from None
        yield _upload(request, parts, repeats)
    finally:
        service.waiting_bytes -= held
        with suppress(OSError):  # closing tries once more to write what a full disk refused
            files.close()


async def _parts(
    head: bytes, chunks: AsyncGenerator[bytes, None], files: ExitStack
) -> list[tuple[str, UploadFile]]:
    """A form's parts by name. Any other body is one photo. Each joins `files`, to be closed with them."""
    if not (boundary := _FIRST_BOUNDARY.match(head)):
        spooled = files.enter_context(SpooledTemporaryFile(_Form.spool_max_size))  # noqa: SIM115
        photo = UploadFile(cast(BinaryIO, spooled), size=0)
        async for chunk in chunks:
            await photo.write(chunk)
        await photo.seek(0)
        return [(PHOTO, photo)] if head else []
    headers = Headers({"content-type": f'multipart/form-data; boundary="{boundary[1].decode()}"'})
    form = _Form(headers, chunks, max_files=MAX_PARTS)
    try:
        parts = cast(list[tuple[str, UploadFile]], (await form.parse()).multi_items())
    except MultiPartException:
        is_too_many = len(form.items) >= MAX_PARTS
        raise (_too_many("form-data", MAX_PARTS) if is_too_many else refusal("upload_broken")) from None
    for _, part in parts:
        files.enter_context(part.file)
    if not form.has_ended:
        raise refusal("upload_broken")
    return parts


def _upload(request: Request, parts: list[tuple[str, UploadFile]], repeats: Mapping[str, bool]) -> Upload:
    known = (*repeats, PHOTO, "lang")
    named = [(proper_name(name, known), part) for name, part in parts]
    photos = [part for name, part in named if name == PHOTO]
    if any((part.size or 0) > MAX_BYTES for part in photos):
        raise _too_large()
    if sum(part.size or 0 for name, part in named if name != PHOTO) > MAX_JSON_LENGTH:
        raise refusal("too_large", what=message("upload.what"), limit=MAX_JSON_LENGTH)
    texts = [(proper_name(name, known), text) for name, text in request.query_params.multi_items()]
    texts += [(name, _text(name, part)) for name, part in named if name != PHOTO]

    given: dict[str, list[str]] = {}
    for name, text in texts:
        if value := text.removeprefix("\ufeff").strip():  # a blank field counts as absent
            given.setdefault(name, []).append(value)
    request.state.lang = given.pop("lang", [""])[0]
    for name, values in given.items():
        if len(set(values)) > 1 and not repeats.get(name):
            raise _too_many(repr(name), 1)
    fields = {
        name: given[name] if many else given[name][0] for name, many in repeats.items() if name in given
    }
    return Upload(fields, [part.file for part in photos])


def _text(name: str, part: UploadFile) -> str:
    try:
        return part.file.read().decode()
    except UnicodeDecodeError:
        raise TilesightError("bad_request", message("upload.not_text").format(name=repr(name))) from None


def _too_many(name: str, limit: int) -> TilesightError:
    return TilesightError("bad_request", message("upload.too_many").format(name=name, limit=limit))


def _too_large() -> TilesightError:
    return refusal("photo_too_large", limit=MAX_BYTES // 10**6)
