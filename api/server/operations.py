"""Readiness and metrics."""

from fastapi import APIRouter, Request, Response
from prometheus_client.exposition import choose_encoder

from tilesight.api.contract.document import Health
from tilesight.api.server.replies import Reply
from tilesight.base.schema import write

router = APIRouter()


@router.api_route("/healthz", methods=["GET", "HEAD"])
async def health() -> Reply:
    return Reply(write(Health()))


@router.get("/metrics")
async def metrics(request: Request) -> Response:
    encode, media_type = choose_encoder(request.headers.get("accept", ""))
    return Response(encode(request.app.state.metrics.registry), media_type=media_type)
